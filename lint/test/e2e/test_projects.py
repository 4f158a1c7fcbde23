"""How files are read: databases, guessed headers, toolkits and passes. The IR shows what was read."""

import json
import os
import re
import shutil
import subprocess
import unittest

from harness import NO_TOOLKIT, ROOT, ScratchTest, has_toolkit

SAMPLES = ROOT / "testdata/front"
STORE = "__global__ void store(int *out) { out[0] = VALUE; }\n"


class ReadingTest(ScratchTest):
    def dump(self, *arguments, **options):
        run = self.cudalint("--dump-ir", *arguments, **options)
        self.assertEqual(run.returncode, 0, run.stderr)
        return run.stdout

    def stored(self, *arguments, **options):
        """The numbers that the kernels store to `out`, in a file that parses whole."""
        dump = self.dump(*arguments, **options)
        self.assertNotIn("gap at", dump)
        return [int(number) for number in re.findall(r"^ +out\[\d x4\] = (\d+)$", dump, re.M)]

    def database(self, *entries, name="compile_commands.json"):
        self.write(name, json.dumps([{"directory": str(self.folder), **e} for e in entries]))


class CMakeTest(ReadingTest):
    def setUp(self):
        super().setUp()
        self.project = self.folder / "my project"
        shutil.copytree(SAMPLES / "project", self.project)

    def check(self):
        # The lowest target, then the highest.
        expected = [41, 42, 43, 800, 41, 42, 43, 900]
        self.assertEqual(self.stored(self.project / "src/fill.cu"), expected)
        (self.project / "build/compile_commands.json").rename(self.folder / "other.json")
        self.assertEqual(self.stored("-p", "other.json", self.project / "src/fill.cu"), expected)

    def generate(self, generator):
        command = ["cmake", "-S", self.project, "-B", self.project / "build", "-G", generator]
        subprocess.run([*command, "-DCMAKE_EXPORT_COMPILE_COMMANDS=1"], check=True, capture_output=True)
        self.check()

    def restore(self, sample):
        for file in filter(lambda path: path.is_file(), (SAMPLES / sample).rglob("*")):
            name = self.project / "build" / file.relative_to(SAMPLES / sample)
            self.write(name, file.read_text().replace("@PROJECT@", str(self.project)))
        self.check()

    @unittest.skipUnless(has_toolkit(), "CMake needs nvcc")
    def test_generated_for_makefiles(self):
        self.generate("Unix Makefiles")

    @unittest.skipUnless(has_toolkit(), "CMake needs nvcc")
    def test_generated_for_ninja(self):
        self.generate("Ninja")

    def test_saved_for_makefiles(self):
        self.restore("cmake-makefiles")

    def test_saved_for_ninja(self):
        self.restore("cmake-ninja")


