"""The cases under kernels/RULE/CASE: what each declares, and how its programs are built."""

from __future__ import annotations

import hashlib
import os
import re
import shlex
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

KERNELS = Path(__file__).resolve().parent
SANITIZER_TOOLS = ("memcheck", "racecheck", "initcheck", "synccheck")
NVCC_FLAGS = ("-O2", "-std=c++17", "-lineinfo")
EMULATION_HEADER = "sm1x.h"

# The ways in which a case may declare that bad.cu fails.
WRONG_RESULT = "wrong result"
CRASH = "crash"
CUDA_ERROR = re.compile(r"cudaError\w+( or cudaError\w+)*")
SANITIZER_REPORT = re.compile(rf"({'|'.join(SANITIZER_TOOLS)}) report")
SLOWDOWN = re.compile(r"(.+) at least (\d+(?:\.\d+)?) times good\.cu's")
AFTER_LINE = re.compile(r'after "(.+)"')

# What probe.cu may say of a GPU on which a fault does not show.
GPU_FEATURES = ("reads pageable memory",)


class CorpusError(Exception):
    """The job cannot be done; the message says why."""


@dataclass(frozen=True)
class Case:
    folder: Path
    about: str
    fails: tuple[str, ...]
    lint_flags: tuple[str, ...]
    emulated: str  # the sm_1x target, or empty
    unless: str  # one of GPU_FEATURES, or empty

    @property
    def rule(self) -> str:
        return self.folder.parent.name

    @property
    def name(self) -> str:
        return f"{self.rule}/{self.folder.name}"

    @property
    def root(self) -> Path:
        return self.folder.parent.parent

    @property
    def least_architecture(self) -> int:
        """90 for a case that is linted for sm_90, and so uses what older GPUs lack; else 0."""
        return 90 if "-arch=sm_90" in self.lint_flags else 0

    @property
    def is_measured(self) -> bool:
        return any(SLOWDOWN.fullmatch(way) for way in self.fails)

    @property
    def bad(self) -> Program:
        return Program(self, self.folder / "bad.cu")

    @property
    def good(self) -> Program:
        return Program(self, self.folder / "good.cu")


@dataclass(frozen=True)
class Program:
    case: Case
    source: Path

    @property
    def name(self) -> str:
        return f"{self.case.name}/{self.source.name}"

    @property
    def is_bad(self) -> bool:
        return self == self.case.bad

    @property
    def forced_header(self) -> Path | None:
        return self.case.root / EMULATION_HEADER if self.case.emulated else None

    def checksum(self) -> str:
        """Covers all that the outcome depends on, but not the description or the lint flags."""
        case = self.case
        sources = [self.source]
        declared = [*NVCC_FLAGS]
        if self.forced_header:
            sources.append(self.forced_header)
        if self.is_bad:
            declared += [*case.fails, case.unless]
            if case.is_measured:
                sources.append(case.good.source)
        texts = [read_text(path) for path in with_local_headers(sources)]
        return hashlib.sha256(ascii([declared, texts]).encode()).hexdigest()


def read_text(path: Path) -> str:
    """The same text whatever line ends or byte order mark a checkout gave the file."""
    return path.read_text(encoding="utf-8-sig", errors="surrogateescape")


def with_local_headers(sources: list[Path]) -> list[Path]:
    files = list(sources)
    for path in files:  # grows as headers are found
        for name in re.findall(r'^\s*#\s*include\s*"(.+?)"', read_text(path), re.MULTILINE):
            header = (path.parent / name).resolve()
            if header.is_file() and header not in files:
                files.append(header)
    return files


def load_case(folder: Path) -> Case:
    for name in ("case.txt", "bad.cu", "good.cu"):
        if not (folder / name).is_file():
            raise CorpusError(f"{folder} lacks {name}")
    path = folder / "case.txt"
    fields = dict.fromkeys(("about", "fails", "flags", "emulated", "unless"), "")
    for number, line in enumerate(read_text(path).splitlines(), 1):
        if not line.strip():
            continue
        key, _, value = line.partition(":")
        if key not in fields or fields[key]:
            raise CorpusError(f"{path}:{number}: unknown or repeated key `{key}`")
        fields[key] = value.strip()
    for key in ("about", "fails"):
        if not fields[key]:
            raise CorpusError(f"{path}: `{key}` is missing")

    fails = tuple(way.strip() for way in fields["fails"].split(";"))
    forms = (CUDA_ERROR, SANITIZER_REPORT, SLOWDOWN, AFTER_LINE)
    for way in fails:
        if way not in (WRONG_RESULT, CRASH) and not any(form.fullmatch(way) for form in forms):
            raise CorpusError(f"{path}: `{way}` is no way to fail; see docs/internals/kernels.md")
    if fields["emulated"] not in ("", "sm_10", "sm_11", "sm_12"):
        raise CorpusError(f"{path}: only sm_10, sm_11 and sm_12 are emulated")
    if fields["unless"] not in ("", *GPU_FEATURES):
        raise CorpusError(f"{path}: `unless` takes one of: {', '.join(GPU_FEATURES)}")
    flags = tuple(shlex.split(fields["flags"]))
    return Case(folder, fields["about"], fails, flags, fields["emulated"], fields["unless"])


def load_cases(root: Path = KERNELS) -> list[Case]:
    return [load_case(folder) for folder in sorted(root.resolve().glob("*/*")) if folder.is_dir()]


def programs_of(cases: list[Case]) -> list[Program]:
    return [program for case in cases for program in (case.bad, case.good)]


def find_tool(name: str, variable: str) -> str | None:
    """The tool that the environment variable names, or else the one in a usual place."""
    if chosen := os.environ.get(variable):
        if not shutil.which(chosen):
            raise CorpusError(f"{variable} names {chosen}, which is no program")
        return chosen
    toolkit = Path(os.environ.get("CUDA_HOME", "/usr/local/cuda"))
    return shutil.which(name) or shutil.which(toolkit / "bin" / name)


def build(nvcc: str, source: Path, output: Path, flags: list[str], header: Path | None) -> str:
    """Compiles with `header` forced in. Returns nvcc's complaint, or "" for success."""
    output.parent.mkdir(parents=True, exist_ok=True)
    forced = ["-include", str(header)] if header else []
    command = [nvcc, *NVCC_FLAGS, *flags, *forced, str(source), "-o", str(output)]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode == 0:
        return ""
    return (done.stdout + done.stderr).strip() or f"nvcc ended with status {done.returncode}"
