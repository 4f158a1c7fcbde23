"""A named file brings in only so many others, and then gets fewer findings, never others."""

from harness import ScratchTest
from lsp_client import Client

FILL = "__global__ void fill(float *p) { p[blockIdx.x * blockDim.x + threadIdx.x] = 1.0f; }\n"
HEAVY = '#include "heavy.h"\n'


class BudgetTest(ScratchTest):
    def setUp(self):
        super().setUp()
        self.write(".git/HEAD", "")
        self.write("heavy.h", ("//" + "x" * 1021 + "\n") * 1000)

    def test_a_callee_past_the_budget_is_named_and_the_setting_brings_it_in(self):
        self.write("k.cu", HEAVY + FILL + "void run(float *d) { fill<<<4, 256>>>(d); }\n")
        self.write(
            "main.cu",
            "void run(float *);\nint main() { float *d; cudaMalloc(&d, 4000); run(d); }\n",
        )
        self.assertEqual(len(self.findings(".")), 1)
        for _ in "cold", "warm":
            self.assertEqual(self.findings("main.cu"), [])
            self.assertIn("Left out 1 related file, k.cu", self.cudalint("main.cu").stderr)
        self.write(".cudalint.yaml", "budget: 2\n")
        self.assertEqual(len(self.findings("main.cu")), 1)

    def test_what_an_unread_file_may_change_is_not_known(self):
        self.write(
            "k.cu",
            FILL
            + "float *data;\nvoid start() { cudaMalloc(&data, 16); }\nvoid run() { fill<<<4, 256>>>(data); }\n",
        )
        self.assertEqual(len(self.findings("k.cu")), 1)
        self.write(
            "grow.cu", HEAVY + "extern float *data;\nvoid grow() { cudaMalloc(&data, 4096); }\n"
        )
        self.assertLessEqual(set(self.findings("k.cu")), set(self.findings(".")))

    def test_a_member_that_no_unread_file_names_stays_known(self):
        self.write("g.h", "struct Grid { float *cells; int age; Grid(); void clear(); };\n")
        self.write(
            "k.cu",
            f'#include "g.h"\n{FILL}Grid::Grid() {{ cudaMalloc(&cells, 16); }}\n'
            "void Grid::clear() { fill<<<4, 256>>>(cells); }\n",
        )
        user = '#include "g.h"\n' + HEAVY * 2 + "void touch(Grid &g) { g.%s; }\n"
        self.write("heavy.h", ("//" + "x" * 1021 + "\n") * 3000)
        self.write("user.cu", user % "age = 1")
        self.assertEqual(len(self.findings("k.cu")), 1)
        self.write("user.cu", user % "cells += 1")
        self.assertEqual(self.findings("k.cu"), [])
        self.assertIn("Left out 1 related file, user.cu", self.cudalint("k.cu").stderr)

    UNCHECKED = FILL + "void run(float *d, int n) { fill<<<(n + 255) / 256, 256>>>(d); }\n"
    CALLER = "void run(float *, int);\nvoid go(float *d) { run(d, 512); }\n"

    def test_a_heavy_caller_is_read_to_rule_a_finding_out(self):
        self.write("k.cu", self.UNCHECKED)
        self.assertEqual(len(self.findings("k.cu")), 1)
        self.write("main.cu", HEAVY + self.CALLER)
        self.assertEqual(self.findings("k.cu"), [])
        self.assertNotIn("Left out", self.cudalint("k.cu").stderr)

    def test_a_caller_that_cannot_be_read_leaves_no_false_finding(self):
        self.write("k.cu", self.UNCHECKED)
        self.write("main.cu", '#include "main.cu"\n' + self.CALLER)
        self.assertEqual(self.findings("k.cu"), [])
        self.assertIn("Left out 1 related file, main.cu", self.cudalint("k.cu").stderr)

    def test_gpu_code_is_read_before_plain_code(self):
        self.write("heavy.h", ("//" + "x" * 1021 + "\n") * 300)
        self.write("a_log.cpp", HEAVY + "void trace() {}\n")
        self.write("k.cu", HEAVY + FILL + "void run(float *d) { fill<<<4, 256>>>(d); }\n")
        self.write(
            "main.cu",
            "void run(float *), trace();\n"
            "int main() { trace(); float *d; cudaMalloc(&d, 4000); run(d); }\n",
        )
        self.assertEqual(len(self.findings("main.cu")), 1)
        self.assertIn("Left out 1 related file, a_log.cpp", self.cudalint("main.cu").stderr)

    def test_the_editor_shows_the_files_own_findings_first(self):
        self.write("heavy.h", ("//" + "x" * 1021 + "\n") * 300)
        racy = "__global__ void last(int *p) { p[0] = blockIdx.x; }\nvoid f(int *p) { last<<<2, 1>>>(p); }\n"
        path = self.write("k.cu", FILL + "void run(float *d) { fill<<<4, 256>>>(d); }\n" + racy)
        self.write(
            "main.cu",
            HEAVY + "void run(float *);\nint main() { float *d; cudaMalloc(&d, 4000); run(d); }\n",
        )
        client = Client(self.folder)
        self.addCleanup(client.close)
        client.open(path, path.read_text())
        self.assertEqual([len(client.diagnostics(path)) for _ in range(2)], [1, 2])
        client.change(path, path.read_text() + "\n")
        self.assertEqual(len(client.diagnostics(path)), 2)

    def test_the_includers_that_name_other_kernels_come_first(self):
        self.write(
            "k.cuh",
            "template <int N> __global__ void k(int *p) { atomicAdd(p, N); }\n"
            "template <int N> __global__ void rare(int *p) { __shared__ int s[8]; s[N] = 1; *p = 0; }\n",
        )
        for i in range(30):
            call = "rare<8>" if i == 13 else f"k<{i}>"
            self.write(
                f"use{i:02}.cu", f'#include "k.cuh"\nvoid use{i}(int *p) {{ {call}<<<1, 1>>>(p); }}\n'
            )
        self.assertEqual([each.rule for each in self.findings("k.cuh")], ["out-of-bounds"])

    def test_a_part_of_a_unity_build_is_read_alone(self):
        self.write("a.cu", "#include <stdio.h>\n__global__ void a(int *p) { atomicAdd(p, 1); }\n")
        self.write("b.cu", '#include "b.cu"\n')
        self.write("all.cu", '#include "a.cu"\n#include "b.cu"\n')
        self.assertEqual(self.findings("a.cu"), [])
        self.assertNotIn("Left out", self.cudalint("a.cu").stderr)

    def test_a_header_is_checked_through_a_few_includers(self):
        self.write("k.cuh", "template <int N> __global__ void k(int *p) { atomicAdd(p, N); }\n")
        for i in range(10):
            self.write(
                f"use{i}.cu", f'#include "k.cuh"\nvoid use{i}(int *p) {{ k<{i}><<<1, 1>>>(p); }}\n'
            )
        self.assertIn("Left out 2 related files", self.cudalint("k.cuh").stderr)
        self.assertNotIn("Left out", self.cudalint(".").stderr)