class DatabaseTest(ReadingTest):
    def test_a_header_takes_the_flags_of_its_includer(self):
        self.write("a/near.cu", "")
        self.write("a/store.cuh", STORE)
        self.write("b/user.cu", '#include "../a/store.cuh"\n')
        self.write("a/new.cu", STORE)
        self.database(
            {"file": "a/near.cu", "arguments": ["nvcc", "-DVALUE=1"]},
            {"file": "b/user.cu", "command": "nvcc -DVALUE=2"},
        )
        self.assertEqual(self.stored("a/store.cuh"), [2])
        self.assertEqual(self.stored("a/new.cu"), [1])

    def test_nothing_in_a_command_runs_or_writes(self):
        self.write("a.cu", STORE)
        self.write("nvcc", "#!/bin/sh\ntouch ran\n").chmod(0o755)
        flags = "-ccbin ./nvcc -MD -MF deps -o out -Xclang -load -Xclang x.so --serialize-diagnostics d"
        self.database({"file": "a.cu", "command": f"./nvcc {flags} $(./nvcc) -DVALUE=3"})
        before = sorted(self.folder.iterdir())
        self.assertEqual(self.stored("a.cu"), [3])
        self.assertEqual(sorted(self.folder.iterdir()), before)

    def test_errors_name_the_file_and_the_place(self):
        self.write("a.cu", STORE)
        entry = '{"directory": ".", "file": "a.cu", "command": "nvcc%s"}'
        for text, place in [
            ('[\n{"file" "a.cu"}]', "compile_commands.json:2:"),
            ("{}", "compile_commands.json:1:1"),
            (f'[{entry % ""}, {{"directory": "."}}]', 'entry 2: it needs a "file"'),
            ("[%s]" % (entry % " '"), "entry 1: a quotation"),
            ("[%s]" % (entry % " -optf gone.rsp"), "gone.rsp"),
        ]:
            with self.subTest(text):
                self.write("compile_commands.json", text)
                run = self.cudalint("a.cu")
                self.assertEqual(run.returncode, 2)
                self.assertIn(place, run.stderr)

    def test_as_powershell_saves_it(self):
        self.write("a.cu", STORE)
        text = json.dumps([{"directory": ".", "file": ".\\a.cu", "command": "nvcc -DVALUE=4"}])
        self.write("compile_commands.json", text.encode("utf-16"))
        self.assertEqual(self.stored("a.cu"), [4])


