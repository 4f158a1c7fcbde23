"""Measures the language server: time from an edit to its diagnostics, and memory over many edits."""

import argparse
import statistics
import subprocess
import time
from pathlib import Path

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


def tidy_seconds(command: list[str]) -> float:
    start = time.perf_counter()
    run = subprocess.run(command, capture_output=True, text=True)
    if run.returncode != 0:
        raise SystemExit(f"clang-tidy failed:\n{run.stdout}{run.stderr}")
    return time.perf_counter() - start


def compare(paths: list[Path], tidy: str, flags: list[str]) -> None:
    ours, theirs = [], []
    for path in paths:
        client, text = opened(path)
        ours.append(statistics.median(edit_seconds(client, path, text) for _ in range(5)))
        client.close()
        theirs.append(tidy_seconds([tidy, "--config={}", str(path), "--", *flags]))
    ratios = [a / b for a, b in zip(ours, theirs)]
    print(f"medians of {len(paths)} files: edit to diagnostics {statistics.median(ours):.3f} s,")
    print(f"clang-tidy {statistics.median(theirs):.3f} s,", end=" ")
    print(f"ratio {statistics.median(ratios):.3f} (worst {max(ratios):.3f})")


def watch_memory(path: Path, edits: int) -> None:
    client, text = opened(path)
    for edit in range(1, edits + 1):
        edit_seconds(client, path, text)
        if edit in (1, 10, 100, edits):
            print(f"after {edit} edits: {client.resident_kib()} KiB resident")
    client.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clang-tidy", required=True)
    parser.add_argument("--flag", action="append", default=[], help="for clang-tidy's parse")
    parser.add_argument("--edits", type=int, default=1000)
    parser.add_argument("folder", type=Path)
    options = parser.parse_args()
    paths = sorted(options.folder.resolve().rglob("*.cu"))
    compare(paths, options.clang_tidy, options.flag)
    watch_memory(paths[0], options.edits)


if __name__ == "__main__":
    main()
