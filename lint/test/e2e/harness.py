"""What the end-to-end tests share: a scratch folder for each test, and a way to run cudalint."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).resolve().parents[3]
CUDALINT = Path(os.environ.get("CUDALINT", ROOT / "build/cudalint"))
# Shared by the tests, so that headers are precompiled once.
CACHE = ROOT / "build/test-cache"
NO_TOOLKIT = {"CUDALINT_TOOLKIT": "none"}

# One host-pointer finding, on line 5, and the same program without the fault.
FAULTY = """\
#include <stdlib.h>
__global__ void fill(float *out) { out[threadIdx.x] = 1.0f; }
int main() {
    float *data = (float *)malloc(32 * sizeof(float));
    fill<<<1, 32>>>(data);
    return cudaDeviceSynchronize();
}
"""
CLEAN = FAULTY.replace(
    "float *data = (float *)malloc(32 * sizeof(float));",
    "float *data; cudaMalloc(&data, 32 * sizeof(float));",
)


class Finding(NamedTuple):
    path: str
    line: int
    column: int
    message: str
    rule: str


def parse_concise(output: str) -> list[Finding]:
    lines = re.findall(r"^(.+?):(\d+):(\d+): warning: (.*) \[([a-z0-9-]+)\]$", output, re.M)
    return [Finding(path, int(line), int(column), *rest) for path, line, column, *rest in lines]


def has_toolkit() -> bool:
    return bool(shutil.which("nvcc")) and os.environ.get("CUDALINT_TOOLKIT") != "none"


def environment(**changes: str) -> dict[str, str]:
    return {**os.environ, "XDG_CACHE_HOME": str(CACHE), **changes}


def live_processes(group: int) -> dict[int, int]:
    """The ids of the processes of a group, and their parents'."""
    found = {}
    for entry in Path("/proc").glob("[0-9]*/stat"):
        try:
            state, parent, its_group = entry.read_text().rpartition(")")[2].split()[:3]
        except OSError:
            continue
        if int(its_group) == group and state != "Z":
            found[int(entry.parent.name)] = int(parent)
    return found


class ScratchTest(unittest.TestCase):
    """Each test starts with the empty folder `self.folder`, where cudalint also runs."""

    maxDiff = None

    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="cudalint-test-")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()

    def write(self, name: str, content: str | bytes) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def cudalint(
        self, *arguments: str | Path, env: dict[str, str] | None = None, **options: Any
    ) -> subprocess.CompletedProcess[str]:
        """`env` adds to the environment; `options` go to subprocess.run."""
        options = {"cwd": self.folder, "timeout": 300, **options}
        return subprocess.run(
            [CUDALINT, *arguments],
            env=environment(**(env or {})),
            capture_output=True,
            encoding="utf-8",
            errors="surrogateescape",
            **options,
        )

    def findings(self, *arguments: str | Path, **options: Any) -> list[Finding]:
        """Lints, and checks that the exit status agrees with what was found."""
        run = self.cudalint("--format=concise", *arguments, **options)
        found = parse_concise(run.stdout)
        self.assertEqual(run.returncode, 1 if found else 0, run.stdout + run.stderr)
        return found
