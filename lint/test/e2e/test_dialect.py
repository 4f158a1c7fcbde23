"""What a project's build accepts, though clang or the newest toolkit alone does not."""

import unittest

from harness import ScratchTest, has_toolkit

RACE = "__global__ void race(int *p) { p[0] = blockIdx.x; }\n"


class DialectTest(ScratchTest):
    def assert_whole(self, text, name="a.cu"):
        self.write(name, text)
        self.assertNotRegex(self.cudalint("--dump-ir", name).stdout, "gap at|damaged|opaque")

    @unittest.skipUnless(has_toolkit(), "needs the toolkit")
    def test_what_cuda_13_dropped(self):
        clock = "#include <driver_functions.h>\n#include <cuda_runtime.h>\nint f(struct cudaDeviceProp p) { return p.clockRate; }\n"
        context = "#include <cuda.h>\nvoid f(CUcontext *c, CUdevice d) { cuCtxCreate(c, 0, d); }\n"
        for name in "a.c", "a.cpp", "a.cu":
            self.assert_whole(clock, name)
            self.assert_whole(context, name)
        self.assert_whole(
            "#include <thrust/functional.h>\nstruct F : thrust::unary_function<int, int> { int n; };\n"
            "__global__ void k(F f, int *p) { p[threadIdx.x] = f.n; }\n"
        )

    def test_a_choice_that_the_header_turns_into_zero_or_one(self):
        switch = "#ifdef {0}\n#undef {0}\n#define {0} 1\n#else\n#define {0} 0\n#endif\n"
        choice = "#if SINGLE + DOUBLE != 1\n#error choose one\n#endif\n"
        self.assert_whole(switch.format("SINGLE") + switch.format("DOUBLE") + choice + RACE)

    def test_a_header_that_wraps_its_namesake(self):
        self.write(".git/HEAD", "")
        self.write("glue/torch/types.h", "#pragma once\n#include <torch/types.h>\n")
        self.write("sizes.h", "#include <torch/types.h>\ninline long rows(torch::Tensor t) { return t.size(0); }\n")
        self.write("a.cu", '#include "glue/torch/types.h"\n#include "sizes.h"\n' + RACE)
        self.assertEqual([finding.rule for finding in self.findings("a.cu")], ["cross-block-race"])

    def test_a_concept_asks_for_the_newer_standard(self):
        halve = "#include <concepts>\ntemplate <std::integral T> __device__ T halve(T n) { return n / 2; }\n"
        self.assert_whole(halve + "__global__ void k(int *p) { p[threadIdx.x] = halve(4); }\n")

    def test_msvcs_breakpoint(self):
        self.assert_whole(RACE + "void run(int *p) { if (!p) __debugbreak(); race<<<1, 1>>>(p); }\n")

    def test_a_constructor_that_the_includer_never_calls_still_sets_members(self):
        self.write(
            "sorter.cuh",
            "__global__ void clear(int *keys) { keys[threadIdx.x] = 0; }\n"
            "class Sorter {\n int *keys;\npublic:\n Sorter(int n) { cudaMalloc(&keys, n * sizeof(int)); }\n"
            " void reset() { clear<<<1, 32>>>(keys); }\n};\n",
        )
        self.write("a.cu", '#include "sorter.cuh"\nint main() {}\n')
        self.assertEqual(self.findings("a.cu", "sorter.cuh"), [])

    def test_the_host_gets_its_own_side_of_another_files_function(self):
        self.write(
            "queue.cu",
            "__host__ __device__ int length(const int *count) {\n#ifdef __CUDA_ARCH__\n return *count;\n#else\n"
            " int copy;\n cudaMemcpy(&copy, count, 4, cudaMemcpyDeviceToHost);\n return copy;\n#endif\n}\n",
        )
        self.write(
            "main.cu",
            "__host__ __device__ int length(const int *count);\n"
            "int main() { int *d; cudaMalloc(&d, 4); cudaMemset(d, 0, 4); return length(d); }\n",
        )
        self.assertEqual(self.findings("main.cu", "queue.cu"), [])

    def test_the_projects_header_before_the_systems(self):
        self.write(".git/HEAD", "")
        self.write("include/error.h", "#define FILL 1\n")
        self.assert_whole(
            "#include <error.h>\n__global__ void k(int *p) { p[threadIdx.x] = FILL; }\n", "src/a.cu"
        )

    def test_half_operators_that_the_build_gives_back(self):
        self.write(
            "setup.py",
            "from torch.utils import cpp_extension\ncpp_extension.CUDAExtension\n"
            "cpp_extension.COMMON_NVCC_FLAGS.remove('-D__CUDA_NO_HALF_OPERATORS__')\n",
        )
        self.assert_whole("#ifdef __CUDA_NO_HALF_OPERATORS__\n#error removed\n#endif\n" + RACE)

    def test_half_operators_in_a_library_that_cmake_builds(self):
        self.write(
            "setup.py", "from torch.utils import cpp_extension\ncpp_extension.CUDAExtension\n"
        )
        self.write("core/CMakeLists.txt", "add_library(core a.cu)\n")
        self.assert_whole("#ifdef __CUDA_NO_HALF_OPERATORS__\n#error\n#endif\n" + RACE, "core/a.cu")


class DamageTest(ScratchTest):
    def test_the_message_points_at_the_error(self):
        self.write("types.h", "\nstruct Cell { Missing part; };\n")
        self.write(
            "a.cu", '#include "types.h"\n__global__ void k(Cell *p) { p[threadIdx.x].part = 1; }\n'
        )
        (finding,) = self.findings("a.cu")
        self.assertIn("'Missing', at types.h:2", finding.message)

    def test_an_empty_submodule_is_named(self):
        self.write(".git/HEAD", "")
        self.write(".gitmodules", '[submodule "tiles"]\n\tpath = third_party/tiles\n')
        self.write(
            "a.cu", "#include <tiles/tile.h>\n__global__ void k(int *p) { p[0] = tiles::size; }\n"
        )
        self.assertRegex(
            self.cudalint("a.cu").stdout, "git submodule update --init.*third_party/tiles"
        )
