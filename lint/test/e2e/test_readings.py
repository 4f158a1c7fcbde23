"""Each way that a file reads is checked: its targets, its commands, and its inactive kernels."""

import json
import re
import subprocess
import unittest

from harness import NO_TOOLKIT, ScratchTest, has_toolkit

RACE = "__global__ void race(int *p) { p[0] = blockIdx.x; }\n"
SAFE = "__global__ void safe(int *p) { if (threadIdx.x + blockIdx.x == 0) atomicAdd(p, 1); }\n"


class ReadingsTest(ScratchTest):
    def rules(self, text, *flags, **options):
        self.write("a.cu", text)
        return [finding.rule for finding in self.findings(*flags, "a.cu", **options)]

    def readings(self, *flags):
        return re.findall(
            "^reading for (.*)", self.cudalint("--dump-ir", *flags, "a.cu").stdout, re.M
        )

    def database(self, *commands):
        entries = [{"directory": ".", "file": "a.cu", "command": c} for c in commands]
        self.write("compile_commands.json", json.dumps(entries))


class InactiveTest(ReadingsTest):
    def test_kernels_behind_open_macros_are_checked(self):
        for opening in [
            "#ifdef USE_GPU",
            "#ifdef __USE_CUDA__",
            "#if defined(A) && defined(B) && !defined(C)",
            "#if VERSION >= 3",
            "#if MODE > 7",
            "#define FAST 5\n#if MODE == FAST",
            "#ifndef MODE\n#define MODE 1\n#endif\n#if MODE == 2",
            "#ifdef WITH_CUDA\n#define GPU\n#endif\n#ifdef GPU",
            "#ifndef USE_GPU\n#else",
            "#if __CUDA_ARCH__ >= 800",
            "#ifdef __CUDA_ARCH_FEAT_SM90_ALL",
            '#include "absent_config.h"\n#if HAVE_CUDA',
        ]:
            for other in "", SAFE:
                with self.subTest(opening, other=other):
                    self.assertEqual(
                        self.rules(f"{other}{opening}\n{RACE}#endif\n"), ["cross-block-race"]
                    )

    def test_kernels_that_a_header_or_a_macro_spells(self):
        self.write("race.cuh", RACE)
        spelled = "#define KERNEL __global__\n" + RACE.replace("__global__", "KERNEL")
        for text in '#include "race.cuh"\n', spelled:
            self.assertEqual(self.rules(f"#ifdef USE_GPU\n{text}#endif\n"), ["cross-block-race"])

    def test_a_body_behind_a_newer_target(self):
        body = "#if __CUDA_ARCH__ < 800\n__trap();\n#else\np[0] = blockIdx.x + 1000;\n#endif\n"
        self.assertEqual(
            self.rules(f"__global__ void k(int *p) {{\n{body}}}\n"), ["cross-block-race"]
        )

    def test_a_finding_names_what_was_assumed(self):
        self.write("a.cu", f"#ifdef A\n#if B == 2\n{RACE}#endif\n#endif\n")
        self.assertIn("read with `-DA -DB=2`", self.cudalint("a.cu").stdout)

    def test_alternatives_are_read_apart(self):
        text = f"#ifdef A\n{SAFE.replace('safe', 'race')}#endif\n#ifdef B\n{RACE}#endif\n"
        self.assertEqual(self.rules(text), ["cross-block-race"])

    def test_what_no_build_here_compiles_is_left(self):
        for opening, flags in [
            ("#if 0", []),
            ("#define MODE 1\n#if MODE == 2", []),
            ("#ifdef _WIN32", []),
            ("#ifdef __HIPCC__", []),
            ("#ifdef PROJECT_USE_HIP", []),
            ("#if __has_include(<hip/hip_runtime.h>)", []),
            ("#ifdef OLD\n#error no longer supported", []),
            ("#ifdef USE_GPU", ["-UUSE_GPU"]),
        ]:
            with self.subTest(opening):
                self.assertEqual(self.rules(f"{SAFE}{opening}\n{RACE}#endif\n", *flags), [])

    def test_a_database_has_the_last_word(self):
        self.database("nvcc -c a.cu")
        self.assertEqual(self.rules(f"#ifdef USE_GPU\n{RACE}#endif\n"), [])

    def test_too_many_configurations_are_reported(self):
        text = "".join(
            f"#if MODE == {i}\n{SAFE.replace('safe', f'k{i}')}#endif\n" for i in range(20)
        )
        self.assertEqual(self.rules(text), ["incomplete-analysis"])

    def test_options_that_go_together_are_read_together(self):
        self.write(
            "a.cu",
            SAFE
            + "".join(f"#ifdef M{i}\n{SAFE.replace('safe', f'k{i}')}#endif\n" for i in range(3)),
        )
        self.assertEqual(self.readings(), ["sm_75", "sm_75 with -DM0 -DM1 -DM2"])

    def test_a_header_behind_a_macro_is_supplied(self):
        self.write("gpu.h", "typedef int Cell;\n")
        text = '#ifdef CUDA\n#include "gpu.h"\n#endif\n' + RACE.replace("int *", "Cell *")
        self.assertEqual(self.rules(text), ["cross-block-race"])

    def test_a_declaration_behind_a_macro_is_supplied(self):
        types = "#if PRECISION == 1\ntypedef float Real;\n#elif PRECISION == 2\ntypedef double Real;\n#endif\n"
        self.assertEqual(self.rules(types + RACE.replace("int *", "Real *")), ["cross-block-race"])


