"""The record of a run on a GPU, and the table in the docs that comes from it.

Run this file to write the table again.
"""

from __future__ import annotations

import json
import sys
from dataclasses import asdict, dataclass, field
from pathlib import Path

import corpus
from corpus import Case, CorpusError, Program
from outcome import FAILED, PASSED, UNVERIFIED

RESULTS = corpus.KERNELS / "results.json"
PAGE = corpus.KERNELS.parent / "docs" / "internals" / "kernels.md"
TABLE_START = "<!-- `make kernels-table` writes what follows from kernels/results.json. -->\n"
TABLE_END = "<!-- End of the written part. -->\n"


@dataclass(frozen=True)
class Record:
    checksum: str
    verdict: str
    outcome: str
    printed: list[str]


@dataclass(frozen=True)
class Results:
    machine: dict[str, str] = field(default_factory=dict)
    programs: dict[str, Record] = field(default_factory=dict)

    def record_of(self, program: Program) -> Record | None:
        """None unless the program ran as it is now."""
        record = self.programs.get(program.name)
        return record if record and record.checksum == program.checksum() else None


def load(path: Path = RESULTS) -> Results:
    if not path.exists():
        return Results()
    try:
        data = json.loads(corpus.read_text(path))
        records = {name: Record(**record) for name, record in data["programs"].items()}
        return Results(data["machine"], records)
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise CorpusError(f"{path} is no results file: {error!r}") from error


def replace_file(path: Path, text: str) -> None:
    draft = path.with_name(path.name + ".new")
    draft.write_text(text, encoding="utf-8")
    draft.replace(path)


def save(results: Results) -> None:
    replace_file(RESULTS, json.dumps(asdict(results), indent=2) + "\n")


def objections(results: Results, cases: list[Case]) -> list[str]:
    """Why these results cannot stand for this corpus. A program that never ran is no reason."""
    programs = {program.name: program for program in corpus.programs_of(cases)}
    found = []
    for name, record in results.programs.items():
        if name not in programs:
            found.append(f"{name} is recorded, but is gone")
        elif not results.record_of(programs[name]):
            found.append(f"{name} has changed since its recorded run")
        elif record.verdict == FAILED:
            found.append(f"{name} failed its recorded run: {record.outcome}")
    return found


def cell(results: Results, program: Program) -> str:
    record = results.record_of(program)
    if not record:
        return f"**{UNVERIFIED}**"
    text = record.outcome.replace("|", "\\|")
    return text if record.verdict == PASSED else f"**{record.verdict}**: {text}"


def table(results: Results, cases: list[Case]) -> str:
    machine = "; ".join(f"{key}: {value}" for key, value in results.machine.items())
    lines = [
        f"Recorded by `make verify` ({machine})." if machine else "No run is recorded.",
        "",
        "| Case | The fault | `bad.cu` | `good.cu` |",
        "| --- | --- | --- | --- |",
    ]
    for case in cases:
        link = f"[{case.name}](../../kernels/{case.name})"
        bad, good = cell(results, case.bad), cell(results, case.good)
        lines.append(f"| {link} | {case.about} | {bad} | {good} |")
    return "\n".join(lines) + "\n"


def page_with_table(results: Results, cases: list[Case]) -> str:
    before, start, rest = corpus.read_text(PAGE).partition(TABLE_START)
    _, end, after = rest.partition(TABLE_END)
    if not end:
        raise CorpusError(f"{PAGE} has lost the comments round its table")
    return f"{before}{start}\n{table(results, cases)}\n{end}{after}"


def write_table() -> None:
    replace_file(PAGE, page_with_table(load(), corpus.load_cases()))


if __name__ == "__main__":
    try:
        write_table()
    except (CorpusError, OSError) as error:
        sys.exit(f"kernels-table: {error}")
