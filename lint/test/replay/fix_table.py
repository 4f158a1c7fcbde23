"""The tables in testdata/fixes: one row for each commit that fixed a real fault.

repo          OWNER/NAME on GitHub
fix, parent   the commit that fixed the fault, and the one before it
folder        the part of the tree that the run needs
lint          the file to name on the command line
file          the file that holds the fault
parent_lines  the faulty lines of that file, before the fix
kind          the kind of fault
torch         whether the code is written against PyTorch
summary       the fault, in a sentence
evident       whether the repository's C++ alone shows the fault; the first table lacks this column
"""

import csv
from pathlib import Path
from typing import NamedTuple

COLUMNS = "repo fix parent folder lint file parent_lines kind torch summary evident".split()


class Fix(NamedTuple):
    repo: str
    fix: str
    parent: str
    folder: str
    lint: str
    file: str
    parent_lines: list[int]
    kind: str
    torch: str
    summary: str
    evident: str = ""


def read_table(path: Path) -> list[Fix]:
    """Raises ValueError, with the line, for a table that is not well formed."""
    with path.open(encoding="utf-8-sig", newline="") as text:
        rows = csv.reader(text, delimiter="\t", quoting=csv.QUOTE_NONE)
        header = next(rows, [])
        if header not in (COLUMNS, COLUMNS[:-1]):
            raise ValueError(f"{path}:1: the columns should be {', '.join(COLUMNS)}")
        fixes = []
        for cells in filter(None, rows):
            place = f"{path}:{rows.line_num}"
            if len(cells) != len(header) or not all(cells):
                raise ValueError(f"{place}: the row should have {len(header)} values")
            repo, fix, parent, folder, lint, file, lines, *rest = cells
            if not all(line.isdecimal() for line in lines.split(",")):
                raise ValueError(f"{place}: parent_lines should be numbers with commas between")
            numbers = [int(line) for line in lines.split(",")]
            fixes.append(Fix(repo, fix, parent, folder, lint, file, numbers, *rest))
        return fixes
