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
`--coverage` names it. Each links to a correct program that needs it, and to a fault that it hides.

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
    folder = f"../testdata/presumptions/{row.name}"
    return (
        f"\n## {row.name}\n\nPresumes that {row.sentence}. To settle it, {row.remedy}.\n"
        f"([Correct]({folder}/needs.cu), [faulty]({folder}/hides.cu))\n"
    )


if __name__ == "__main__":
    sys.stdout.write(INTRODUCTION + "".join(map(section, presumptions())))
