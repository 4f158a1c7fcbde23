"""Measures the language server: the time from an edit to its diagnostics, and its memory."""

import argparse
import shutil
import statistics
import tempfile
import time
from pathlib import Path

from compare import Tools
from lsp_client import Client


def edit_seconds(client: Client, path: Path, text: str) -> float:
    start = time.perf_counter()
    client.change(path, f"{text}\nstatic int edit_{client.version};\n")
    while client.published(path)["version"] < client.version:
        pass
    return time.perf_counter() - start


def opened(path: Path) -> tuple[Client, str]:
    client = Client(path.parent)
    text = path.read_text(errors="replace")
    client.open(path, text)
    for diagnostic in client.diagnostics(path):
        if diagnostic.get("code", "incomplete-analysis") == "incomplete-analysis":
            raise SystemExit(f"{path} was not fully checked: {diagnostic['message']}")
    return client, text


def compare(tools: Tools, paths: list[Path]) -> None:
    ours, theirs = [], []
    for path in paths:
        client, text = opened(path)
        ours.append(statistics.median(edit_seconds(client, path, text) for _ in range(5)))
        client.close()
        theirs.append(tools.tidy(path).seconds)
    ratios = [a / b for a, b in zip(ours, theirs)]
    print(f"Medians of {len(paths)} files: edit to diagnostics {statistics.median(ours):.3f} s,")
    print(f"clang-tidy {statistics.median(theirs):.3f} s,", end=" ")
    print(f"ratio {statistics.median(ratios):.3f} (worst {max(ratios):.3f})", flush=True)


def watch_memory(path: Path, edits: int) -> None:
    client, text = opened(path)
    for edit in range(1, edits + 1):
        edit_seconds(client, path, text)
        if edit in (1, 10, 100, edits):
            print(f"After {edit} edits: {client.resident_kib()} KiB resident", flush=True)
    client.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clang-tidy", required=True)
    parser.add_argument("--sample", type=int, default=30, help="how many files to time")
    parser.add_argument("--edits", type=int, default=1000, help="of the first file, for memory")
    parser.add_argument("folder", type=lambda name: Path(name).expanduser().resolve())
    parser.set_defaults(flags=[], patience=0)
    options = parser.parse_args()
    files = sorted(options.folder.rglob("*.cu"))
    nvcc = shutil.which("nvcc")
    if not files or not nvcc or not shutil.which(options.clang_tidy):
        raise SystemExit("this needs a folder with .cu files, clang-tidy, and nvcc on the PATH")
    count = min(options.sample, len(files))
    with tempfile.TemporaryDirectory(prefix="cudalint-bench-") as scratch:
        tools = Tools(options, Path(nvcc).resolve().parents[1], Path(scratch))
        compare(tools, [files[i * len(files) // count] for i in range(count)])
    watch_memory(files[0], options.edits)


if __name__ == "__main__":
    main()
