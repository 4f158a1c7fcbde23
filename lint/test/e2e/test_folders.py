"""Which files a run takes, what it sees them through, and how it links them."""

import json
import subprocess

from harness import CLEAN, FAULTY, ScratchTest

# It parses only after its includer has defined `real`.
RACY_FRAGMENT = "__global__ void add(real *sum) { sum[threadIdx.x] += 1; }\n"
INCLUDER = """\
typedef float real;
#include "%s"
void run(real *sum) { add<<<4, 32>>>(sum); }
"""
WRAPPER = """\
__global__ void fill(float *out) { out[threadIdx.x] = 1.0f; }
extern "C" void fill_on_device(float *out) { fill<<<1, 32>>>(out); }
"""
HOST_WRAPPER = 'extern "C" void fill_on_device(float *out) { out[0] = 1.0f; }\n'
CALLER = """\
#include <stdlib.h>
extern "C" void fill_on_device(float *out);
int main() { fill_on_device((float *)malloc(128)); }
"""

# A file that holds it is an error once it is parsed.
REFUSED = "int deep = " + "(" * 300 + "0" + ")" * 300 + ";\n"


class FolderTest(ScratchTest):
    def places(self, *arguments, **options):
        return [(f.path, f.line, f.rule) for f in self.findings(*arguments, **options)]

    def paths(self, *arguments, **options):
        return [finding.path for finding in self.findings(*arguments, **options)]


class WalkTest(FolderTest):
    def test_order_is_stable(self):
        names = ["a.cu", "b/a.cu", "b/z.CU", "c.cpp", "d.cuh", "e.h"]
        for name in names:
            self.write(name, FAULTY)
        self.assertEqual(self.paths("-j1", "."), names)
        self.assertEqual(self.paths("-j4", *reversed(names), "b", "a.cu"), names)

    def test_gitignore_agrees_with_git(self):
        self.write(".gitignore", "build*/\n/top.cu\n*_gen.cu\n!keep_gen.cu\nsrc/**/old\n# a.cu\n")
        self.write("src/.gitignore", "\ufeff!b_gen.cu\r\nx[0-9].cu \r\n")
        for name in (
            "a.cu top.cu a_gen.cu keep_gen.cu build/a.cu build.cu local.cu src/top.cu src/b_gen.cu "
            "src/c_gen.cu src/x1.cu src/xa.cu src/old/a.cu src/p/q/old/a.cu src/builder/keep_gen.cu"
        ).split():
            self.write(name, FAULTY)
        subprocess.run(["git", "init", "-q"], cwd=self.folder, check=True)
        self.write(".git/info/exclude", "local.cu\n")
        listing = ["git", "ls-files", "--others", "--exclude-standard", "*.cu"]
        kept = subprocess.check_output(listing, cwd=self.folder, text=True).split()
        self.assertEqual(len(kept), 6)
        self.assertEqual(self.paths("."), kept)
        self.assertEqual(self.paths("src"), [name for name in kept if name.startswith("src/")])
        self.assertEqual(self.paths("build", "top.cu"), ["build/a.cu", "top.cu"])

    def test_ignored_sources_are_counted(self):
        self.write(".gitignore", "matmul\n")
        self.write("a.cu", CLEAN)
        for name in "matmul/k.cu", "matmul/deep/k.cuh", "matmul/tool.cpp":
            self.write(name, FAULTY)
        closing_line = self.cudalint(".").stderr
        self.assertIn("Left out 3 ignored CUDA files, such as matmul/deep/k.cuh.", closing_line)
        self.write(".cudalint.yaml", "exclude: [matmul]\n")
        self.assertNotIn("Left out", self.cudalint(".").stderr)

    def test_links_neither_loop_nor_double(self):
        self.write("real/b.cu", FAULTY)
        (self.folder / "a.cu").symlink_to("real/b.cu")
        (self.folder / "real/loop").symlink_to("..")
        (self.folder / "broken.cu").symlink_to("gone")
        self.assertEqual(self.paths("."), ["real/b.cu"])

    def test_each_folder_has_its_own_settings(self):
        for name in ("a.cu", "quiet/a.cu", "vendor/a.cu"):
            self.write(name, FAULTY)
        self.write(".cudalint.yaml", "exclude: [vendor]\n")
        self.write("quiet/.cudalint.yaml", "rules: {disable: [host-pointer]}\n")
        self.assertEqual(self.paths("."), ["a.cu"])
        self.assertEqual(self.paths("vendor/a.cu"), ["vendor/a.cu"])
        self.assertEqual(self.paths("--skip-unrelated", "vendor/a.cu"), [])

    def test_a_database_alone_names_the_files(self):
        self.write("a.cu", f"#ifdef ON\n{FAULTY}#endif\n")
        self.write("b.cu", FAULTY)
        entry = {"directory": str(self.folder), "file": "a.cu", "command": "nvcc -DON -c a.cu"}
        self.write("out/compile_commands.json", json.dumps([entry]))
        self.assertEqual(self.paths("-p", "out"), ["a.cu"])

    def test_system_headers_are_not_reported(self):
        self.write("library/faulty.h", FAULTY)
        self.write("src/a.cu", "#include <faulty.h>\n")
        self.assertEqual(self.paths("-I", "library", "src"), ["library/faulty.h"])
        self.assertEqual(self.paths("-isystem", "library", "src"), [])

    def test_one_incomplete_analysis_for_a_file(self):
        kernels = "".join(f"__global__ void k{i}(Absent a) {{ a.f(); }}\n" for i in range(9))
        self.write("a.cu", "#include <absent.h>\n" + kernels)
        (finding,) = self.findings("a.cu")
        self.assertEqual(finding.rule, "incomplete-analysis")
        self.assertIn("absent.h", finding.message)


