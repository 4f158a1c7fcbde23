"""A fault that hinges on a value is caught in every spelling, and its fix is clean."""

import itertools
from typing import NamedTuple

from harness import ScratchTest


class Family(NamedTuple):
    rule: str
    kernel: str  # {0} is the fault or the fix, and the other fields are spellings
    fault: str
    fix: str
    spellings: tuple
    launch: str = "kernel<<<n, 128>>>(out, table, n);"


PARAMETERS = "(float *out, const int *table, int n)"
FAMILIES = {
    "swept row": Family(
        "in-block-race",
        "float *row = {1}; if ({2}) out[-1 - (int)blockIdx.x] = {3}; {0}"
        " for (int c = threadIdx.x; c < n; c += {4}) row[c] *= 2;",
        "",
        "__syncthreads();",
        (
            ["out + blockIdx.x * n", "&out[(size_t)n * blockIdx.x]"],
            ["threadIdx.x == 0", "!threadIdx.x", "threadIdx.x == blockDim.x - 1"],
            ["row[table[blockIdx.x]]", "*(row + __ldg(table + blockIdx.x))"],
            ["128", "blockDim.x"],
        ),
    ),
    "marker": Family(
        "out-of-bounds",
        "{1} k = table[blockIdx.x * 128 + threadIdx.x]; if ({2}{0}) return; {3};",
        " && table[0] > 0",
        "",
        (
            ["int", "long long", "const auto"],
            ["k == -1", "k < 0", "-1 == k", "!(k >= 0)"],
            ["atomicAdd(out + k, 1.0f)", "out[k] = 1"],
        ),
    ),
    "skipped barrier": Family(
        "in-block-race",
        "__shared__ int tile[128]; int sum = 0; for (int pass = 0; pass < n; pass++) {{"
        " tile[threadIdx.x] = table[pass * 128 + threadIdx.x]; __syncthreads();"
        " sum += tile[{1}]; if ({2}) {{ {0} continue; }} sum++; __syncthreads(); }}"
        " out[blockIdx.x * 128 + threadIdx.x] = sum;",
        "",
        "__syncthreads();",
        (["127 - threadIdx.x", "threadIdx.x ^ 64"], ["tile[0] < 0", "table[pass] == 3", "pass & 1"]),
    ),
    "vote": Family(
        "in-block-race",
        "__shared__ int cells[128]; for (int i = threadIdx.x; {1}; i += 128) {{"
        " cells[threadIdx.x] = i; {0} int next = cells[{2}]; __syncwarp();"
        " if (i < 1000) out[i] = next; }}",
        "",
        "__syncwarp();",
        (
            ["__any_sync(~0u, i < 1000)", "!__all_sync(0xffffffff, i >= 1000)"],
            ["threadIdx.x ^ 1", "threadIdx.x / 32 * 32"],
        ),
        "kernel<<<1, 128>>>(out, table, n);",
    ),
    "unset index": Family(
        "uninitialized-read",
        "{1} slot{0}; {2} slot = threadIdx.x; atomicAdd({3}, 1.0f);",
        "",
        " = 0",
        (
            ["int", "unsigned"],
            ["if (threadIdx.x < 64)", "if (n > 32)", "for (int k = 32; k < n; k++)"],
            ["out + slot", "&out[2 * slot + 1]"],
        ),
    ),
    "unset store": Family(
        "uninitialized-read",
        "{1} value{0}; {2} value = table[threadIdx.x]; int i = blockIdx.x * 128 + threadIdx.x; {3};",
        "",
        " = 0",
        (
            ["float", "int"],
            ["if (threadIdx.x % 2)", "if (n > 32)", "if (table[0] == 1)"],
            ["out[i] = value", "atomicAdd(out, 2 * sqrtf(value))", "if (value > 0) out[i] = 1"],
        ),
    ),
    "absent lane": Family(
        "uninitialized-read",
        "const int LANES = {0}; int t = threadIdx.x; unsigned mask = {1};"
        " if (t >= LANES) return; float v = table[t];"
        " for (int d = 16; d; {2}) v = {3}(v, __shfl_{4}_sync(mask, v, d)); if (!t) *out = v;",
        "24",
        "32",
        (
            ["__ballot_sync(~0u, t < LANES)", "~0u >> (32 - LANES)"],
            ["d /= 2", "d >>= 1"],
            ["fmaxf", "min"],
            ["down", "xor"],
        ),
        "kernel<<<1, 32>>>(out, table, n);",
    ),
    "reduction's result": Family(
        "uninitialized-read",
        "using Reduce = cub::{1}; __shared__ Reduce::TempStorage room[4];"
        " float all = Reduce(room[{2}]).{3}; if ({0}) {4};",
        "true",
        "threadIdx.x == 0",
        (
            ["BlockReduce<float, 32>", "WarpReduce<float>"],
            ["0", "threadIdx.x / 32"],
            ["Sum((float)table[threadIdx.x])", "Reduce(1.0f, [](float a, float b) { return a * b; })"],
            ["atomicAdd(out, all)", "out[blockIdx.x * 32 + threadIdx.x] = 1 / all"],
        ),
        "kernel<<<n, 32>>>(out, table, n);",
    ),
    "precision": Family(
        "precision-loss",
        "double *a = (double *)out + blockIdx.x * 128 + threadIdx.x; {1} {2}{0}({3}){4};",
        "f",
        "",
        (["*a =", "*a +="], ["exp", "2 * sqrt"], ["*a", "*a - 1"], ["", " + *a"]),
    ),
}


class ValueSpellingsTest(ScratchTest):
    maxDiff = None

    def lines_reported(self, family, part):
        programs = [
            f"namespace p{number} {{ __global__ void kernel{PARAMETERS}"
            f" {{ {family.kernel.format(part, *chosen)} }}"
            f" void run{PARAMETERS} {{ {family.launch} }} }}"
            for number, chosen in enumerate(itertools.product(*family.spellings))
        ]
        header = "#include <cub/cub.cuh>" if "cub::" in family.kernel else ""
        self.write("a.cu", "\n".join([header, *programs]) + "\n")
        return programs, {(each.line - 1, each.rule) for each in self.findings("a.cu")}

    def test_each_spelling_of_a_fault_is_caught(self):
        for name, family in FAMILIES.items():
            with self.subTest(name):
                programs, found = self.lines_reported(family, family.fault)
                missed = [p for i, p in enumerate(programs, 1) if (i, family.rule) not in found]
                self.assertEqual(missed, [])

    def test_each_spelling_of_a_fix_is_clean(self):
        for name, family in FAMILIES.items():
            with self.subTest(name):
                self.assertEqual(self.lines_reported(family, family.fix)[1], set())