class GuessTest(ReadingTest):
    def setUp(self):
        super().setUp()
        (self.folder / ".git").mkdir()

    def test_the_nearest_of_equal_names(self):
        for project, value in ("one", 1), ("two", 2):
            self.write(f"{project}/include/value.h", f"#define VALUE {value}\n")
            self.write(f"{project}/src/a.cu", "#include <value.h>\n" + STORE)
        self.assertEqual(self.stored("a.cu", cwd=self.folder / "two/src"), [2])
        self.assertEqual(self.stored("one/src/a.cu"), [1])

    def test_a_shared_folder_before_a_neighbours(self):
        self.write("Common/value.h", "#define VALUE 1\n")
        self.write("samples/intro/other/value.h", "#define VALUE 2\n")
        self.write("samples/intro/mine/a.cu", '#include "value.h"\n' + STORE)
        self.assertEqual(self.stored("samples/intro/mine/a.cu"), [1])

    def test_the_toolkit_is_not_shadowed(self):
        self.write("src/cuda.h", "#error shadowed\n")
        self.write("src/error.h", "#define VALUE 5\n")
        self.write("app/a.cu", '#include <cuda.h>\n#include "error.h"\nCUresult r;\n' + STORE)
        self.assertEqual(self.stored("app/a.cu"), [5])

    def test_a_guessed_header_is_the_users_code(self):
        self.write("lib/Kernels/Store.cuh", STORE)
        self.write("app/a.cu", '#define VALUE 6\n#include "..\\kernels\\store.cuh"\n')
        self.assertEqual(self.stored("app/a.cu"), [6])

    def test_a_parent_folder_through_a_link(self):
        self.write("real/value.h", "#pragma GCC system_header\n#define VALUE 3\n" + STORE)
        self.write("real/src/a.cu", '#include "../value.h"\n')
        (self.folder / "link").symlink_to("real/src")
        self.assertEqual(self.stored("link/a.cu"), [3])

    def test_behind_a_condition_that_only_clang_can_settle(self):
        self.write("lib/value.h", "#define VALUE 7\n")
        self.write("app/a.cu", "#if INT_MAX > 0\n#include <value.h>\n#endif\n" + STORE)
        self.assertEqual(self.stored("app/a.cu"), [7])

    def test_an_include_that_is_no_regular_file(self):
        os.mkfifo(self.folder / "pipe.h")
        self.write("a.cu", '#include "pipe.h"\n')
        run = self.cudalint("a.cu")
        self.assertEqual(run.returncode, 2)
        self.assertIn("pipe.h, and it is not a regular file", run.stderr)

    def test_an_absent_header_spares_the_other_kernels(self):
        broken = "__global__ void broken(glm::vec3 *v) { v->x = 0; }\n"
        self.write("a.cu", "#include <absent/glm.hpp>\n" + broken + STORE.replace("VALUE", "8"))
        dump = self.dump("a.cu")
        self.assertRegex(dump, "gap at .*absent/glm.hpp")
        self.assertIn("out[0 x4] = 8", dump)

    def test_the_toolkits_copy_serves_for_an_absent_one_in_the_project(self):
        kernel = "__global__ void k(int *out) { cub::BlockReduce<int, 32> *r; out[0] = 8; }\n"
        for name in "3rdparty/cub/cub/cub.cuh", "../extern/cub-1.8/cub/cub.cuh":
            self.write("src/a.cu", f'#include "{name}"\n#include "gpus/cuda/include/cuda.h"\n{kernel}')
            self.assertEqual(self.stored("src/a.cu"), [8])
        self.write("src/a.cu", '#include "maths/vector_types.h"\n' + STORE)
        self.assertRegex(self.dump("src/a.cu"), "gap at .*maths/vector_types.h")

    def test_the_header_that_is_blamed_fits_the_error(self):
        headers = "#include <logger.h>\n#include <Linear/dense.h>\n"
        for value, cause in ("linear::one()", "Linear/dense.h"), ("ONE", "logger.h"), ("1)", "extraneous"):
            self.write("a.cu", headers + STORE.replace("VALUE", value))
            self.assertRegex(self.dump("a.cu"), f"gap at .*{cause}")

    def test_a_macro_that_makes_functions_device_code(self):
        choice = "#ifdef NVCC\n#define BOTH __host__ __device__\n#else\n#define BOTH\n#endif\n"
        index = "struct Index { BOTH int operator()(int i) { return i; } };\n"
        self.write("a.cu", choice + index + STORE.replace("VALUE", "Index()(0), out[1] = 2"))
        self.assertEqual(self.stored("a.cu"), [2])

    def test_macros_that_the_build_files_define(self):
        self.write("Makefile", "SIZE = 9\nFLAGS = -DGPU -DVALUE=$(SIZE) -DUNNEEDED\n# -DOLD\n")
        self.write("src/a.cu", "#ifdef UNNEEDED\n#error\n#endif\n" + STORE)
        self.write("src/b.cu", "#ifdef GPU\n" + STORE.replace("VALUE", "10") + "#endif\n")
        self.write("src/c.cu", "#ifdef GPU\nenum { ELEVEN = 11 };\n#endif\n" + STORE.replace("VALUE", "ELEVEN"))
        self.write("src/d.cu", "#ifdef OLD\n" + STORE + "#endif\n")
        self.write("e/CMakeLists.txt", "target_compile_definitions(e PRIVATE VALUE=12)\n")
        self.write("e/e.cu", STORE)
        for file, values in {"src/a": [9], "src/b": [10], "src/c": [11], "src/d": [9], "e/e": [12]}.items():
            self.assertEqual(self.stored(f"{file}.cu"), values)
        self.assertEqual(self.stored("-DVALUE=1", "src/a.cu"), [1])

    def test_the_builds_value_picks_among_declarations(self):
        self.write("builds/make.type", "FLAGS += -DPRECISION=2 -DHASH='\"$(shell git describe)\"'\n")
        types = "#if PRECISION == 1\ntypedef float Real;\n#elif PRECISION == 2\ntypedef double Real;\n#endif\n"
        self.write("a.cu", types + STORE.replace("VALUE", "sizeof(Real) + sizeof(HASH)"))
        self.assertEqual(self.stored("a.cu"), [9])

    def test_the_makefile_picks_among_equal_names_and_choices(self):
        self.write("app/Makefile", "# -I../a\nFLAGS = -I../b -DSHORT\n")
        self.write("a/value.h", "#define VALUE 1\n")
        choice = "#if defined(LONG)\n#define VALUE 2\n#elif defined(SHORT)\n#define VALUE 3\n#else\n#error\n#endif\n"
        self.write("b/value.h", choice)
        self.write("app/a.cu", '#include "value.h"\n' + STORE)
        self.assertEqual(self.stored("app/a.cu"), [3])

    def test_qualifiers_in_a_cmake_list(self):
        self.write("CMakeLists.txt", 'set(FLAGS "-lineinfo;-DON_GPU=__device__;-DAPI=")\n')
        self.write("a.cu", "template <class T> API ON_GPU T same(T x) { return x; }\n" + STORE.replace("VALUE", "same(0), out[1] = 2"))
        self.assertEqual(self.stored("a.cu"), [2])

    def test_a_qualifier_that_is_taken_for_each_parameters_name(self):
        self.write("config/linux.cmake", "add_definitions(-DUNALIASED=__restrict__)\n")
        kernel = STORE.replace("int *out", "int *UNALIASED out").replace("VALUE", "4")
        self.write("a.cu", "void add(int *UNALIASED, int *UNALIASED);\n" + kernel)
        self.assertEqual(self.stored("a.cu"), [4])
        self.assertEqual(self.cudalint("a.cu").returncode, 0)

    def test_a_macro_that_an_error_asks_for_and_one_with_a_late_default(self):
        self.write("Makefile", "FLAGS = -DVALUE=5\n")
        self.write("store.h", STORE)
        choice = '#ifndef KIND\n#error choose\n#elif KIND\n#include "store.h"\n#endif\n'
        self.write("a.cu", choice + "#ifndef VALUE\n#define VALUE 6\n#endif\n")
        self.assertEqual(self.stored("a.cu"), [5])


