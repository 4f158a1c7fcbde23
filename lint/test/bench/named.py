"""Times single files of large repositories beside clang-tidy, in processor seconds.

Each is linted by name with an empty cache, and then after an edit by name, as the hook does, and in
the language server. The sources come from your own git clones; nothing is fetched or built.
"""

import argparse
import csv
import json
import os
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from clones import copy_sources, find_clone
from compare import Tools, measure
from lsp_client import Client

WAYS = ("cold", "edited", "hook", "server")
TIDY_SECONDS = 90


class Sample(NamedTuple):
    repo: str
    commit: str
    file: str
    flags: str  # for both tools
    submodules: str  # each as FOLDER=OWNER/NAME@COMMIT; "-" for none


def copy_commit(clones: Path, repo: str, commit: str, target: Path) -> None:
    clone = find_clone(clones, repo)
    if not clone:
        raise ValueError(f"no clone of {repo} in {clones / repo}")
    copy_sources(clone, commit, ".", target)


def tree_of(sample: Sample, clones: Path, scratch: Path) -> Path:
    tree = scratch / sample.repo
    if not tree.exists():
        copy_commit(clones, sample.repo, sample.commit, tree)
        for module in sample.submodules.strip("-").split():
            folder, _, source = module.partition("=")
            repo, _, commit = source.partition("@")
            copy_commit(clones, repo, commit, tree / folder)
        time.sleep(0.1)  # What has only just been written is not kept in the cache.
    return tree


def server_seconds(client: Client, path: Path, version: int) -> float:
    """All that the server's checks have taken, once those of that version have ended."""
    while client.published(path)["version"] < version:
        pass
    while client.checks():
        time.sleep(0.02)
    fields = Path(f"/proc/{client.process.pid}/stat").read_text().rpartition(")")[2].split()
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")


def time_server(path: Path, flags: list[str], cache: Path) -> float:
    client = Client(Path.cwd(), "-j1", *flags, XDG_CACHE_HOME=str(cache))
    text = path.read_text(errors="replace")
    client.open(path, text)
    before = server_seconds(client, path, client.version)
    client.change(path, "\n" + text)
    after = server_seconds(client, path, client.version)
    client.close()
    return after - before


def time_cudalint(cudalint: Path, sample: Sample, cache: Path) -> list[float]:
    """A line at the top moves all of the file's code, so nothing that rests on it is kept."""
    path, flags = Path(sample.file).resolve(), sample.flags.split()
    original = path.read_bytes()
    shutil.rmtree(cache, ignore_errors=True)
    seconds = []
    for lines, way in enumerate(([], [], ["--skip-unrelated", "--"])):
        if lines:
            path.write_bytes(b"\n" * lines + original.removeprefix(b"\xef\xbb\xbf"))
        cost = measure([cudalint, "-j1", *flags, *way, sample.file], cache)
        if cost.status not in (0, 1):
            print(f"note: cudalint gave status {cost.status} for {sample.file}", file=sys.stderr)
        seconds.append(cost.processor_seconds)
    seconds.append(time_server(path, flags, cache))
    path.write_bytes(original)
    return seconds


def time_tidy(tools: Tools, sample: Sample, known: dict[str, tuple[float, bool]]) -> float:
    key = f"{sample.repo} {sample.file}"
    if key not in known:
        command = ["prlimit", f"--cpu={TIDY_SECONDS}", tools.options.clang_tidy, "--config={}"]
        cost = measure([*command, sample.file, "--", *tools.tidy_flags, *sample.flags.split()])
        known[key] = (cost.processor_seconds, cost.status == 0)
    return known[key][0]


def compare(options: argparse.Namespace, toolkit: Path, scratch: Path) -> None:
    with options.table.open(newline="") as table:
        samples = [Sample(**row) for row in csv.DictReader(table, delimiter="\t")]
    has_times = options.tidy_times and options.tidy_times.exists()
    known = json.loads(options.tidy_times.read_text()) if has_times else {}
    tools = Tools(options, toolkit, scratch)
    print(f"{'':44}{'clang-tidy':>11}" + "".join(f"{way:>8}" for way in WAYS))
    times, ratios = [], []
    for sample in samples:
        os.chdir(tree_of(sample, options.clones, scratch))
        theirs = time_tidy(tools, sample, known)
        ours = time_cudalint(options.cudalint, sample, scratch / "cache")
        times.append([theirs, *ours])
        ratios.append([seconds / theirs for seconds in ours])
        name = f"{sample.repo.partition('/')[2]} {Path(sample.file).name}"
        print(f"{name:44.43}{theirs:11.2f}" + "".join(f"{s:8.2f}" for s in ours), flush=True)
    medians = [statistics.median(column) for column in zip(*times, strict=True)]
    print(f"{'median seconds':44}   " + "".join(f"{seconds:8.2f}" for seconds in medians))
    for title, summary in ("median ratio", statistics.median), ("worst ratio", max):
        cells = (f"{summary(column):8.2f}" for column in zip(*ratios, strict=True))
        print(f"{title:55}" + "".join(cells))
    if cut_short := sum(not known[f"{each.repo} {each.file}"][1] for each in samples):
        print(f"clang-tidy met errors or was stopped in {cut_short} files, which shortens its time.")
    if options.tidy_times:
        options.tidy_times.write_text(json.dumps(known))


def absolute(name: str) -> Path:
    return Path(name).expanduser().resolve()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cudalint", type=absolute, required=True)
    parser.add_argument("--clang-tidy", required=True)
    parser.add_argument("--tidy-times", type=absolute, help="keeps clang-tidy's times between runs")
    parser.add_argument("table", type=absolute)
    parser.add_argument("clones", type=absolute, help="holds each clone as OWNER/NAME or as NAME")
    parser.set_defaults(flags=[])
    options = parser.parse_args()
    nvcc = shutil.which("nvcc")
    if not nvcc or not shutil.which(options.clang_tidy):
        sys.exit(f"this needs {options.clang_tidy}, and nvcc on the PATH")
    with tempfile.TemporaryDirectory(prefix="cudalint-bench-") as scratch:
        try:
            compare(options, Path(nvcc).resolve().parents[1], Path(scratch).resolve())
        except (OSError, ValueError) as error:
            sys.exit(str(error))


if __name__ == "__main__":
    main()
