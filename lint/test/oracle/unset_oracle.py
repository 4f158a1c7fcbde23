"""Checks findings about unset values and admitted sizes. See docs/internals/oracle.md."""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

from unset_programs import KINDS, Case

HEADER = "#include <cub/cub.cuh>\n"
SEEDS_PER_FILE = 20
Score = Counter[tuple[str, str]]


def reported_lines(cudalint: Path, cases: list[Case]) -> set[tuple[int, str]]:
    lines = [f"namespace p{i} {{ {case.source} }}\n" for i, case in enumerate(cases)]
    with tempfile.TemporaryDirectory(prefix="cudalint-unset-") as scratch:
        Path(scratch, "a.cu").write_text(HEADER + "".join(lines))
        command = [str(cudalint), "--format=json", "--enable=hardening", "-j1", "a.cu"]
        run = subprocess.run(command, cwd=scratch, capture_output=True, text=True, check=False)
    if run.returncode not in (0, 1):
        raise RuntimeError(run.stderr)
    return {(each["line"] - 2, each["rule"]) for each in json.loads(run.stdout)["findings"]}


def examine(cudalint: Path, seeds: range) -> Score:
    score: Score = Counter()
    for start in range(0, len(seeds), SEEDS_PER_FILE):
        keys = [(seed, kind) for seed in seeds[start : start + SEEDS_PER_FILE] for kind in KINDS]
        cases = [KINDS[kind](Random(seed)) for seed, kind in keys]
        found = reported_lines(cudalint, cases)
        for line, ((seed, kind), case) in enumerate(zip(keys, cases, strict=True)):
            is_reported = (line, case.rule) in found
            outcomes = ("missed", "caught") if case.is_faulty else ("clean", "false alarm")
            score[kind, outcomes[is_reported]] += 1
            if is_reported != case.is_faulty:
                print(f"{outcomes[is_reported]}: seed {seed}: {case.source}")
    return score


def passes(score: Score) -> bool:
    return all(
        not score[kind, "false alarm"] and score[kind, "caught"] >= 9 * score[kind, "missed"]
        for kind in KINDS
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cudalint", type=Path, default=Path("build/cudalint"))
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=200, help="how many programs of each kind")
    options = parser.parse_args()
    score = examine(options.cudalint.resolve(), range(options.first, options.first + options.count))
    for kind in KINDS:
        outcomes = ("caught", "missed", "clean", "false alarm")
        print(f"{kind}:", ", ".join(f"{score[kind, each]} {each}" for each in outcomes))
    return not passes(score)


if __name__ == "__main__":
    sys.exit(main())