class IncluderTest(FolderTest):
    def test_seen_through_the_includer(self):
        for index, (name, spelled) in enumerate(
            [
                ("src/add.cu", "add.cu"),
                ("src/parts/add.cu", "parts/add.cu"),
                ("src/add.cuh", "add.cuh"),
                ("include/add.h", "../include/add.h"),
            ]
        ):
            with self.subTest(name):
                root = self.write(f"{index}/{name}", RACY_FRAGMENT).parents[name.count("/")]
                self.write(f"{index}/src/one.cu", INCLUDER % spelled)
                self.write(f"{index}/src/two.cu", INCLUDER % spelled)
                expected = [(name, 1, "cross-block-race")]
                self.assertEqual(self.places(".", cwd=root), expected)
                self.assertEqual(self.places(name, cwd=root), expected)

    def test_the_fault_may_lie_with_a_later_includer(self):
        self.write("add.cuh", RACY_FRAGMENT)
        self.write("one.cu", (INCLUDER % "add.cuh").replace("<<<4", "<<<1"))
        self.assertEqual(self.paths("add.cuh"), [])
        self.write("two.cu", INCLUDER % "add.cuh")
        self.assertEqual(self.paths("add.cuh"), ["add.cuh"])

    def test_an_includer_that_is_refused(self):
        self.write("part.cuh", FAULTY)
        self.write("main.cu", '#include "part.cuh"\nint x = ' + "(" * 999 + "1" + ")" * 999 + ";")
        run = self.cudalint("--format=concise", ".")
        self.assertEqual(run.returncode, 2)
        self.assertRegex(run.stdout, r"^part.cuh:5:.*\[host-pointer\]")

    def test_the_includers_own_faults_are_left_out(self):
        self.write("add.cuh", RACY_FRAGMENT)
        self.write("main.cu", INCLUDER % "add.cuh" + FAULTY)
        self.assertEqual(self.paths("add.cuh"), ["add.cuh"])
        self.assertEqual(self.paths("main.cu"), ["add.cuh", "main.cu"])

    def test_a_program_that_a_test_includes_keeps_its_main(self):
        self.write("train.cu", FAULTY.replace("int main", "#ifndef TESTING\nint main") + "#endif\n")
        self.write("test.cu", '#define TESTING\n#include "train.cu"\nint main() {}\n')
        self.assertEqual(self.paths("."), ["train.cu"])
        self.assertEqual(self.paths("train.cu"), ["train.cu"])

    def test_a_file_that_is_not_really_included_is_checked_alone(self):
        self.write("part.cu", FAULTY.replace("main", "start"))
        self.write("main.cu", '#include <stdio.h>\n#ifndef EOF\n#include "part.cu"\n#endif\n')
        self.assertEqual(self.paths("."), ["part.cu"])

    def test_files_that_include_each_other(self):
        self.write("a.cuh", '#pragma once\n#include "b.cuh"\n')
        self.write("b.cuh", '#pragma once\n#include "a.cuh"\n' + FAULTY)
        self.assertEqual(self.paths("."), ["b.cuh"])

    def test_shared_kernels_count_once(self):
        self.write("add.cuh", "__global__ void add(real *sum) { atomicAdd(sum, 1); }\n")
        self.write("one.cu", INCLUDER % "add.cuh")
        self.write("two.cu", INCLUDER % "add.cuh")
        self.assertIn("Checked 3 files, 1 kernel and 2 launches", self.cudalint(".").stderr)