class TargetTest(ReadingsTest):
    BETWEEN = "__global__ void k(int *p) {\n__syncthreads();\n#if __CUDA_ARCH__ == 800\np[0] = blockIdx.x;\n#endif\n}\n"

    def test_each_distinct_branch(self):
        listed = [f"-gencode=arch=compute_{n},code=sm_{n}" for n in (75, 80, 90)]
        for flags in ["-arch=all"], ["-arch=all-major"], listed:
            self.assertEqual(self.rules(self.BETWEEN, *flags), ["cross-block-race"])
        self.assertEqual(self.readings(*listed), ["sm_75", "sm_80"])

    def test_the_last_arch_wins(self):
        self.assertEqual(self.rules(self.BETWEEN, "-arch=sm_80", "-arch=sm_90"), [])

    def test_nvccs_variables_stand_around_the_flags(self):
        for variable, flags, count in [
            ("NVCC_PREPEND_FLAGS", [], 1),
            ("NVCC_PREPEND_FLAGS", ["-arch=sm_90"], 0),
            ("NVCC_APPEND_FLAGS", ["-arch=sm_90"], 1),
        ]:
            self.assertEqual(
                len(self.rules(self.BETWEEN, *flags, env={variable: "-arch=sm_80"})), count
            )

    def test_each_distinct_entry_of_a_database(self):
        self.database("nvcc -DA -o a.o", "nvcc -DA -o again.o", "nvcc -DUNUSED", "nvcc -DB")
        self.assertEqual(self.rules(f"{SAFE}#ifdef B\n{RACE}#endif\n"), ["cross-block-race"])
        self.assertEqual(len(self.readings()), 2)

    def test_the_compiler_of_the_build(self):
        text = f"#if defined(__clang__) && defined(__CUDA__) && !defined(__NVCC__)\n{RACE}#endif\n"
        self.assertEqual(self.rules(text), [])
        self.database("clang++ -x cuda a.cu")
        self.assertEqual(self.rules(text), ["cross-block-race"])


