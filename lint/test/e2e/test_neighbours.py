"""Headers and repositories beside the project: what they change, and what must not change them."""

import os
import time

from harness import FAULTY, ScratchTest

BODY = """\
__global__ void k(int *p) { p[threadIdx.x] = 1; }
int main() { int *d; cudaMalloc(&d, N * 4); k<<<1, 64>>>(d); }
"""
PROMOTED = "__global__ void %s(float *p) { p[threadIdx.x] = p[threadIdx.x] * 0.5; }\n"


class NewHeaderTest(ScratchTest):
    def check(self, start, files, new, *flags):
        """The program is clean until the header `new` appears."""
        for name, text in {**files, "p/a.cu": start + BODY, "p/.git/HEAD": ""}.items():
            self.write(name, text)
        time.sleep(0.05)
        self.assertEqual(self.findings(*flags, "p/a.cu"), [])
        self.write(new, "#define N 32\n")
        self.assertEqual([each.rule for each in self.findings(*flags, "p/a.cu")], ["out-of-bounds"])

    LIBRARY = {
        "old/top.h": "#pragma once\n#include <lib/size.h>\n",
        "old/lib/size.h": "#define N 64\n",
        "new/lib/other.h": "",
    }

    def test_in_an_earlier_library(self):
        self.check(
            "#include <top.h>\n",
            self.LIBRARY,
            "new/lib/size.h",
            "-isystem",
            "new",
            "-isystem",
            "old",
        )

    def test_that_a_library_takes_from_the_project(self):
        self.check(
            "#include <top.h>\n", self.LIBRARY, "p/inc/lib/size.h", "-Ip/inc", "-isystem", "old"
        )

    def test_that_a_macro_tests_for(self):
        self.check(
            '#define HAS(x) __has_include(x)\n#if HAS("n.h")\n#define N 32\n#else\n#define N 64\n#endif\n',
            {},
            "p/n.h",
        )

    def test_that_a_macro_names(self):
        start = "#define QUOTE(x) #x\n#include QUOTE(n.h)\n"
        self.check(start, {"p/inc/n.h": "#define N 64\n"}, "p/n.h", "-Ip/inc")

    def test_that_include_next_finds(self):
        files = {"p/1/n.h": "#include_next <n.h>\n", "p/2/other.h": "", "p/3/n.h": "#define N 64\n"}
        self.check("#include <n.h>\n", files, "p/2/n.h", "-Ip/1", "-Ip/2", "-Ip/3")


class NeighbourTest(ScratchTest):
    def test_fixes_stay_in_the_repository(self):
        self.write("mine/.git/HEAD", "")
        self.write("theirs/.git/HEAD", "")
        self.write("mine/module/.git", "gitdir: elsewhere\n")
        own = self.write("mine/a.cu", '#include "k.cuh"\n' + PROMOTED % "own")
        others = (
            self.write("theirs/k.cuh", PROMOTED % "k"),
            self.write("mine/module/b.cu", PROMOTED % "k"),
        )
        self.cudalint("--enable=double-promotion", "--fix", "-I../theirs", ".", cwd=own.parent)
        self.assertIn("0.5f", own.read_text())
        self.assertEqual([path.read_text() for path in others], [PROMOTED % "k"] * 2)

    def test_a_fix_keeps_hard_links(self):
        path = self.write("a.cu", PROMOTED % "k")
        os.link(path, self.folder / "twin")
        self.cudalint("--enable=double-promotion", "--fix", "a.cu")
        self.assertIn("0.5f", (self.folder / "twin").read_text())

    def test_a_link_to_a_folder_is_named_as_left_out(self):
        self.write("shared/a.cu", FAULTY)
        self.write("p/ok.cu", "__global__ void nothing() {}\n")
        (self.folder / "p/kernels").symlink_to("../shared")
        self.assertIn("kernels/a.cu", self.cudalint(".", cwd=self.folder / "p").stderr)

    def test_clang_prints_none_of_the_source(self):
        self.write(
            "a.cu", '#define X "\033[2J"\n#pragma clang __debug macro X\n__global__ void k() {}\n'
        )
        self.assertNotIn("\033", self.cudalint("--no-cache", "a.cu").stderr)
