"""A named file brings in only so many others, and then gets fewer findings, never others."""

from harness import ScratchTest

FILL = "__global__ void fill(float *p) { p[blockIdx.x * blockDim.x + threadIdx.x] = 1.0f; }\n"
HEAVY = '#include "heavy.h"\n'


class BudgetTest(ScratchTest):
    def setUp(self):
        super().setUp()
        self.write(".git/HEAD", "")
        self.write("heavy.h", ("//" + "x" * 1021 + "\n") * 5000)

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

    def test_a_header_is_checked_through_a_few_includers(self):
        self.write("k.cuh", "template <int N> __global__ void k(int *p) { atomicAdd(p, N); }\n")
        for i in range(10):
            self.write(
                f"use{i}.cu", f'#include "k.cuh"\nvoid use{i}(int *p) {{ k<{i}><<<1, 1>>>(p); }}\n'
            )
        self.assertIn("Left out 2 related files", self.cudalint("k.cuh").stderr)
        self.assertNotIn("Left out", self.cudalint(".").stderr)