class LibraryTest(ReadingTest):
    def test_a_macro_that_a_library_only_uses(self):
        self.write("a.cu", "#include <sizes.h>\n" + STORE.replace("VALUE", "N"))
        for guard in "", "#pragma once\n":
            self.write("lib/sizes.h", guard + "constexpr int N = SIZE;\n")
            for size in 3, 4:
                self.assertEqual(self.stored(f"-DSIZE={size}", "-isystem", "lib", "a.cu"), [size])

    def test_a_launch_of_a_librarys_kernel(self):
        self.write("a.cu", "#include <fill.cuh>\nvoid f(int *p) { fill<<<1, 1>>>(p); }\n")
        for guard in "", "#pragma once\n":
            self.write("lib/fill.cuh", guard + "template <class T> __global__ void fill(T *p) { *p = 1; }\n")
            self.assertEqual(self.findings("-isystem", "lib", "a.cu"), [])

    def test_files_share_the_core_of_a_large_library(self):
        core = "".join(f"int core{i}();\n" for i in range(20000))
        for name, text in ("version", ""), ("device_vector", core), ("sort", '#include "device_vector.h"\n'):
            self.write(f"lib/thrust/{name}.h", "#pragma once\n" + text)
        cache = self.folder / "cache"
        sizes = []
        for name, standard in ("a", "ctime"), ("b", "cerrno"):
            self.write(f"{name}.cu", f"#include <{standard}>\n#include <thrust/sort.h>\n" + STORE.replace("VALUE", "1"))
            self.assertEqual(self.stored("-isystem", "lib", f"{name}.cu", env={"XDG_CACHE_HOME": str(cache)}), [1])
            sizes.append([layer.stat().st_size for layer in cache.rglob("*.pch")])
        large = [[size for size in found if size > 1 << 20] for found in sizes]
        self.assertEqual(sorted(large[0]), sorted(large[1]))
        self.assertEqual(len(large[0]), 2)

    def test_own_headers_beside_vendored_thrust(self):
        self.write("include/thrust/version.h", "#pragma once\n" + STORE.replace("VALUE", "1"))
        self.write("include/own.h", STORE.replace("VALUE", "2").replace("store", "own"))
        self.write("a.cu", "#include <thrust/version.h>\n#include <own.h>\n")
        self.assertEqual(self.stored("-Iinclude", "a.cu"), [2])


