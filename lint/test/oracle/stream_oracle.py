"""Checks missing-sync on generated programs. See docs/internals/oracle.md."""

import argparse
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from stream_programs import KERNELS, generate
from stream_truth import Race, Step, races

PROGRAMS_PER_FILE = 100
LEAST_CAUGHT = 0.95
UNNAMED = -2


@dataclass
class Score:
    programs: int = 0
    correct: int = 0
    faults: int = 0
    findings: int = 0
    misses: list[str] = field(default_factory=list)
    false_alarms: list[str] = field(default_factory=list)
    wrong_witnesses: list[str] = field(default_factory=list)

    @property
    def passes(self) -> bool:
        is_right = not self.false_alarms and not self.wrong_witnesses
        return is_right and len(self.misses) <= self.faults * (1 - LEAST_CAUGHT)

    def __str__(self) -> str:
        rows = [f"miss: {text}" for text in self.misses]
        rows += [f"false alarm: {text}" for text in self.false_alarms]
        rows += [f"wrong witness: {text}" for text in self.wrong_witnesses]
        rows.append(f"{self.programs} programs, {self.correct} of them correct")
        rows.append(f"faults caught: {self.faults - len(self.misses)} of {self.faults}")
        rows.append(f"false alarms: {len(self.false_alarms)}")
        rows.append(f"wrong witnesses: {len(self.wrong_witnesses)} of {self.findings}")
        return "\n".join(rows)


def lint(cudalint: Path, programs: dict[int, list[Step]], folder: Path) -> Iterator[tuple[int, str, Race]]:
    """Each finding's seed and rule, with the two steps and the buffer that it names."""
    origins = [(0, 0)] * KERNELS.count("\n")
    origins += [(seed, index) for seed, steps in programs.items() for index in range(len(steps))]
    lines = [step.text for steps in programs.values() for step in steps]
    (folder / "streams.cu").write_text(KERNELS + "\n".join(lines) + "\n")
    command = [str(cudalint), "--format=json", "-arch=sm_75", "streams.cu"]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if run.returncode not in (0, 1):
        raise RuntimeError(run.stderr)
    for item in json.loads(run.stdout)["findings"]:
        seed, later = origins[item["line"] - 1]
        notes = [note["line"] for note in item["notes"] if "is queued here" in note["message"]]
        names = [word for word in item["message"].split("`") if word[:1] == "b" and word[1:].isdigit()]
        earlier = origins[notes[0] - 1][1] if notes else -1
        yield seed, item["rule"], Race(earlier, later, names[0] if names else "")
        # A finding that is shown with another keeps only its place.
        for note in item["notes"]:
            if note["message"].startswith("also here"):
                yield seed, item["rule"], Race(UNNAMED, origins[note["line"] - 1][1], "")


def judge(seed: int, steps: list[Step], found: list[tuple[str, Race]], score: Score) -> None:
    """A fault is a buffer with a race even where the runtime waits as much as it may."""
    certain, possible = races(steps, is_lenient=True), races(steps, is_lenient=False)
    score.programs += 1
    score.correct += not certain
    places = {race.later for _, race in found if race.earlier == UNNAMED}
    found = [(rule, race) for rule, race in found if race.earlier != UNNAMED]
    score.findings += len(found)
    for place in sorted(places - {race.later for race in possible}):
        score.false_alarms.append(f"seed {seed}: step {place}")
    for rule, race in found:
        if rule != "missing-sync" or not any(race[1:] == real[1:] for real in possible):
            score.false_alarms.append(f"seed {seed}: {rule}, {race}")
        elif race not in possible:
            score.wrong_witnesses.append(f"seed {seed}: {race}")
    faulty = {race.buffer for race in certain}
    places |= {race.later for _, race in found if race in possible}
    caught = {race.buffer for race in possible if race.later in places}
    score.faults += len(faulty)
    score.misses += [f"seed {seed}: {buffer}" for buffer in sorted(faulty - caught)]


def examine(cudalint: Path, seeds: Sequence[int]) -> Score:
    score = Score()
    with tempfile.TemporaryDirectory(prefix="cudalint-oracle-") as scratch:
        for first in range(0, len(seeds), PROGRAMS_PER_FILE):
            programs = {seed: generate(seed) for seed in seeds[first : first + PROGRAMS_PER_FILE]}
            found = list(lint(cudalint, programs, Path(scratch)))
            for seed, steps in programs.items():
                judge(seed, steps, [(rule, race) for of, rule, race in found if of == seed], score)
    return score


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cudalint", type=Path, default=Path("build/cudalint"))
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=10_000, help="how many programs")
    parser.add_argument("--show", type=int, metavar="SEED", help="print one program with its steps")
    options = parser.parse_args()
    if options.show is not None:
        print(KERNELS, end="")
        for index, step in enumerate(generate(options.show)):
            print(f"/* {index:2} */ {step.text}")
        return 0
    score = examine(options.cudalint.resolve(), range(options.first, options.first + options.count))
    print(score)
    return 0 if score.passes else 1


if __name__ == "__main__":
    sys.exit(main())
