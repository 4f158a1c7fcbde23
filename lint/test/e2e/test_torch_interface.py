"""The shipped declarations of PyTorch, and their agreement with the real headers."""

import os
import shutil
import subprocess
import unittest

from harness import NO_TOOLKIT, ROOT, ScratchTest

INTERFACE = ROOT / "testdata/torch/interface.cu"
REAL_HEADERS = os.environ.get("TORCH_INCLUDE")
HALF_MACROS = [
    f"-D__CUDA_NO_{name}__"
    for name in ("HALF_OPERATORS", "HALF_CONVERSIONS", "BFLOAT16_CONVERSIONS", "HALF2_OPERATORS")
]


class TorchInterface(ScratchTest):
    def test_the_declarations_accept_it(self):
        self.write("interface.cu", INTERFACE.read_text())
        for macros in ([], HALF_MACROS):
            for env in ({}, NO_TOOLKIT):
                with self.subTest(macros=macros, env=env):
                    self.assertEqual(self.findings(*macros, "interface.cu", env=env), [])

    def test_the_declarations_win_over_an_installed_copy(self):
        for name in ("ATen/ATen.h", "torch/extension.h"):
            self.write(f"libtorch/include/{name}", "#error the installed copy was read\n")
        self.write("op.cu", (ROOT / "testdata/torch/extension.cu").read_text())
        self.assertEqual(self.findings("-Ilibtorch/include", "op.cu"), [])

    def test_a_folder_of_the_project_may_be_named_torch(self):
        self.write("torch/tiles.h", "#define TILE 2048\n")
        self.write(
            "op.cu",
            '#include "torch/tiles.h"\n__global__ void k() {}\nvoid f() { k<<<1, TILE>>>(); }\n',
        )
        self.assertEqual([found.rule for found in self.findings("op.cu")], ["launch-config"])

    def test_messages_use_the_names_of_tensors(self):
        self.write("op.cu", (ROOT / "testdata/rules/out-of-bounds/torch-shapes.cu").read_text())
        output = self.cudalint("op.cu").stdout
        self.assertIn("`out` has shape [rows]", output)
        self.assertIn("x.size(0) = ", output)
        self.assertNotIn("cudalint-internal", output)

    @unittest.skipUnless(REAL_HEADERS and shutil.which("nvcc"), "needs TORCH_INCLUDE and nvcc")
    def test_the_real_headers_accept_it(self):
        folders = [f"-I{REAL_HEADERS}", f"-I{REAL_HEADERS}/torch/csrc/api/include"]
        flags = ["-std=c++20", "--expt-relaxed-constexpr", "-ptx", "-o", os.devnull, *HALF_MACROS]
        run = subprocess.run(["nvcc", *flags, *folders, INTERFACE], capture_output=True, text=True)
        self.assertEqual(run.returncode, 0, run.stderr)
