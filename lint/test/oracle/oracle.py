"""Checks cudalint against brute force on generated programs. See docs/internals/oracle.md."""

import argparse
import re
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from data_programs import generate_data
from generate import generate
from judge import FAULTS, Score, compare, judge, judge_proofs
from lint import Finding, lint
from orders import generate_ordering
from program import HEADERS, Program
from styles import STYLES, written
from truth import build_runtime, run_on_cpu

PROGRAMS_PER_BATCH = 250
REWRITE_EVERY = 10
KINDS = {"indexing": generate, "ordering": generate_ordering, "data": generate_data}


def names_slipped_index(program: Program, finding: Finding) -> bool:
    """The CPU records no undone work, so this one finding is judged by the program's text."""
    slip = r"\b[ixyz] = \(?(blockIdx\.. (\* gridDim\.. )?\+ )?threadIdx\..[;)]"
    return "work is left undone" in finding.message and any(re.search(slip, line.text) for line in program.kernel)


def examine(cudalint: Path, seeds: Sequence[int], make: Callable[[int], Program] = generate) -> Score:
    score = Score()
    with tempfile.TemporaryDirectory(prefix="cudalint-oracle-") as scratch:
        runtime = build_runtime(Path(scratch))
        for first in range(0, len(seeds), PROGRAMS_PER_BATCH):
            programs = [make(seed) for seed in seeds[first : first + PROGRAMS_PER_BATCH]]
            rewrites = [
                (program, style)
                for program in programs
                for style in STYLES
                if style != "plain" and program.seed % REWRITE_EVERY == 0
            ]
            found, proofs = lint(cudalint, [(p, "plain") for p in programs] + rewrites, Path(scratch))
            plain = {program.seed: found[program.seed, "plain"] for program in programs}
            truths = run_on_cpu(programs, plain, runtime, Path(scratch))
            for program in programs:
                seed = program.seed
                findings = [f for f in plain[seed] if not names_slipped_index(program, f)]
                judge(seed, findings, truths[seed], score)
                judge_proofs(seed, proofs[seed, "plain"], truths[seed], score)
            for program, style in rewrites:
                compare(program.seed, style, plain[program.seed], found[program.seed, style], score)
    return score


def summary(score: Score) -> str:
    rows = [f"{kind}: seed {seed}: {detail}" for kind, seed, detail in sorted(score.disagreements)]
    rows.append(f"{score.programs} programs, {score.correct_programs} of them correct")
    rows += [f"{kind}: {score.caught[kind]} of {score.faults[kind]} caught" for kind in FAULTS if score.faults[kind]]
    rows += [
        f"all faults: {score.caught.total()} of {score.faults.total()} ({score.share_caught:.1%})",
        f"false alarms: {len(score.of_kind('false alarm'))}",
        f"wrong witnesses: {len(score.of_kind('wrong witness'))} of {score.witnesses}",
        f"false proofs: {len(score.of_kind('false proof'))} of {score.proofs}",
        f"rewritten with other findings: {len(score.of_kind('style'))} of {score.rewritten}",
    ]
    return "\n".join(rows)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cudalint", type=Path, default=Path("build/cudalint"))
    parser.add_argument("--kind", choices=KINDS, default="indexing", help="of program")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=10_000, help="how many programs")
    parser.add_argument("--seeds", type=int, nargs="+", help="check just these")
    parser.add_argument("--show", type=int, metavar="SEED", help="print one program with its sites")
    parser.add_argument("--style", choices=STYLES, default="plain", help="for --show")
    options = parser.parse_args()

    if options.show is not None:
        print(*HEADERS, sep="\n")
        for text, site in written(KINDS[options.kind](options.show), options.style):
            print(text if site is None else f"/* {site:2} */ {text}")
        return 0
    seeds = options.seeds or range(options.first, options.first + options.count)
    score = examine(options.cudalint.resolve(), seeds, KINDS[options.kind])
    print(summary(score))
    return 0 if score.passes else 1


if __name__ == "__main__":
    sys.exit(main())
