"""Checks the scheduler against all interleavings. See docs/internals/oracle.md."""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from schedule_programs import generate, system_of
from schedule_spellings import PRELUDE, text_of
from schedule_truth import UNDEFINED, fault_of

PROGRAMS_PER_FILE = 50
LEAST_CAUGHT = 0.97
RULES = {"deadlock", "in-block-race", "cross-block-race"}


@dataclass
class Score:
    correct: int = 0
    undefined: int = 0
    faults: Counter[str] = field(default_factory=Counter)
    caught: Counter[str] = field(default_factory=Counter)
    misses: list[str] = field(default_factory=list)
    false_alarms: list[str] = field(default_factory=list)

    @property
    def passes(self) -> bool:
        return not self.false_alarms and self.caught.total() >= self.faults.total() * LEAST_CAUGHT

    def __str__(self) -> str:
        rows = [f"miss: {text}" for text in self.misses]
        rows += [f"false alarm: {text}" for text in self.false_alarms]
        rows += [f"{name}: {self.caught[name]} of {count}" for name, count in sorted(self.faults.items())]
        rows.append(f"faults caught: {self.caught.total()} of {self.faults.total()}")
        rows.append(f"false alarms: {len(self.false_alarms)} of {self.correct} correct programs")
        rows.append(f"wrong in another way, and not judged: {self.undefined}")
        return "\n".join(rows)


def lint(cudalint: Path, seeds: Sequence[int], folder: Path) -> dict[int, set[str]]:
    """The rules that report each program."""
    texts = {seed: text_of(generate(seed), seed) for seed in seeds}
    origins = [-1] * PRELUDE.count("\n") + [seed for seed, lines in texts.items() for _ in lines]
    source = PRELUDE + "".join(f"{line}\n" for lines in texts.values() for line in lines)
    (folder / "schedules.cu").write_text(source)
    command = [str(cudalint), "--format=json", "-arch=sm_90a", "schedules.cu"]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if run.returncode not in (0, 1):
        raise RuntimeError(run.stderr)
    found: dict[int, set[str]] = {seed: set() for seed in seeds}
    for item in json.loads(run.stdout)["findings"]:
        found[origins[item["line"] - 1]].add(item["rule"])
    return found


def judge(seed: int, rules: set[str], score: Score) -> None:
    program = generate(seed)
    fault = fault_of(system_of(program))
    about = f"seed {seed}: {program.family}, {program.change or 'unchanged'}"
    if fault in UNDEFINED:
        score.undefined += 1
    elif not fault:
        score.correct += 1
        score.false_alarms += [f"{about}: {rule}" for rule in sorted(rules)]
    else:
        score.faults[program.family] += 1
        score.caught[program.family] += bool(rules & RULES)
        score.misses += [] if rules & RULES else [f"{about}: {fault}"]


def examine(cudalint: Path, seeds: Sequence[int]) -> Score:
    score = Score()
    with tempfile.TemporaryDirectory(prefix="cudalint-oracle-") as scratch:
        for first in range(0, len(seeds), PROGRAMS_PER_FILE):
            found = lint(cudalint, seeds[first : first + PROGRAMS_PER_FILE], Path(scratch))
            for seed, rules in found.items():
                judge(seed, rules, score)
    return score


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cudalint", type=Path, default=Path("build/cudalint"))
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=5000, help="how many programs")
    parser.add_argument("--show", type=int, metavar="SEED", help="print one program")
    options = parser.parse_args()
    if options.show is not None:
        program = generate(options.show)
        print(PRELUDE, *text_of(program, options.show), sep="\n")
        print(f"// {program.change or 'unchanged'}: {fault_of(system_of(program)) or 'correct'}")
        return 0
    score = examine(options.cudalint.resolve(), range(options.first, options.first + options.count))
    print(score)
    return 0 if score.passes else 1


if __name__ == "__main__":
    sys.exit(main())
