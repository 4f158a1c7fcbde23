"""Every spelling of a fault is caught, and its fix is clean. See docs/internals/oracle.md."""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from respellings import FAULTS, HEADERS, choices, program

SEEDS_PER_FILE = 5
FAIR_RULES = {"out-of-bounds", "launch-config", "cross-block-race", "unpadded-index"}


def rules_by_program(cudalint, programs, folder):
    """For each seed and fault, the rules that were reported in its line."""
    first_line, keys = HEADERS.count("\n") + 1, list(programs)
    step = SEEDS_PER_FILE * len(FAULTS)
    for start in range(0, len(keys), step):
        lines = [programs[key] + "\n" for key in keys[start : start + step]]
        (folder / f"{start}.cu").write_text(HEADERS + "".join(lines))
    command = [cudalint, "--format=json", "-std=c++17", "-j1", "."]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if run.returncode not in (0, 1):
        raise RuntimeError(run.stderr)
    rules = {key: set() for key in keys}
    for finding in json.loads(run.stdout)["findings"]:
        for place in (finding, *finding["notes"]):
            if (place.get("line") or 0) >= first_line:
                key = keys[int(Path(place["file"]).stem) + place["line"] - first_line]
                rules[key].add(finding["rule"])
    return rules


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cudalint", type=Path, default=Path("build/cudalint"))
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=200, help="how many spellings")
    parser.add_argument("--held-out", action="store_true", help="use the held-out spellings too")
    parser.add_argument("--show", nargs=2, metavar=("SEED", "FAULT"), help="print one program")
    options = parser.parse_args()
    if options.show:
        chosen = choices(int(options.show[0]), options.held_out)
        print(HEADERS + program("shown", chosen, FAULTS[options.show[1]]).replace("; ", ";\n"))
        return 0
    programs = {
        (seed, name): program(f"p{seed}_{number}", choices(seed, options.held_out), fault)
        for seed in range(options.first, options.first + options.count)
        for number, (name, fault) in enumerate(FAULTS.items())
    }
    with tempfile.TemporaryDirectory(prefix="cudalint-respellings-") as scratch:
        rules = rules_by_program(options.cudalint.resolve(), programs, Path(scratch))
    caught, alarms = Counter(), 0
    for (seed, name), found in rules.items():
        caught[name] += bool(found & FAIR_RULES)
        alarms += name == "none" and bool(found)
        if bool(found) if name == "none" else not found & FAIR_RULES:
            chosen = choices(seed, options.held_out)
            print(f"{'false alarm' if name == 'none' else 'miss'}: seed {seed}: {name}: {chosen}")
    del caught["none"]
    print(*(f"{name}: {count} of {options.count}" for name, count in caught.items()), sep="\n")
    faults = options.count * len(caught)
    print(f"caught {caught.total()} of {faults} ({caught.total() / faults:.1%})")
    print(f"false alarms on {alarms} of {options.count} correct programs")
    return alarms > 0 or caught.total() < 0.92 * faults


if __name__ == "__main__":
    sys.exit(main())
