"""Checks each value that the evaluator claims to know against g++. See docs/internals/oracle.md."""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from value_programs import source

PROGRAMS_PER_FILE = 50


@dataclass
class Score:
    probes: int = 0
    claims: int = 0
    wrong: list = field(default_factory=list)


def real_values(path):
    program = path.with_suffix("")
    compiler = ["c++", "-std=c++17", "-w", "-fwrapv", "-xc++", "-o", program, "-"]
    subprocess.run(compiler, input=path.read_text() + "char *out;\n", text=True, check=True)
    output = subprocess.run([program], capture_output=True, text=True, check=True, timeout=60)
    return dict(tuple(map(int, row.split())) for row in output.stdout.splitlines())


def claimed_values(cudalint, path):
    """A probe is a launch of that many blocks, or a store to that element."""
    command = [cudalint, "--format=json", "--coverage", "-std=c++17", "-j1", path.name]
    run = subprocess.run(command, cwd=path.parent, capture_output=True, text=True, check=False)
    if run.returncode not in (0, 1):
        raise RuntimeError(run.stderr)
    for kernel in json.loads(run.stdout)["coverage"]["kernels"]:
        for launch in kernel["launches"]:
            if blocks := re.fullmatch(r"(\d+) blocks? of 1 thread", launch["text"]):
                yield launch["line"], int(blocks[1])
        for access in kernel["accesses"]:
            if index := re.fullmatch(r"(\d+) to \1", access.get("range") or ""):
                yield access["line"], int(index[1])


def examine(cudalint, seeds):
    score = Score()
    with tempfile.TemporaryDirectory(prefix="cudalint-values-") as scratch:
        path = Path(scratch, "values.cu")
        for first in range(0, len(seeds), PROGRAMS_PER_FILE):
            path.write_text(source(seeds[first : first + PROGRAMS_PER_FILE]))
            rows, real = path.read_text().splitlines(), real_values(path)
            score.probes += len(real)
            for line, value in claimed_values(cudalint, path):
                score.claims += line in real
                if real.get(line, value) != value:
                    earlier = rows[line - 1 :: -1]
                    seed = next(row for row in earlier if row.startswith("namespace")).split()[1]
                    cause = next(row for row in earlier if "PROBE" not in row)
                    score.wrong.append(f"{seed}: {value}, not {real[line]}, after {cause}")
    return score


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cudalint", type=Path, default=Path("build/cudalint"))
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=2000, help="how many programs")
    parser.add_argument("--show", type=int, metavar="SEED", help="print one program")
    options = parser.parse_args()
    if options.show is not None:
        print(source([options.show]))
        return 0
    seeds = range(options.first, options.first + options.count)
    score = examine(options.cudalint.resolve(), seeds)
    print(*score.wrong, sep="\n")
    print(f"{score.probes} values, {score.claims} known, {len(score.wrong)} of those wrong")
    return bool(score.wrong)


if __name__ == "__main__":
    sys.exit(main())