class LinkTest(FolderTest):
    def test_a_caller_that_never_mentions_cuda(self):
        self.write("device.cu", WRAPPER)
        self.write("main.cpp", CALLER)
        self.assertEqual(self.places("."), [("main.cpp", 3, "host-pointer")])
        self.assertEqual(self.places("main.cpp", "device.cu"), [("main.cpp", 3, "host-pointer")])

    def test_through_several_host_files(self):
        self.write("device.cu", WRAPPER)
        self.write("middle.c", "void fill_on_device(float *);\nvoid step(float *p) { fill_on_device(p); }\n")
        self.write("memory.c", "#include <stdlib.h>\nfloat *grab(void) { return malloc(128); }\n")
        self.write("main.c", "void step(float *);\nfloat *grab(void);\nint main(void) { step(grab()); }\n")
        self.assertEqual([rule for *_, rule in self.places(".")], ["host-pointer"])

    def test_unrelated_host_files_are_not_parsed(self):
        self.write("a.cu", CLEAN)
        self.write("tool.cpp", REFUSED + "// cudaMalloc, fill\nint main() { return 0; }\n")
        self.assertEqual(self.places("."), [])
        self.assertIn("Checked 1 file,", self.cudalint(".").stderr)

    def test_a_static_method_ties_only_files_that_see_its_class(self):
        self.write("gpu.cu", "struct Gpu { static void convert() { cudaFree(0); } };\n")
        self.write("other.cpp", REFUSED + "void convert();\nvoid run() { convert(); }\n")
        self.write("pool.h", "struct Pool { static void drain(float *); };\n")
        self.write("pool.cu", '#include "pool.h"\nvoid Pool::drain(float *p) { cudaFree(p); }\n')
        self.write("user.cpp", '#include "pool.h"\nvoid run() { Pool::drain(new float); }\n')
        self.assertEqual([path for path, *_ in self.places(".")], ["user.cpp"])

    def test_the_nearest_definition_counts(self):
        for name, wrapper in (("gpu", WRAPPER), ("cpu", HOST_WRAPPER)):
            self.write(f"{name}/main.cpp", CALLER)
            self.write(f"{name}/src/fill.cu", wrapper)
        self.assertEqual(self.paths("."), ["gpu/main.cpp"])

    def test_rival_definitions_count_for_nothing(self):
        self.write("main.cpp", CALLER)
        self.write("a.cu", WRAPPER)
        self.write("b.cu", HOST_WRAPPER)
        self.assertEqual(self.paths("."), [])

    def test_another_program_is_not_entered(self):
        self.write("main.cpp", CALLER)
        self.write("other.cu", WRAPPER + "int main() { return 0; }\n")
        self.assertEqual(self.paths("."), [])

    def test_a_suppression_that_needs_another_file_is_not_dead(self):
        self.write("device.cu", WRAPPER)
        self.write("main.cu", CALLER.rstrip() + " // cudalint: ignore[host-pointer] HMM\n")
        self.assertEqual(self.places("main.cu"), [])
        self.assertEqual(self.places("."), [])
        self.write("device.cu", HOST_WRAPPER)
        self.assertEqual(self.places("."), [("main.cu", 3, "unused-suppression")])
