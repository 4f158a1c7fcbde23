"""cudalint declares all that nvcc declares before a file's first line."""

import re
import subprocess
import unittest

from harness import ScratchTest, has_toolkit

# The toolkit's headers that the prelude replaces.
REPLACED = r"(_functions|_intrinsics|/sm_\d+_rt)\.h$"
# Helpers of those headers that no manual names, and a function that is a macro to clang.
INTERNAL = r"_U$|__prof_trigger|__cmath_|__u128Atomic|.*_(impl|helper)$"


@unittest.skipUnless(has_toolkit(), "needs nvcc")
class PreludeTest(ScratchTest):
    def declared_by_nvcc(self):
        self.write("empty.cu", "")
        command = ["nvcc", "-E", "-arch=sm_90", "empty.cu"]
        text = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=True).stdout
        parts = re.split(r'^# \d+ "(.*?)".*\n', text, flags=re.M)
        text = "".join(code for file, code in zip(parts[1::2], parts[2::2], strict=True) if "cuda" in file and re.search(REPLACED, file))
        heads = re.findall(r"__attribute__\(\(device\)\)[^;{}]*", text)
        heads = [re.sub(r"__attribute__ ?(\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\))", "", head) for head in heads]
        return sorted({name[1] for head in heads if (name := re.search(r"(\w+) ?\(", head))})

    def undeclared(self, names):
        self.write("a.cu", "".join(f"__global__ void uses_{name}() {{ {name}; }}\n" for name in names))
        return re.findall(r"^gap at .*undeclared identifier .(\w+)", self.cudalint("--dump-ir", "a.cu").stdout, re.M)

    def test_device_functions(self):
        names = self.declared_by_nvcc()
        self.assertLessEqual({"atomicAdd", "__shfl_sync", "sincospif", "tex2D"}, set(names))
        public = [name for name in names if not re.match(INTERNAL, name)]
        self.assertEqual(self.undeclared(public), [])

    def test_the_check_sees_a_missing_name(self):
        self.assertEqual(self.undeclared(["atomicAdd", "atomicMultiply"]), ["atomicMultiply"])
