"""Runs cudalint and clang-tidy side by side, and prints ratios of time and peak memory."""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple, Sequence

WARM_RUNS = 3
EDITED_KERNELS = 5
TIMED_OUT = 124
HEADER_FOLDERS = {"common", "inc", "include", "src"}


class Cost(NamedTuple):
    seconds: float
    processor_seconds: float
    peak_mib: float  # of the largest process
    status: int


def measure(command: Sequence[str | Path], cache: Path | None = None) -> Cost:
    environment = {**os.environ, "XDG_CACHE_HOME": str(cache)} if cache else None
    start = time.perf_counter()
    child = subprocess.Popen(
        command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(child.pid, 0)
    seconds = time.perf_counter() - start
    child.returncode = os.waitstatus_to_exitcode(status)
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, child.returncode)


class Tools:
    def __init__(self, options: argparse.Namespace, toolkit: Path, scratch: Path) -> None:
        self.options, self.scratch = options, scratch
        # clang's wrapper includes this header, which CUDA 13 lacks.
        (scratch / "texture_fetch_functions.h").touch()
        self.tidy_flags = [
            *("-x", "cuda", "-std=c++17", "--cuda-device-only", "--cuda-gpu-arch=sm_75"),
            *(f"--cuda-path={toolkit}", "-nocudalib", "-Xclang", "-target-sdk-version=12.0"),
            *(f"-isystem{toolkit}/include/cccl", f"-idirafter{scratch}", *options.flags),
        ]

    def tidy(self, file: Path) -> Cost:
        """With its default checks, and the folders where the project is likely to keep headers."""
        above = [folder for folder in file.parents if folder.is_relative_to(self.options.folder)]
        beside = [f for a in above for f in sorted(a.iterdir()) if f.name.lower() in HEADER_FOLDERS]
        includes = [f"-idirafter{folder}" for folder in above + beside]
        command = [self.options.clang_tidy, "--config={}", "--quiet", file, "--"]
        limit = ["timeout", f"{self.options.patience}"] if self.options.patience else []
        return measure(limit + command + self.tidy_flags + includes)

    def lint(self, path: Path, *, empty_cache: bool) -> Cost:
        cache = self.scratch / "cache"
        if empty_cache:
            shutil.rmtree(cache, ignore_errors=True)
        command = [self.options.cudalint, f"-j{self.options.jobs}", *self.options.flags, path]
        cost = measure(command, cache)
        if cost.status not in (0, 1):
            print(f"note: cudalint gave status {cost.status} for {path}", file=sys.stderr)
        return cost


def print_row(title: str, pairs: list[tuple[Cost, Cost]]) -> None:
    def ratios(field: str) -> list[float]:
        return [getattr(ours, field) / getattr(theirs, field) for ours, theirs in pairs]

    ours, theirs = (statistics.median(pair[side].seconds for pair in pairs) for side in (0, 1))
    print(
        f"{title:<24}{ours:>9.3f} s{theirs:>10.3f} s"
        f"{statistics.median(ratios('seconds')):>7.2f}{max(ratios('seconds')):>7.2f}"
        f"{statistics.median(ratios('processor_seconds')):>11.2f}{max(ratios('peak_mib')):>14.2f}",
        flush=True,
    )


def lint_after_edit(tools: Tools, file: Path, path: Path) -> Cost:
    """A line at the top moves all of the file's code, so nothing that rests on it is kept."""
    file.write_bytes(b"\n" + file.read_bytes().removeprefix(b"\xef\xbb\xbf"))
    return tools.lint(path, empty_cache=False)


def compare_each(tools: Tools, files: list[Path]) -> None:
    cold, warm = [], []
    for file in files:
        theirs = tools.tidy(file)
        cold.append((tools.lint(file, empty_cache=True), theirs))
        runs = sorted(lint_after_edit(tools, file, file) for _ in range(WARM_RUNS))
        warm.append((runs[WARM_RUNS // 2], theirs))
    print_row("one file, edited", warm)
    print_row("one file, empty cache", cold)
    slowest = max(range(len(files)), key=lambda i: warm[i][0].seconds / warm[i][1].seconds)
    print(f"The worst edited file is {files[slowest].relative_to(tools.options.folder)}.")


def compare_with_first(tools: Tools, files: list[Path], first: Cost) -> None:
    folder = tools.options.folder
    print(f"{'':24}{'again':>11}{'first run':>12}")
    again = [tools.lint(folder, empty_cache=False) for _ in range(WARM_RUNS)]
    print_row("all files, unchanged", [(cost, first) for cost in again])
    kernels = [file for file in files if b"__global__" in file.read_bytes()]
    count = min(EDITED_KERNELS, len(kernels))
    edited = [kernels[i * len(kernels) // count] for i in range(count)]
    if edited:
        costs = [lint_after_edit(tools, file, folder) for file in edited]
        print_row("all files, one edited", [(cost, first) for cost in costs])


def compare_all(tools: Tools, files: list[Path]) -> None:
    start = time.perf_counter()
    with ThreadPoolExecutor(tools.options.jobs) as pool:
        costs = list(pool.map(tools.tidy, files))
    theirs = Cost(
        time.perf_counter() - start,
        sum(cost.processor_seconds for cost in costs),
        max(cost.peak_mib for cost in costs),
        0,
    )
    ours = tools.lint(tools.options.folder, empty_cache=True)
    print_row("all files, empty cache", [(ours, theirs)])
    if stopped := sum(cost.status == TIMED_OUT for cost in costs):
        print(f"clang-tidy was stopped in {stopped} files, so the true ratios are lower.")
    if failed := sum(cost.status not in (0, TIMED_OUT) for cost in costs):
        print(f"clang-tidy met errors in {failed} files, and so skipped its analysis of them.")
    compare_with_first(tools, files, ours)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cudalint", type=Path, required=True)
    parser.add_argument("--clang-tidy", required=True)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--sample", type=int, default=30, help="how many files to time alone")
    parser.add_argument("--patience", type=int, default=0, help="seconds to give clang-tidy a file")
    parser.add_argument("folder", type=lambda name: Path(name).expanduser().resolve())
    parser.add_argument("flags", nargs="*", help="for both tools, after --")
    options = parser.parse_args()
    options.cudalint = options.cudalint.resolve()

    files = sorted(options.folder.rglob("*.cu"))
    nvcc = shutil.which("nvcc")
    if not files:
        sys.exit(f"{options.folder} holds no .cu file")
    if not nvcc:
        sys.exit("clang-tidy needs the CUDA Toolkit, and nvcc is not on the PATH")
    if not shutil.which(options.clang_tidy):
        sys.exit(f"{options.clang_tidy} is not installed")

    count = max(0, min(options.sample, len(files)))
    print(f"{options.folder}: {len(files)} files, {count} timed alone, {options.jobs} jobs for all")
    print(f"{'':24}{'cudalint':>11}{'clang-tidy':>12}  ratio  worst  processor  worst memory")
    with tempfile.TemporaryDirectory(prefix="cudalint-bench-") as scratch:
        copy = Path(scratch, "project")  # since files are edited
        shutil.copytree(options.folder, copy, symlinks=True, ignore=shutil.ignore_patterns(".git"))
        (copy / ".git").mkdir()
        files = [copy / file.relative_to(options.folder) for file in files if not file.is_symlink()]
        options.folder = copy
        tools = Tools(options, Path(nvcc).resolve().parents[1], Path(scratch))
        if count:
            compare_each(tools, [files[i * len(files) // count] for i in range(count)])
        compare_all(tools, files)


if __name__ == "__main__":
    main()
