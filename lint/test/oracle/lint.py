"""Runs cudalint on many programs at once, and hands each its findings."""

import json
import re
import subprocess
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from program import HEADERS, Program
from styles import written

PROGRAMS_PER_FILE = 25


class Finding(NamedTuple):
    rule: str
    site: int | None
    message: str
    witness: str

    @property
    def threads(self) -> list[list[int]]:
        """Six numbers for each thread that the witness names: its block, then its place there."""
        triple = r"\((\d+), (\d+), (\d+)\)"
        named = re.findall(f"block {triple} thread {triple}", self.witness)
        return [list(map(int, numbers)) for numbers in named]

    @property
    def byte(self) -> int | None:
        named = re.search(r"\bbyte (-?\d+)", self.witness)
        return int(named[1]) if named else None


class Proof(NamedTuple):
    """Every access at the site is said to be proved, for "bounds" or for "races"."""

    site: int
    question: str


class Report(NamedTuple):
    """For each seed and style."""

    findings: dict[tuple[int, str], list[Finding]]
    proofs: dict[tuple[int, str], set[Proof]]


Origins = dict[str, list[tuple[int, str, int | None]]]


def proofs_in(kernels: list[dict], origins: Origins) -> dict[tuple[int, str], set[Proof]]:
    proofs, doubts = defaultdict(set), defaultdict(set)
    for access in (access for kernel in kernels for access in kernel["accesses"]):
        seed, style, site = origins[Path(access["file"]).name][access["line"] - 1]
        for question in "bounds", "races":
            side = proofs if access[question]["verdict"] == "proved" else doubts
            side[seed, style].add(Proof(site, question))
    return defaultdict(set, {version: found - doubts[version] for version, found in proofs.items()})


def lint(cudalint: Path, versions: list[tuple[Program, str]], folder: Path) -> Report:
    origins: Origins = {}
    for first in range(0, len(versions), PROGRAMS_PER_FILE):
        name, source = f"programs{first}.cu", list(HEADERS)
        group = versions[first : first + PROGRAMS_PER_FILE]
        origins[name] = [(group[0][0].seed, group[0][1], None)] * len(source)
        for program, style in group:
            rows = written(program, style)
            source += [row.text for row in rows]
            origins[name] += [(program.seed, style, row.site) for row in rows]
        (folder / name).write_text("\n".join(source) + "\n")

    command = [str(cudalint), "--format=json", "--coverage", "-arch=sm_80", "-j1", *origins]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if run.returncode not in (0, 1):
        seeds = f"{versions[0][0].seed} to {versions[-1][0].seed}"
        raise RuntimeError(f"cudalint gave status {run.returncode} on seeds {seeds}\n{run.stderr}")

    findings = defaultdict(list)
    output = json.loads(run.stdout)
    for item in output["findings"]:
        seed, style, site = origins[Path(item["file"]).name][item["line"] - 1]
        witness = item["witness"] or ""
        findings[seed, style].append(Finding(item["rule"], site, item["message"], witness))
    return Report(findings, proofs_in(output["coverage"]["kernels"], origins))
