"""Writes docs/presumptions.md from the table of presumptions and their fixtures."""

import re
import sys
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
STRINGS = r'((?:\s*"(?:[^"\\]|\\.)*")+)'
ROW = re.compile(rf"^PRESUMPTION\(\w+,{STRINGS},{STRINGS},{STRINGS}\)", re.M)
INTRODUCTION = """# Presumptions

Where the code does not say enough, cudalint makes one of the assumptions below, and
`--coverage` names it. Each comes with a fault that it hides. A correct program that needs it is
`testdata/presumptions/NAME/needs.cu`.

`make presumptions` writes this page from `lint/base/presumptions.inc`.
"""


class Presumption(NamedTuple):
    name: str
    sentence: str
    remedy: str


def presumptions() -> list[Presumption]:
    table = (ROOT / "lint/base/presumptions.inc").read_text("utf-8")
    return [
        Presumption(*("".join(re.findall(r'"((?:[^"\\]|\\.)*)"', field)) for field in row))
        for row in ROW.findall(table)
    ]


def section(row: Presumption) -> str:
    example = (ROOT / "testdata/presumptions" / row.name / "hides.cu").read_text("utf-8")
    return (
        f"\n## {row.name}\n\nPresumes that {row.sentence}. To settle it, {row.remedy}.\n\n"
        f"```cuda\n{example}```\n"
    )


if __name__ == "__main__":
    sys.stdout.write(INTRODUCTION + "".join(map(section, presumptions())))
