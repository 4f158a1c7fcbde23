"""Lints each real fault of a table before and after its fix, and counts the verdicts.

caught  a finding or one of its notes is within 3 lines of a faulty line, and after the fix that
        file has fewer findings of the same rule
told    not caught, but the run failed or said that it left something unchecked
silent  neither caught nor told
slow    a run took longer than the patience

The commits come from your own git clones. Nothing is fetched, and nothing of theirs is built.
"""

import argparse
import json
import os
import signal
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from clones import copy_sources, find_clone, has_commit
from fix_table import Fix, read_table

VERDICTS = ("caught", "told", "silent", "slow")
NEAR = 3
INCOMPLETE = "incomplete-analysis"


class Finding(NamedTuple):
    rule: str
    lines: list[int]  # Its own and its notes', as far as they are in the file with the fault.


class Replay(NamedTuple):
    command: list[str]
    patience: float
    clones: dict[str, Path]
    trees: Path

    def lint(self, fix: Fix, commit: str) -> list[Finding]:
        tree = self.trees / f"{fix.repo.replace('/', '+')}-{fix.fix[:8]}"
        tree /= "after" if commit == fix.fix else "before"
        copy_sources(self.clones[fix.repo], commit, fix.folder, tree)
        if not (tree / fix.lint).is_file():
            raise ValueError(f"the clone of {fix.repo} lacks {fix.lint} at {commit}")
        with subprocess.Popen(
            [*self.command, fix.lint],
            cwd=tree,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        ) as run:
            try:
                report, _ = run.communicate(timeout=self.patience)
            except subprocess.TimeoutExpired:
                os.killpg(run.pid, signal.SIGKILL)  # The workers too.
                raise
        findings = [] if run.returncode in (0, 1) else [Finding(INCOMPLETE, [])]
        for found in json.loads(report)["findings"] if report else []:
            places = [place for place in (found, *found["notes"]) if place.get("file") == fix.file]
            findings.append(Finding(found["rule"], [place["line"] for place in places]))
        return findings

    def verdict(self, fix: Fix) -> str:
        try:
            before = self.lint(fix, fix.parent)
            near = rules_near(before, fix.parent_lines)
            if near and near & (rule_counts(before) - rule_counts(self.lint(fix, fix.fix))).keys():
                return "caught"
        except subprocess.TimeoutExpired:
            return "slow"
        return "told" if any(finding.rule == INCOMPLETE for finding in before) else "silent"


def rules_near(findings: list[Finding], faulty: list[int]) -> set[str]:
    window = {line + step for line in faulty for step in range(-NEAR, NEAR + 1)}
    return {rule for rule, lines in findings if window.intersection(lines)} - {INCOMPLETE}


def rule_counts(findings: list[Finding]) -> Counter[str]:
    return Counter(rule for rule, lines in findings if lines)


def find_clones(folder: Path, fixes: list[Fix]) -> dict[str, Path]:
    """Names all that is lacking at once, before the long part starts."""
    clones = {}
    lacking = []
    for repo in dict.fromkeys(fix.repo for fix in fixes):
        if clone := find_clone(folder, repo):
            clones[repo] = clone
        else:
            lacking.append(f"no clone of {repo} in {folder / repo}")
    for fix in fixes:
        for commit in (fix.parent, fix.fix):
            if fix.repo in clones and not has_commit(clones[fix.repo], commit):
                lacking.append(f"the clone of {fix.repo} lacks the commit {commit}")
    if lacking:
        raise ValueError("\n".join(lacking))
    return clones


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--cudalint", type=Path, default=Path("build/cudalint"))
    parser.add_argument("--jobs", type=int, default=1, help="how many rows run at a time")
    parser.add_argument("--patience", type=float, default=150, help="seconds for one run")
    parser.add_argument(
        "--only", action="append", help="the rows whose repository, commit or kind holds this text"
    )
    parser.add_argument("--keep", type=Path, help="leave the linted sources in this folder")
    parser.add_argument("table", type=Path)
    parser.add_argument("clones", type=Path, help="holds each clone as OWNER/NAME or as NAME")
    parser.add_argument("flags", nargs="*", help="for cudalint, after --")
    return parser.parse_args()


def replay_table(options: argparse.Namespace, scratch: Path) -> None:
    fixes = [
        fix
        for fix in read_table(options.table)
        if any(text in f"{fix.repo}\t{fix.fix}\t{fix.kind}" for text in options.only or [""])
    ]
    if not fixes:
        raise ValueError(f"no row of {options.table} was picked")
    command = [str(options.cudalint.resolve()), "-j1", "--format=json", *options.flags]
    # A wrong flag would make every run fail, and so pass for "told".
    (scratch / "empty.cu").touch()
    trial = subprocess.run([*command, "empty.cu"], cwd=scratch, capture_output=True, text=True)
    if trial.returncode != 0:
        raise ValueError(trial.stderr.strip())
    clones = find_clones(options.clones.expanduser(), fixes)
    trees = options.keep.expanduser() if options.keep else scratch
    replay = Replay(command, options.patience, clones, trees)
    counts: Counter[str] = Counter()
    with ThreadPoolExecutor(options.jobs) as pool:
        for fix, verdict in zip(fixes, pool.map(replay.verdict, fixes), strict=True):
            counts[verdict] += 1
            print(verdict, fix.repo, fix.fix[:8], fix.kind, sep="\t", flush=True)
    print(f"{len(fixes)} fixes: " + ", ".join(f"{counts[name]} {name}" for name in VERDICTS))


def main() -> None:
    options = parse_arguments()
    with tempfile.TemporaryDirectory(prefix="cudalint-replay-") as scratch:
        try:
            replay_table(options, Path(scratch))
        except (OSError, ValueError) as error:
            sys.exit(str(error))


if __name__ == "__main__":
    main()
