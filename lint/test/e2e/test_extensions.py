"""What a Python extension's build says about its CUDA: setup.py, load_inline and PyTorch's headers."""

import re

from harness import ScratchTest

STORE = "__global__ void store(int *out) { out[0] = VALUE; }\n"
SETUP = """\
from torch.utils.cpp_extension import CUDAExtension
define_macros = [("SIZE", "3"), ('FLAG', None)]  # ("OLD", None)
if on_rocm:
    define_macros += [("SIZE_OF_WAVE", "64")]
else:
    define_macros += [("WITH_CUDA", None)]
setup(ext_modules=[CUDAExtension("ops", ["a.cu"], define_macros=define_macros,
    include_dirs=[os.path.join(here, "deep", "right")],
    extra_compile_args={"nvcc": ["-O3", "-DTILE=5", "-U__CUDA_NO_HALF2_OPERATORS__"]})])
open("ran", "w")
"""
KERNEL = """\
__global__ void fill(float *out) {
    out[blockIdx.x * blockDim.x + threadIdx.x] = 1;
}
void run() { float *d; cudaMalloc(&d, %s * sizeof(float)); fill<<<4, 256>>>(d); }
"""


class ExtensionTest(ScratchTest):
    def stored(self, *arguments, **options):
        dump = self.cudalint("--dump-ir", *arguments, **options).stdout
        self.assertNotIn("gap at", dump)
        return [int(number) for number in re.findall(r"^ +out\[\d x4\] = (\d+)$", dump, re.M)]


class SetupTest(ExtensionTest):
    def setUp(self):
        super().setUp()
        self.write("setup.py", SETUP)

    def test_macros(self):
        expected = {
            "SIZE": 3,
            "FLAG": 1,
            "WITH_CUDA": 1,
            "TILE": 5,
            "__CUDA_NO_HALF_OPERATORS__": 1,
        }
        expected |= {"OLD": 0, "SIZE_OF_WAVE": 0, "__CUDA_NO_HALF2_OPERATORS__": 0}
        lines = [
            f"#ifndef {m}\n#define {m} 0\n#endif\nout[{i}] = {m};\n" for i, m in enumerate(expected)
        ]
        self.write("csrc/a.cu", f"__global__ void k(int *out) {{\n{''.join(lines)}}}\n")
        self.assertEqual(self.stored("csrc/a.cu"), list(expected.values()))
        self.assertEqual(self.stored("-DSIZE=9", "csrc/a.cu")[0], 9)
        self.assertFalse((self.folder / "ran").exists())

    def test_include_folders_decide_among_equal_names(self):
        self.write("include/value.h", "#define VALUE 1\n")
        self.write("deep/right/value.h", "#define VALUE 2\n")
        self.write("a.cu", "#include <value.h>\n" + STORE)
        self.assertEqual(self.stored("a.cu"), [2])


class InstalledTest(ExtensionTest):
    def test_real_headers_serve_only_a_file_that_needs_more(self):
        header = "#pragma once\n#define VALUE 2\nnamespace at { constexpr int rare = 7; }\n"
        self.write("a.cu", "#include <ATen/ATen.h>\n" + STORE.replace("VALUE", "at::rare"))
        self.write(
            "b.cu", "#include <ATen/ATen.h>\n#ifndef VALUE\n#define VALUE 1\n#endif\n" + STORE
        )
        self.write("other/lib/python3.12/site-packages/torch/include/ATen/ATen.h", header)
        active = {"VIRTUAL_ENV": str(self.folder / "other"), "PYTHONPATH": ""}
        self.assertEqual(self.stored("a.cu", env=active), [7])
        self.assertEqual(self.stored("b.cu", env=active), [1])
        (self.folder / "other").rename(self.folder / ".venv")
        self.assertEqual(self.stored("a.cu", env=active), [7])


class InlineTest(ExtensionTest):
    def places(self, text, *arguments):
        self.write("op.py", text)
        return [
            (f.path, f.line, f.column, f.rule) for f in self.findings(*(arguments or ["op.py"]))
        ]

    def test_a_finding_has_its_place_in_the_python_file(self):
        for call in (
            "load_inline(name='op', cuda_sources=[source])",
            "ext.load_inline('op', head, source)",
        ):
            text = f'# It\'s fast\nhead = "void run();"\nsource = """\n{KERNEL}"""\n{call}\n'
            for arguments in ["op.py"], ["."]:
                self.assertEqual(
                    self.places(text % 1000, *arguments), [("op.py", 5, 5, "out-of-bounds")]
                )
            self.assertEqual(self.places(text % 1024), [])

    def test_a_string_in_the_call_with_escapes_and_tensors(self):
        body = 'void f(torch::Tensor t) { printf(\\"%ld\\\\n\\", t.numel()); }\n'
        text = f'load_inline("op", "", cuda_sources="""{body}{KERNEL % 1000}""")\n'
        self.assertEqual(self.places(text), [("op.py", 3, 5, "out-of-bounds")])

    def test_fields_of_a_format_string(self):
        source = (KERNEL % "@").replace("{", "{{").replace("}", "}}").replace("@", "{N}")
        text = f'N = %s\nsource = f"""\n{source}"""\nload_inline("op", "", source)\n'
        self.assertEqual([place[3] for place in self.places(text % 1000)], ["out-of-bounds"])
        self.assertEqual(self.places(text % 1024), [])
        self.assertEqual(
            [place[3] for place in self.places(text % "size()")], ["incomplete-analysis"]
        )

    def test_each_call_is_a_program_of_its_own(self):
        calls = [
            f'source = r"""\n{KERNEL % size}"""\nload_inline("op", "", source)\n'
            for size in (1024, 1000)
        ]
        self.assertEqual(self.places("".join(calls)), [("op.py", 10, 5, "out-of-bounds")])

    def test_a_suppression_in_the_string(self):
        source = (KERNEL % 1000).replace("= 1;", "= 1; // cudalint: ignore[out-of-bounds] known")
        self.assertEqual(
            self.places(f'source = """\n{source}"""\nload_inline("op", "", source)\n'), []
        )

    def test_other_python_is_passed_over(self):
        self.write("a.cu", STORE.replace("out[0] = VALUE;", ""))
        self.write(
            "tool.py", f'"""{KERNEL % 1000}"""\nload_inline("op", "", open("a.cu").read())\n'
        )
        self.assertIn("Checked 1 file", self.cudalint(".").stderr)
