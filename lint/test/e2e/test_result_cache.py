"""Kept results spare work, and never change a finding."""

import os
import random
import subprocess
import time

from harness import CUDALINT, NO_TOOLKIT, ScratchTest, environment

KERNELS = """\
#include "sizes.h"
#include <library.h>
#if __has_include("extra.h")
#include "extra.h"
#else
#define EXTRA 0
#endif
__global__ void fill(float *p) {{ p[blockIdx.x * blockDim.x + threadIdx.x + EXTRA] = {}; }}
void run(float *d) {{ fill<<<BLOCKS, THREADS>>>(d); }}
""".format
MAIN = """\
void run(float *);
int bytes();
int main() {{ float *d; {}(&d, bytes());
    run(d); }}
""".format
# Each file's possible texts; None for no file.
CHOICES = {
    "src/k.cu": [KERNELS("1.0f"), KERNELS("p[0]"), "\n" + KERNELS("TOP"), KERNELS("p[1] * 0.1")],
    "src/main.cu": [MAIN("cudaMalloc"), MAIN("cudaMallocManaged"), MAIN("pool_take")],
    "host/bytes.cpp": [f"int bytes() {{ return {count}; }}\n" for count in (4096, 4000, 2048)],
    "src/bytes.cpp": [None, None, "int bytes() { return 512; }\n"],
    "include/sizes.h": [f"#define BLOCKS {count}\n" for count in (4, 2, 8)] + [None],
    "src/sizes.h": [None, None, "#define BLOCKS 5\n"],
    "src/extra.h": [None, "#define EXTRA 1\n"],
    "../system/library.h": [f"#pragma once\nenum {{ THREADS = {count} }};\n" for count in (256, 512)],
    "Makefile": [None, "FLAGS = -DTOP=1\n", "FLAGS = -DTOP=2\n"],
    ".cudalint.yaml": [
        None,
        "allocators: {host: [pool_take]}\n",
        "rules: {enable: [double-promotion], disable: [out-of-bounds]}\n",
        "defines: [TOP=3]\n",
    ],
}


class ResultCacheTest(ScratchTest):
    def setUp(self):
        super().setUp()
        self.project = self.folder / "project"
        (self.project / ".git").mkdir(parents=True)
        self.results = self.folder / "cache/cudalint/results"
        self.env = {"XDG_CACHE_HOME": str(self.folder / "cache"), **NO_TOOLKIT}
        for name, texts in CHOICES.items():
            self.set(name, texts[0])
        self.set("host/bytes.cpp", CHOICES["host/bytes.cpp"][1])
        time.sleep(0.05)  # what has only just changed is not trusted

    def set(self, name, text):
        """Keeps the time of the last change, as a careless tool may."""
        path = self.project / name
        before = path.stat() if path.exists() else None
        if text is None:
            path.unlink(missing_ok=True)
            return
        self.write(f"project/{name}", text)
        if before:
            os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))

    def lint(self, *arguments):
        words = ["--format=json", "--coverage", "-isystem", "../system", *arguments]
        run = self.cudalint(*words, cwd=self.project, env=self.env)
        return run.returncode, run.stdout, run.stderr

    def written(self):
        return {path: path.stat().st_mtime_ns for path in self.results.iterdir()}

    def test_random_edits(self):
        chance = random.Random(int(os.environ.get("CUDALINT_SEED", "1")))
        outcomes = set()
        for step in range(int(os.environ.get("CUDALINT_EDITS", "15"))):
            name = chance.choice(list(CHOICES))
            self.set(name, chance.choice(CHOICES[name]))
            arguments = chance.choice([["."], ["."], ["src/main.cu"], ["-DTOP=4", "src"]])
            expected = self.lint("--no-cache", *arguments)
            self.assertTrue(self.lint(*arguments) == expected, (step, name, arguments))
            outcomes.add(expected)
        self.assertGreater(len(outcomes), 5)

    def test_an_edit_costs_only_what_depends_on_it(self):
        self.write("project/other/a.cu", "__global__ void a() {}\n")
        time.sleep(0.05)
        first = self.lint(".")
        before = self.written()
        self.assertEqual((self.lint("."), self.written()), (first, before))
        self.set("other/a.cu", "__global__ void b() {}\n")
        self.lint(".")
        rewritten = [path for path, when in self.written().items() if before.get(path) != when]
        self.assertEqual(len(rewritten), 2)  # its parse and its check

    def test_a_file_that_includes_a_macro_is_kept(self):
        self.write("project/other/a.cu", "#define NAME <stdint.h>\n#include NAME\n")
        time.sleep(0.05)
        before = len(self.written()) if self.results.exists() else 0
        self.lint("other/a.cu")
        self.assertGreaterEqual(len(self.written()) - before, 2)  # its parse and its check

    def test_damage(self):
        expected = self.lint(".")
        self.assertIn("out-of-bounds", expected[1])
        for damage in lambda data: data[:-1], lambda _: b"", lambda data: data[::-1]:
            for path in self.results.iterdir():
                path.write_bytes(damage(path.read_bytes()))
            self.assertEqual(self.lint("."), expected)

    def test_parallel_runs(self):
        command = [CUDALINT, "--format=concise", "-q", "-isystem", "../system", "."]
        options = {"cwd": self.project, "env": environment(**self.env), "stdout": subprocess.PIPE}
        runs = [subprocess.Popen(command, **options) for _ in range(3)]
        (output,) = {run.communicate()[0] for run in runs}
        self.assertIn(b"out-of-bounds", output)

    def test_newer_headers_do_not_push_results_out(self):
        self.lint(".")
        results = self.folder / "cache/cudalint/results"
        kept = set(results.iterdir())
        self.assertTrue(kept)
        for path in kept:
            os.utime(path, (time.time() - 3600, path.stat().st_mtime))
        for number in range(40):
            self.write(f"cache/cudalint/headers/layer{number}", bytes(1 << 20))
        self.env["CUDALINT_CACHE_MIB"] = "32"
        self.lint("--grid=2", ".")
        self.assertLess(len(list(results.with_name("headers").glob("layer*"))), 40)
        self.assertLessEqual(kept, set(results.iterdir()))

    def test_size_is_bounded(self):
        self.lint(".")
        stale = self.write("cache/cudalint/results/stale", bytes(64 << 20))
        os.utime(stale, (0, 0))
        self.env["CUDALINT_CACHE_MIB"] = "32"
        self.lint("--grid=2", ".")
        self.assertFalse(stale.exists())
