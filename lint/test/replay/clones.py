"""Copies the sources of a commit out of a git clone, which it leaves as it is."""

import io
import os
import re
import subprocess
from pathlib import Path, PurePosixPath

# Sources, and the build files from which cudalint takes flags.
SUFFIXES = {
    *".cu .cuh .hu .c .cc .cpp .cxx .h .hh .hpp .hxx .inc .inl .ipp .tpp".split(),
    *".cmake .mk .toml".split(),
}
BUILD_FILE = re.compile(r"[Mm]akefile|make\.|CMakeLists|setup\.py")


def git(*arguments: str | Path, given: bytes = b"") -> bytes:
    # A partial clone would otherwise download the files that it lacks.
    offline = {**os.environ, "GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": ""}
    run = subprocess.run(["git", *arguments], input=given, capture_output=True, env=offline)
    if run.returncode != 0:
        raise ValueError(run.stderr.decode(errors="replace").strip())
    return run.stdout


def find_clone(clones: Path, repo: str) -> Path | None:
    """The git directory in a folder called OWNER/NAME, OWNER+NAME or NAME, or one level below."""
    for name in (repo, repo.replace("/", "+"), repo.rpartition("/")[2]):
        for pattern in (".git/HEAD", "HEAD", "*/.git/HEAD", "*/HEAD"):
            for head in sorted((clones / name).glob(pattern)):
                return head.parent
    return None


def has_commit(clone: Path, commit: str) -> bool:
    answer = git("--git-dir", clone, "cat-file", "--batch-check", given=commit.encode() + b"\n")
    return answer.split()[1] == b"commit"


def is_wanted(path: PurePosixPath) -> bool:
    if path.is_absolute() or {"..", ".git"} & set(path.parts):
        return False
    return path.suffix in SUFFIXES or bool(BUILD_FILE.search(str(path)))


def copy_sources(clone: Path, commit: str, folder: str, target: Path) -> None:
    """A checkout would run the clone's filters, and stop at a file that a partial clone lacks."""
    objects = git("--git-dir", clone, "rev-list", "--objects", "--missing=print", commit + ":")
    absent = set(re.findall(rb"^\?(\w+)", objects, re.M))
    listing = git("--git-dir", clone, "ls-tree", "-rz", commit, "--", folder)
    blobs = {}
    for mode, blob, name in re.findall(rb"(\d+) blob (\w+)\t([^\0]+)\0", listing):
        path = PurePosixPath(os.fsdecode(name))
        if mode in (b"100644", b"100755") and blob not in absent and is_wanted(path):
            blobs[target / path] = blob + b"\n"
    batch = git("--git-dir", clone, "cat-file", "--batch", given=b"".join(blobs.values()))
    contents = io.BytesIO(batch)
    for file in blobs:
        size = int(contents.readline().split()[-1])
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(contents.read(size))
        contents.readline()
    # cudalint looks for headers and settings up to the root of the repository.
    git("init", "--quiet", target)
