"""Checks cudalint on generated library code. See docs/internals/oracle.md."""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from library_programs import Library, faults, generate, source

PROGRAMS_PER_FILE = 25
LEAST_SHARE = 0.9


def flagged_seeds(cudalint: Path, programs: list[Library]) -> set[int]:
    seeds_by_line = {}
    with tempfile.TemporaryDirectory(prefix="cudalint-oracle-") as scratch:
        for first in range(0, len(programs), PROGRAMS_PER_FILE):
            texts = [(-1, "#include <assert.h>\n#include <algorithm>\nusing std::min;\n")]
            texts += [(p.seed, source(p)) for p in programs[first : first + PROGRAMS_PER_FILE]]
            name = f"library{first}.cu"
            Path(scratch, name).write_text("".join(text for _, text in texts))
            seeds_by_line[name] = [seed for seed, text in texts for _ in text.splitlines()]
        command = [str(cudalint), "--format=json", "-j1", *seeds_by_line]
        run = subprocess.run(command, cwd=scratch, capture_output=True, text=True, check=False)
    if run.returncode not in (0, 1):
        raise RuntimeError(run.stderr)
    findings = json.loads(run.stdout)["findings"]
    return {seeds_by_line[Path(each["file"]).name][each["line"] - 1] for each in findings}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cudalint", type=Path, default=Path("build/cudalint"))
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=2000, help="how many programs")
    parser.add_argument("--show", type=int, metavar="SEED", help="print one program")
    options = parser.parse_args()
    if options.show is not None:
        print(source(generate(options.show)), faults(generate(options.show)))
        return 0
    programs = [generate(seed) for seed in range(options.first, options.first + options.count)]
    faulty = {program.seed for program in programs if faults(program)}
    flagged = flagged_seeds(options.cudalint.resolve(), programs)
    print("missed:", *sorted(faulty - flagged))
    print("false alarms:", *sorted(flagged - faulty))
    print(
        f"{len(faulty & flagged)} of {len(faulty)} faulty programs caught; "
        f"false alarms on {len(flagged - faulty)} of {len(programs) - len(faulty)} correct ones"
    )
    return 0 if flagged <= faulty and len(flagged) >= LEAST_SHARE * len(faulty) else 1


if __name__ == "__main__":
    sys.exit(main())