@unittest.skipUnless(has_toolkit(), "needs nvcc")
class NvccTest(ReadingsTest):
    MACROS = """__clang__ __clang_major__ __llvm__ __GNUC__ __GNUG__ __NVCC__ __CUDACC__ __CUDA__
        __NVPTX__ __CUDA_ARCH__ __CUDA_ARCH_SPECIFIC__ __CUDA_ARCH_FAMILY_SPECIFIC__ _OPENMP
        __CUDA_ARCH_FEAT_SM90_ALL __CUDACC_VER_MAJOR__ __CUDACC_VER_MINOR__ __CUDA_API_VER_MAJOR__
        __CUDA_API_VER_MINOR__ __NVCC_DIAG_PRAGMA_SUPPORT__ __CUDACC_DEVICE_ATOMIC_BUILTINS__
        __CUDACC_RDC__ __CUDACC_DEBUG__ __CUDACC_EWP__ __CUDACC_EXTENDED_LAMBDA__ CUDART_VERSION
        __CUDACC_RELAXED_CONSTEXPR__ CUDA_DOUBLE_MATH_FUNCTIONS CUDA_API_PER_THREAD_DEFAULT_STREAM
        __cplusplus __linux__ __x86_64__ __aarch64__ __LP64__ _MSC_VER""".split()

    def nvcc(self, *arguments):
        return subprocess.run(["nvcc", *arguments], cwd=self.folder, capture_output=True, text=True)

    def test_macros_are_those_of_nvcc(self):
        lines = [
            f"#ifdef {m}\n#define V{i} {m}\nout[{i}] = V{i};\n#endif\n"
            for i, m in enumerate(self.MACROS)
        ]
        self.write("a.cu", f"__global__ void k(long *out) {{\n{''.join(lines)}}}\n")
        for flags in [
            "-arch=sm_80",
            "-gencode=arch=compute_90a,code=sm_90a -Xcompiler -fopenmp -rdc=true -G",
            "-gencode=arch=compute_100f,code=sm_100f --extended-lambda --expt-relaxed-constexpr",
            "-arch=sm_80 -rdc=true -rdc=false --default-stream per-thread -std=c++20",
        ]:
            with self.subTest(flags):
                expanded = self.nvcc("-E", *flags.split(), "a.cu")
                if expanded.returncode:
                    self.skipTest("this nvcc lacks the target")
                dump = self.cudalint("--dump-ir", *flags.split(), "a.cu").stdout.split(
                    "reading for"
                )[:2]
                pattern = r"out\[(\d+)(?: x8)?\] = +(\d+)"
                texts = re.sub(r"\n#.*\n", "", expanded.stdout), "".join(dump)
                theirs, ours = [
                    {self.MACROS[int(i)]: v for i, v in re.findall(pattern, t)} for t in texts
                ]
                self.assertIn("__NVCC__", theirs)
                self.assertEqual(ours, theirs)

    def test_all_means_what_it_means_to_nvcc(self):
        self.write("a.cu", "void take(...);\nvoid f() { take(__CUDA_ARCH_LIST__); }\n")
        for value in "all", "all-major":
            steps = self.nvcc("--dryrun", f"-arch={value}", "-c", "a.cu").stderr
            theirs = re.search(r"__CUDA_ARCH_LIST__=([\d,]+)", steps)[1].split(",")
            dump = self.cudalint("--dump-ir", f"-arch={value}", "a.cu").stdout
            self.assertEqual(re.search(r"take\((\d.*)\)", dump)[1].split(", "), theirs)

    def test_every_option_of_nvcc_is_taken(self):
        values = {"-arch": "sm_80", "-gencode": "arch=compute_80,code=sm_80", "-x": "cu", "-D": "A"}
        values |= {"-U": "A", "-std": "c++17", "-default-stream": "legacy", "-O": "2", "-MF": "d"}
        values |= {"-optf": "empty", "-include": "empty", "-qpp-config": "c"}
        self.write("empty", "")
        self.write("a.cu", SAFE)
        options = re.findall(
            r"^(--[\w-]+)( [^ (][^(\n]*)? +\((-[\w-]+)\)", self.nvcc("--help").stdout, re.M
        )
        self.assertGreater(len(options), 100)
        for spelling in 0, 2:
            words = []
            for option in options:
                value = values.get(option[2], "1" if option[1].strip() else None)
                if option[0] not in ("--help", "--version"):
                    words += [option[spelling]] + [value] * bool(value)
            self.assertEqual(self.findings(*words, "a.cu", env=NO_TOOLKIT), [])
