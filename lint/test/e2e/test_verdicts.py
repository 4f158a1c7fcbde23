"""An access that rests on an approximation is not `proved`, and one that is passed by is counted."""

import json

from harness import ScratchTest

GUARDED = "__global__ void k(int *p, int n) { int i = threadIdx.x; if (i < n) p[i] = 1; }\n"
BUFFER = "int *d; cudaMalloc(&d, 32 * sizeof(int)); cudaMemset(d, 0, 32 * sizeof(int));"


def launched(kernel):
    return f"{kernel}\nvoid run(int *in, int n) {{ {BUFFER} k<<<1, 32>>>(d, in, n); }}"


def with_store(statement, before=""):
    return launched(f"{before} __global__ void k(int *p, int *in, int n) {{ {statement} }}")


class VerdictsTest(ScratchTest):
    def verdicts(self, source, question="bounds", *options):
        """The grounds of the accesses, leaving out those to the caller's `in`."""
        self.write("a.cu", source)
        run = self.cudalint("--format=json", "--coverage", *options, "a.cu")
        self.assertEqual(run.returncode, 0, run.stdout + run.stderr)
        return {
            access[question]["reason"] or access[question]["verdict"]
            for kernel in json.loads(run.stdout)["coverage"]["kernels"]
            for access in kernel["accesses"]
            if access["buffer"] != "in"
        }

    def test_a_plain_guard_is_proved_for_every_size(self):
        source = self.folded("i", "n * 4ull")
        self.assertEqual(self.verdicts(source) | self.verdicts(source, "races"), {"proved"})

    def folded(self, index, size):
        return (
            "__global__ void k(int *p, int n) {"
            f" int i = blockIdx.x * blockDim.x + threadIdx.x; if (i < n) p[{index}] = i; }}\n"
            f"void run(int n) {{ int *d; cudaMalloc(&d, {size});"
            " k<<<(n + 255) / 256, 256>>>(d, n); }"
        )

    def test_a_race_is_not_proved_absent_at_picked_sizes(self):
        source = self.folded("i & 65535", "65536 * 4")
        self.assertNotIn("proved", self.verdicts(source, "races", "--disable=cross-block-race"))

    def test_a_signed_remainder_may_be_negative(self):
        signed = with_store("atomicAdd(p + in[0] % 32, 1);")
        self.assertEqual(self.verdicts(signed), {"index-table"})
        unsigned = with_store("atomicAdd(p + (unsigned)in[0] % 32, 1);")
        self.assertEqual(self.verdicts(unsigned), {"proved"})

    def test_the_remainder_of_a_shifted_index_may_be_negative(self):
        source = (
            "__global__ void k(int *a, int n) {\n"
            "    int i = blockIdx.x * 32 + threadIdx.x;\n"
            "    if (i < n && n % 777 == 1) atomicAdd(a + (i - 777) % n, 1);\n"
            "}\n"
            "void run(int n) { int *a; cudaMalloc(&a, n * sizeof(int));"
            " if (n > 0) k<<<(n + 31) / 32, 32>>>(a, n); }\n"
        )
        self.assertEqual(self.verdicts(source), {"sampled-sizes"})

    def test_mul24_drops_bits(self):
        store = "if (n >= 0 && n < 16) atomicAdd(p + __mul24(n, 2), 1);"
        self.assertEqual(self.verdicts(with_store(store)), {"proved"})
        store = "if (n >= 0 && n < (1 << 24)) atomicAdd(p + (__mul24(n, 1) >> 19), 1);"
        self.assertNotIn("proved", self.verdicts(with_store(store)))

    def test_an_assertion_is_no_proof(self):
        source = with_store("assert(n >= 0 && n < 32); atomicAdd(p + n, 1);")
        self.assertEqual(self.verdicts(source), {"assertions"})

    def test_unseen_code_may_set_a_global(self):
        main = f"int n = 32; void load(); int main() {{ {BUFFER} load(); k<<<1, 64>>>(d, n); }}"
        self.assertEqual(self.verdicts(GUARDED + main), {"unseen-code"})

    def test_a_callback_may_change_a_size(self):
        main = (
            f"int main() {{ int n = 32, more[] = {{8, 8}}; {BUFFER}"
            " std::for_each(more, more + 2, [&](int x) { n += x; }); k<<<1, 64>>>(d, n); }"
        )
        self.assertNotIn("proved", self.verdicts("#include <algorithm>\n" + GUARDED + main))

    def test_the_middle_of_a_host_loop_is_not_proved(self):
        main = (
            f"int main() {{ {BUFFER}"
            " for (int step = 0; step < 99; step++) k<<<1, 64>>>(d, step == 50 ? 64 : 32); }"
        )
        self.assertEqual(self.verdicts(GUARDED + main), {"sampled-sizes"})

    def test_a_call_that_is_not_followed_is_unknown(self):
        source = with_store("put[n](p);", "__device__ void (*put[2])(int *);")
        self.assertIn("not-modelled", self.verdicts(source))

    def test_a_callable_of_a_library_is_unknown(self):
        source = with_store(
            "thrust::for_each(thrust::seq, in, in + n, [=](int x) { p[threadIdx.x] = x; });",
            "#include <thrust/for_each.h>\n#include <thrust/execution_policy.h>\n",
        )
        self.assertEqual(self.verdicts(source), {"not-modelled"})
