"""Builds programs with the system compiler and runs them on the CPU."""

import os
import shlex
import subprocess
from collections import defaultdict
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from lint import Finding
from program import Program

CPU = Path(__file__).resolve().parent / "cpu"
COMPILER = [*shlex.split(os.environ.get("CXX", "c++")), "-std=c++17", "-fwrapv", f"-I{CPU}"]
ANY_BYTE = -(2**62)  # as in cpu/facts.cpp
REPLAYED_RULES = {"cross-block-race", "in-block-race", "out-of-bounds", "host-pointer"}


class Weight(Enum):
    """As in cpu/trace.hpp."""

    INCIDENTAL = 0
    FAULT_OF_SPARE_THREAD = 1
    FAULT = 2


class Fact(NamedTuple):
    kind: str  # see cpu/facts.cpp
    allocation: int
    site: int
    weight: Weight


class Truth(NamedTuple):
    facts: list[Fact]
    replayed: list[Finding]  # those whose witness happened


def build_runtime(folder: Path) -> list[Path]:
    sources = sorted(CPU.glob("*.cpp"))
    subprocess.run([*COMPILER, "-O1", "-c", *sources], cwd=folder, check=True)
    return [folder / f"{source.stem}.o" for source in sources]


def as_question(seed: int, number: int, finding: Finding) -> str:
    """Empty unless the witness has the parts that its rule must give."""
    threads = finding.threads
    needed = 2 if finding.rule.endswith("-race") else 1
    if finding.rule not in REPLAYED_RULES or len(threads) < needed:
        return ""
    # A race through a loaded index names no byte.
    byte = ANY_BYTE if needed == 2 and "an element" in finding.witness else finding.byte
    if byte is None:
        return ""
    numbers = [finding.site or 0, byte, *threads[0], *threads[needed - 1]]
    return f"{seed} {number} {finding.rule} {' '.join(map(str, numbers))}\n"


def run_on_cpu(
    programs: list[Program], findings: dict[int, list[Finding]], runtime: list[Path], folder: Path
) -> dict[int, Truth]:
    source, binary = folder / "programs.cpp", folder / "programs"
    source.write_text('#include "cuda.hpp"\n' + "".join(p.for_cpu() for p in programs))
    subprocess.run([*COMPILER, "-w", source, *runtime, "-o", binary], check=True)
    questions = "".join(
        as_question(seed, number, finding)
        for seed, found in findings.items()
        for number, finding in enumerate(found)
    )
    run = subprocess.run([binary], input=questions, stdout=subprocess.PIPE, text=True, check=True)

    truths: dict[int, Truth] = defaultdict(lambda: Truth([], []))
    for answer in run.stdout.splitlines():
        kind, *words = answer.split()
        seed, *numbers = map(int, words)
        if kind == "replayed":
            truths[seed].replayed.append(findings[seed][numbers[0]])
        else:
            truths[seed].facts.append(Fact(kind, numbers[0], numbers[1], Weight(numbers[2])))
    return truths