class DialectTest(ReadingTest):
    def test_code_that_nvcc_accepts_parses_whole(self):
        for file in sorted((SAMPLES / "accepted").iterdir()):
            for env in [NO_TOOLKIT] + [{}] * has_toolkit():
                with self.subTest(file.name, env=env):
                    dump = self.dump(file, env=env)
                    self.assertNotRegex(dump, "gap at|damaged|opaque")
                    self.assertEqual(dump.count("launch(&"), len(re.findall("<< ?<", file.read_text())))

    def test_checking_macros_evaluate_their_argument(self):
        calls = "CUDA_SAFE_CALL(cudaFree(p)); cutilSafeCall(cudaFree(p)); checkCudaErrors(cudaFree(p));"
        self.write("a.cu", f"#include <cutil.h>\n#include <helper_cuda.h>\nvoid f(int *p) {{ {calls} }}\n")
        self.assertEqual(self.dump("a.cu").count("cudaFree("), 3)

    def test_host_files(self):
        body = "void *make(void) { void *p; cudaMalloc(&p, 4); cudaThreadSynchronize(); return p; }\n"
        guard = "#ifdef __CUDACC__\n#error\n#endif\n#include <cuda_runtime.h>\n"
        for name, more in ("a.c", "int class;\n"), ("a.cpp", "class A {};\n"):
            self.write(name, guard + more + body)
            for env in NO_TOOLKIT, {}:
                dump = self.dump("--default-stream=per-thread", name, env=env)
                self.assertIn("cudaMalloc(", dump)
                self.assertNotIn("damaged", dump)

    def test_a_cpp_file_with_kernels_is_cuda(self):
        self.write("a.cpp", STORE)
        self.assertEqual(self.stored("-DVALUE=__CUDA_ARCH__", "-arch=sm_120", "a.cpp"), [1200])

    def test_the_default_target_is_the_toolkits(self):
        self.write("a.cu", STORE.replace("VALUE", "__CUDA_ARCH__"))
        self.assertEqual(self.stored("a.cu", env=NO_TOOLKIT), [750])
        for version, target in (3020, 100), (6000, 100), (8000, 200), (9020, 300), (11080, 750), (12040, 750):
            self.write("old/include/cuda_runtime_api.h", f"#define CUDART_VERSION {version}\n#error\n")
            self.assertEqual(self.stored("a.cu", env={"CUDALINT_TOOLKIT": "old"}), [target])

    def test_a_second_target_only_where_it_matters(self):
        self.write("a.cu", STORE.replace("VALUE", "1"))
        self.assertEqual(self.stored("-arch=all", "a.cu"), [1])

    def test_a_host_pass_only_where_host_code_differs(self):
        for text, is_needed in [
            ("__global__ void k(int *p) {\n#ifdef __CUDA_ARCH__\n*p = 1;\n#endif\n}\n", False),
            ("#ifdef __CUDA_ARCH__\n__device__ int f() { return 1; }\n#endif\n", False),
            ("#ifdef __CUDA_ARCH__\n#define N 1\n#endif\n__device__ int f() { return N; }\n", False),
            ("#ifdef __CUDA_ARCH__\ntemplate <int N> struct Tile { char c[N]; };\n#endif\n", False),
            ("#ifndef __CUDA_ARCH__\nint main() {}\n#endif\n", True),
            ("void f(int *p) {\n#ifndef __CUDA_ARCH__\n*p = 1;\n#endif\n}\n", True),
            ("#if __CUDA_ARCH__\n#define N 1\n#else\n#define N 2\n#endif\n#define M N\nint f() { return M; }\n", True),
        ]:
            with self.subTest(text):
                self.write("a.cu", text)
                self.assertEqual("host pass" in self.dump("a.cu"), is_needed)
