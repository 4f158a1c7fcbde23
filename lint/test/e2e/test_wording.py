"""A finding speaks in the user's names, and offers only a cure that fits its witness."""

import json

from harness import NO_TOOLKIT, ScratchTest

TORCH = "#include <torch/extension.h>\n#include <ATen/cuda/CUDAContext.h>\n"


class WordingTest(ScratchTest):
    def only(self, source, *options):
        self.write("a.cu", source)
        run = self.cudalint("--format=json", *options, "a.cu", env=NO_TOOLKIT)
        found = json.loads(run.stdout)["findings"]
        self.assertEqual(len(found), 1, run.stdout)
        return found[0]

    def race(self, body, shape="4, 64", options=()):
        return self.only(
            f"__global__ void k(float *a) {{\n{body}\n}}\n"
            f"int main() {{ float *a; cudaMalloc(&a, 1 << 16); cudaMemset(a, 0, 1 << 16);\n"
            f"k<<<{shape}>>>(a); float h; cudaMemcpy(&h, a, 4, cudaMemcpyDeviceToHost); }}\n",
            *options,
        )

    def test_a_sum_is_offered_an_atomic(self):
        self.assertIn("with an atomic", self.race("a[threadIdx.x / 2] += 1;", "1, 64")["help"])
        self.assertIn("with an atomic", self.race("a[threadIdx.x] += 1;")["help"])

    def test_a_transposed_index_is_not(self):
        finding = self.race("a[threadIdx.x % 4 * 4 + threadIdx.x / 4] += 1;", "1, 64")
        self.assertIn("check its strides", finding["help"])
        self.assertNotIn("atomic", finding["help"])

    def test_nor_is_an_atomic(self):
        finding = self.race("if (blockIdx.x + threadIdx.x == 0) a[0] = 0;\natomicAdd(a, 1.0f);")
        self.assertIn("does not protect the plain store", finding["help"])

    def test_a_read_in_a_helper_meets_the_next_iteration(self):
        finding = self.only(
            "__device__ float mirrored(float *s) { return s[63 - threadIdx.x]; }\n"
            "__global__ void k(float *a) {\n__shared__ float s[64];\n"
            "for (int i = 0; i < 100; i++) {\ns[threadIdx.x] = a[threadIdx.x] + i;\n"
            "__syncthreads();\na[threadIdx.x] = mirrored(s);\n} }\n"
            "void run(float *a) { k<<<1, 64>>>(a); }\n"
        )
        self.assertIn("between one iteration and the next", finding["help"])

    def test_the_address_of_a_pointer_is_a_stray_ampersand(self):
        finding = self.only(
            "__global__ void k(float *a) { a[0] = 1; }\n"
            "int main() { float *a; cudaMalloc(&a, 4); k<<<1, 1>>>((float *)&a); }\n"
        )
        self.assertIn("drop the `&`", finding["help"])

    def test_the_place_for_a_barrier_is_named(self):
        finding = self.race(
            "__shared__ float s[64];\nfor (int i = 0; i < 100; i++) {\n"
            "s[threadIdx.x] = a[threadIdx.x] + i;\n__syncthreads();\n"
            "a[threadIdx.x] = s[63 - threadIdx.x];\n}",
            "1, 64",
        )
        self.assertIn("read on line 6 and the next iteration's write on line 4", finding["help"])
        finding = self.race(
            "__shared__ float s[64];\ns[63 - threadIdx.x] = 0;\nfor (int i = 0; i < 100; i++) {\n"
            "s[threadIdx.x] = a[threadIdx.x] + i;\n__syncthreads();\n}",
            "1, 64",
        )
        self.assertIn("write on line 3 and the write on line 5", finding["help"])

    def test_a_wrong_mask_is_printed(self):
        finding = self.race("a[threadIdx.x] = __shfl_sync(0xffff, 1.0f, 0);", "1, 32")
        self.assertIn("lane 16, which is not in the mask 0x0000ffff", finding["witness"])

    def test_raw_pointers_in_thrust_are_one_finding_for_a_file(self):
        use = "void f%d(int n) { float *raw; cudaMalloc(&raw, n * sizeof(float));\n"
        use += "cudaMemset(raw, 0, n * sizeof(float));\n"
        use += "thrust::device_vector<float> v(raw, raw + n); }\n"
        finding = self.only("#include <thrust/device_vector.h>\n" + use % 1 + use % 2)
        self.assertIn("raw pointer `raw`", finding["message"])
        self.assertIn("thrust::device_pointer_cast", finding["help"])
        self.assertNotIn("cudaMemcpy", json.dumps(finding))

    def test_the_right_direction_is_named(self):
        finding = self.only(
            "int main() { float *a, *b; cudaMalloc(&a, 64); cudaMalloc(&b, 64);\n"
            "cudaMemset(b, 0, 64); cudaMemcpy(a, b, 64, cudaMemcpyHostToDevice); }\n"
        )
        self.assertIn("use cudaMemcpyDeviceToDevice", finding["help"])

    def test_a_device_guard_is_advised_on_a_parameter(self):
        finding = self.only(
            TORCH + "__global__ void k(float *a) { a[threadIdx.x] = 0; }\n"
            "void clear(int mode, const torch::Tensor &weights) {\n"
            "auto dense = weights.contiguous();\n"
            "k<<<1, 1, 0, at::cuda::getCurrentCUDAStream()>>>(dense.data_ptr<float>()); }\n"
            'PYBIND11_MODULE(ext, m) { m.def("clear", &clear); }\n'
        )
        self.assertIn("`clear` with `const at::cuda::CUDAGuard guard(weights.", finding["help"])

    def test_calls_have_the_names_that_the_user_wrote(self):
        finding = self.only(
            "#include <cuda.h>\n"
            "int main() { CUdeviceptr p; cuMemAlloc(&p, 64); cuMemFree(p); cuMemFree(p); }\n"
        )
        self.assertIn("from cuMemAlloc", json.dumps(finding))
        self.assertNotIn("_v2", json.dumps(finding))

    def test_the_count_of_arguments_is_no_size(self):
        finding = self.only(
            "#include <stdlib.h>\n"
            "__global__ void k(float *a) { a[blockIdx.x * blockDim.x + threadIdx.x] = 0; }\n"
            "int main(int argc, char **argv) { int n = argc > 1 ? atoi(argv[1]) : 1024;\n"
            "int m = argc > 2 ? atoi(argv[2]) : 256; float *a; cudaMalloc(&a, n * 4);\n"
            "k<<<(n + m - 1) / m, m>>>(a); }\n"
        )
        self.assertNotIn("argc", json.dumps(finding))

    def test_the_witness_stands_under_the_line_that_it_is_about(self):
        self.write(
            "k.cu",
            "__global__ void k(float *a) { a[threadIdx.x] = 0; }\n"
            "void run(float *a) { k<<<1, 64>>>(a); }\n",
        )
        self.write(
            "main.cu",
            "void run(float *);\nint main() { float *a; cudaMalloc(&a, 128);\nrun(a); }\n",
        )
        text = self.cudalint(".", env=NO_TOOLKIT).stdout
        self.assertRegex(text, r"3 \| run\(a\); }\n  \| \^+\nnote: .* at k.cu:1:31\n")
        self.assertRegex(text, r"1 \| __global__ .*\n  \| +\^+ block .* writes a\[32\]")

    def test_a_contract_with_several_roundings_is_given_by_an_example(self):
        self.write(
            "a.cu",
            "__global__ void k(float *a, int w) { a[blockIdx.x * w + threadIdx.x] = 0; }\n"
            "void run(float *a, int n) { k<<<n / 256, 256>>>(a, n / 4); }\n",
        )
        text = self.cudalint("--coverage", "a.cu", env=NO_TOOLKIT).stdout
        self.assertIn("at least 756 elements of `float` for n = 1000", text)

    def test_the_arms_of_a_dispatch_are_one_finding(self):
        finding = self.only(
            "#include <thrust/copy.h>\n#include <thrust/device_vector.h>\n"
            "void shift(int n, bool all) { thrust::device_vector<int> a(n);\n"
            "if (all) thrust::copy(a.begin(), a.end() - 1, a.begin() + 1);\n"
            "else thrust::copy(a.begin(), a.end() - 2, a.begin() + 1); }\n"
        )
        self.assertEqual([note["line"] for note in finding["notes"]], [5])

    def test_one_host_buffer_in_several_launches_is_one_finding(self):
        finding = self.only(
            "__global__ void k(float *a) { a[threadIdx.x] = 0; }\n"
            "int main() { float a[32];\nk<<<1, 32>>>(a);\nk<<<1, 16>>>(a); }\n"
        )
        self.assertEqual(finding["notes"][-1]["message"], "also here")

    def test_copies_that_lack_one_wait_are_one_finding(self):
        finding = self.only(
            "#include <cuda_pipeline.h>\n"
            "__global__ void k(float *out, const float *in) { __shared__ float a[64], b[64];\n"
            "__pipeline_memcpy_async(a + threadIdx.x, in + threadIdx.x, 4);\n"
            "__pipeline_memcpy_async(b + threadIdx.x, in + threadIdx.x, 4);\n"
            "__pipeline_commit(); __syncthreads();\n"
            "out[threadIdx.x] = a[63 - threadIdx.x] + b[threadIdx.x ^ 32]; }\n"
            "void run(float *out, const float *in) { k<<<1, 64>>>(out, in); }\n"
        )
        self.assertIn("`b`", finding["notes"][-1]["message"])

    def test_a_limit_on_one_size_is_given_as_a_number(self):
        finding = self.only(
            "__global__ void k(char *a, int n) { int i = blockIdx.y * 16 + threadIdx.x;\n"
            "if (i < n) a[i] = 0; }\n"
            "void run(char *a, int n) { k<<<dim3(1, (n + 15) / 16), 16>>>(a, n); }\n",
            "--enable=unchecked-size",
        )
        self.assertIn(f"check that `n < {65535 * 16 + 1}`", finding["help"])

    def test_a_buffer_has_the_kernels_name_and_not_only_a_helpers(self):
        finding = self.only(
            "struct Image { int width; float *data; };\n"
            "__device__ void store(float *address) { *address = 0; }\n"
            "__global__ void k(Image out) { store(out.data + threadIdx.x); }\n"
            "int main() { float *p; cudaMalloc(&p, 128); k<<<1, 64>>>(Image{32, p}); }\n"
        )
        self.assertIn("end of `out.data` (through `address`)", finding["message"])
        self.assertIn("writes out.data[32]", finding["witness"])
        self.assertIn("the kernel's `out.data` is the host's `p`", json.dumps(finding))

    def test_an_element_has_a_subscript_for_each_dimension(self):
        finding = self.race("__shared__ float s[4][8];\ns[2][5] += 1; a[0] = 0;", "1, 64")
        self.assertIn("s[2][5] (byte 84)", finding["witness"])

    def test_a_grid_that_is_rounded_down_shows_its_axis_and_division(self):
        finding = self.only(
            "__global__ void k(float *a, int n) { int i = blockIdx.y * 64 + threadIdx.x;\n"
            "if (i < n) a[i] = 0; }\n"
            "void run(float *a, int n) { dim3 grid(1, (n + 15) / 64);\nk<<<grid, 64>>>(a, n); }\n"
        )
        self.assertIn("along y", finding["witness"])
        self.assertIn("(n + 63) / 64", finding["help"])
        self.assertEqual([note["line"] for note in finding["notes"]], [2, 3])

    def test_an_upload_says_why_it_may_be_unfinished(self):
        finding = self.only(
            "__global__ void k(float *a) { a[threadIdx.x] += 1; }\n"
            "int main() { float h[32] = {}, *a; cudaMalloc(&a, 128); cudaStream_t s;\n"
            "cudaStreamCreateWithFlags(&s, cudaStreamNonBlocking);\n"
            "cudaMemcpy(a, h, 128, cudaMemcpyHostToDevice); k<<<1, 32, 0, s>>>(a);\n"
            "cudaDeviceSynchronize(); cudaMemcpy(h, a, 128, cudaMemcpyDeviceToHost); }\n"
        )
        self.assertRegex(finding["notes"][-1]["message"], "pageable .* non-blocking")

    def test_a_host_function_in_a_kernel_is_called_one(self):
        finding = self.only(
            "#include <stdlib.h>\n__global__ void k(float *a) { if (a[0] < 0) exit(1); }\n"
        )
        self.assertIn("'exit', which is a host function", finding["message"])

    def test_a_forgotten_axis_is_named(self):
        finding = self.race("float v = a[threadIdx.x];\na[threadIdx.x] = v * 2;", "1, dim3(64, 2)")
        self.assertIn("does not depend on threadIdx.y", finding["help"])

    def test_a_test_and_its_store_are_offered_one_atomic(self):
        finding = self.race("if (a[0] == 0) a[0] = threadIdx.x + 1;", "1, 64")
        self.assertIn("atomicCAS", finding["help"])

    def test_a_wide_access_shows_its_width_and_instance(self):
        finding = self.only(
            "template <class T> __global__ void k(T *a) { a[0] = 1; }\n"
            "int main() { float *a; cudaMalloc(&a, 4); k<<<1, 1>>>((double *)a); }\n"
        )
        self.assertIn("8 bytes wide", finding["witness"])
        self.assertIn("`a` is a `double *`", json.dumps(finding))

    def test_one_warning_on_one_line_is_one_finding(self):
        self.race("int i = threadIdx.x, j = i * 2;\nif (i == i && j == j) a[i] = 0;", "1, 64")

    def test_a_name_that_a_python_string_lacks_is_not_blamed_on_flags(self):
        self.write("a.py", 's = "__global__ void k(int *a) { a[cdiv(threadIdx.x, 2)] = 0; }"\n')
        self.assertIn("an imported one", self.cudalint("a.py", env=NO_TOOLKIT).stdout)
