"""Each kernel and launch in the source is checked or reported."""

import json
import re
import sys
from concurrent.futures import ThreadPoolExecutor

from harness import ROOT, ScratchTest

sys.path.insert(0, str(ROOT / "lint/test"))
import fixtures

KERNEL = "__global__ void k(int *p) { p[threadIdx.x] = 1; }\n"
RACE = "__global__ void race(int *p) { p[0] = blockIdx.x; }\n"
WIDE = "k<<<1, 2048>>>(d);"
GAP = "incomplete-analysis"


def plain_code(text: str) -> str:
    """Without comments, strings and directives, and with every line in its place."""
    noise = r'//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|^[ \t]*#(?:\\\r?\n|[^\n])*'
    return re.sub(noise, lambda match: "\n" * match[0].count("\n"), text, flags=re.M | re.S)


def lines_of(pattern: str, code: str) -> list[range]:
    found = re.finditer(pattern, code)
    return [
        range(code.count("\n", 0, m.start()) + 1, code.count("\n", 0, m.end()) + 2) for m in found
    ]


class AllFixtures(ScratchTest):
    def unaccounted(self, number, fixture):
        folder = self.folder / str(number)
        for name, content in fixture.files.items():
            self.write(f"{number}/{name}", content)
        flags = [*fixture.setting("flags"), f"--enable={GAP}"]
        run = self.cudalint("--format=json", "--coverage", "-j1", *flags, ".", cwd=folder)
        report = json.loads(run.stdout)
        kernels = report["coverage"]["kernels"]
        launches = [launch for kernel in kernels for launch in kernel["launches"]]
        missed = []
        for name, content in fixture.files.items():
            text = content.decode(errors="replace")
            is_reported = any(
                each["rule"] == GAP and each["file"] == name for each in report["findings"]
            )
            if is_reported or f"[{GAP}" in text or not re.search(r"\.(cuh?|h|cpp)$", name):
                continue
            code = plain_code(
                re.sub(
                    r"^#if 0\b.*?^#e",
                    lambda m: "\n" * m[0].count("\n") + "#e",
                    text,
                    flags=re.M | re.S,
                )
            )
            for pattern, checked in (
                (r"__global__[^;{]*\{", kernels),
                (r"(?<![\w:])[\w:]+\s*(?:<[^;{}()]*>\s*)?(?<!operator)<<<", launches),
            ):
                places = {each["line"] for each in checked if each.get("file") == name}
                missed += [
                    f"{fixture.name} {name}:{lines[0]}"
                    for lines in lines_of(pattern, code)
                    if places.isdisjoint(lines)
                ]
        return missed

    def test_what_a_plain_scan_finds_is_checked_or_reported(self):
        chosen = [each for each in fixtures.find_fixtures() if not each.needs_toolkit]
        with ThreadPoolExecutor(2) as pool:
            missed = pool.map(self.unaccounted, range(len(chosen)), chosen)
        self.assertEqual([place for places in missed for place in places], [])


class LedgerTest(ScratchTest):
    def rules(self, text, *flags, name="a.cu"):
        self.write(name, text)
        return [finding.rule for finding in self.findings(*flags, name)]


class Launches(LedgerTest):
    def test_wherever_they_stand(self):
        for text in [
            "#include <variant>\nvoid f(int *d, std::variant<int, float> v) { std::visit([&](auto) { % }, v); }",
            "#include <algorithm>\nvoid f(int *d, int *v) { std::for_each(v, v + 2, [&](auto) { % }); }",
            "void load();\nvoid f(int *d) { try { load(); } catch (...) { % } }",
            "int *get();\nstatic struct Setup { Setup(int *d = get()) { % } } setup;\nint main() {}",
            "extern int *d;\nstatic int warm = [] { % return 0; }();\nint main() {}",
            "template <class T> void f(int *d, T) { % }",
            "template <class T> class Table { int *d; void fill() { % } };\nTable<int> t;",
            "template <class T> struct Table { Table(int *d) { % } };",
            "#define GO %\nnamespace { template <bool B> void f(int *d) { if constexpr (B) { GO } } }",
        ]:
            with self.subTest(text):
                self.assertEqual(self.rules(KERNEL + text.replace("%", WIDE)), ["launch-config"])

    def test_one_in_a_lambda_with_no_instance_is_reported(self):
        self.assertEqual(
            self.rules(KERNEL + "void f(int *d) { auto go = [&](auto) { " + WIDE + " }; }"), [GAP]
        )

    def test_what_the_compiler_discards_is_no_launch(self):
        for text in [
            "#define IF_DEBUG(...)\nvoid f(int *d) { IF_DEBUG(%) }",
            "template <int N> void f(int *d) { if constexpr (N > 1) { % } }\ntemplate void f<1>(int *);",
        ]:
            self.assertEqual(self.rules(KERNEL + text.replace("%", WIDE)), [])

    def test_calls_that_an_absent_header_took_along(self):
        text = '#include "gpu.h"\nvoid drop(Buffer b) { cudaFree(b.data); cudaMemset(b.data, 0, 4); }\n'
        for name in "a.cu", "a.cpp":
            self.assertEqual(self.rules(text, name=name), [GAP])


class Kernels(LedgerTest):
    def test_behind_a_test_of_the_surroundings(self):
        database = [{"directory": ".", "file": "a.cu", "command": "nvcc -c a.cu"}]
        for has_database in False, True:
            if has_database:
                self.write("compile_commands.json", json.dumps(database))
            for opening in [
                "#if __has_include(<optional_library.h>)",
                "#if !__has_include(<stdio.h>)",
                "#if __cplusplus >= 202002L",
                "#if CUDART_VERSION >= 99000",
                "#if CUDART_VERSION < 9000",
                "#if __CUDACC_VER_MAJOR__ == 11 && \\\n    __CUDACC_VER_MINOR__ > 4",
                "#define AT_LEAST(n) (CUDART_VERSION >= n)\n#if AT_LEAST(99000)",
                "#define AT_LEAST(n) (CUDART_VERSION >= n)\n#if !AT_LEAST(9000)",
                "#include <limits.h>\n#ifndef INT_MAX",
            ]:
                with self.subTest(opening, has_database=has_database):
                    self.assertEqual(self.rules(f"{opening}\n{RACE}#endif\n"), ["cross-block-race"])

    def test_behind_many_macros(self):
        self.assertEqual(self.rules(f"#if A && B && C && D && E\n{RACE}#endif\n"), [GAP])

    def test_with_a_body_for_another_target(self):
        for start, test, flags in [
            ("", "__CUDA_ARCH__ >= 900", ["-arch=sm_75"]),
            ("", "defined(__CUDA_ARCH__) and (__CUDA_ARCH__ == 700)", []),
            ("int i = 0;", "__CUDA_ARCH__ >= 800", []),
        ]:
            text = f"__global__ void k(int *p) {{ {start}\n#if {test}\np[0] = blockIdx.x + 1;\n#endif\n}}\n"
            self.assertEqual(self.rules(text, *flags), ["cross-block-race"], test)

    def test_that_only_another_target_has(self):
        for test in [
            "__CUDA_ARCH__ >= 900",
            "!defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 900",
            "defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 750",
        ]:
            for flags in [], ["-arch=sm_80"]:
                text = f"{KERNEL}#if {test}\n{RACE}#endif\n"
                self.assertEqual(self.rules(text, *flags), ["cross-block-race"], (test, flags))

    def test_in_a_header_that_only_an_option_includes(self):
        self.write("k.hpp", RACE)
        text = '#ifdef WITH_IT\n#include "k.hpp"\n#endif\nint version() { return 1; }\n'
        self.assertEqual(self.rules(text), ["cross-block-race"])

    def test_spelled_by_macros_in_a_cpp_file(self):
        self.write(
            "port.h",
            "#ifdef __CUDACC__\n#define KERNEL __global__ void\n#else\n#define KERNEL void\n#endif\n",
        )
        self.write("a.cpp", '#include "port.h"\n' + RACE.replace("__global__ void", "KERNEL"))
        self.write("other.cu", KERNEL)
        for way in ["a.cpp"], ["."], ["--skip-unrelated", "a.cpp"]:
            self.assertEqual([each.rule for each in self.findings(*way)], ["cross-block-race"], way)

    def test_in_a_header_whose_includer_instantiates_nothing(self):
        self.write("main.cu", '#define ONE 1\n#include "k.cuh"\nint main() {}\n')
        self.write(
            "k.cuh", "template <class T> __global__ void k(T *p) { p[0] = blockIdx.x * ONE; }\n"
        )
        for path in ".", "k.cuh":
            self.assertEqual([each.rule for each in self.findings(path)], ["cross-block-race"])
        self.assertEqual(self.findings("main.cu"), [])

    def test_in_a_header_for_a_configuration_that_the_includer_lacks(self):
        self.write("k.cuh", f"#ifdef NEW\n{RACE}#define T void\n#else\n#define T int\n#endif\n")
        self.write("main.cu", '#include "k.cuh"\n__global__ void k(T *p) { T v = p[0]; }\n')
        self.assertEqual(self.findings("main.cu"), [])
        self.assertIn("cross-block-race", [each.rule for each in self.findings(".")])


class Instances(LedgerTest):
    TILE = """\
template <class T, int N> __global__ void k(T *p) { __shared__ T s[64]; s[threadIdx.x] = p[0]; }
namespace lib { template <class T, int N@> void run(T *p) { $ k<T, N><<<1, N>>>(p); } }
"""

    def tile(self, default="", check=""):
        return self.rules(self.TILE.replace("@", default).replace("$", check))

    def test_from_defaults_and_assertions(self):
        self.assertEqual(self.tile(" = 64"), [])
        self.assertEqual(self.tile(check="static_assert(N % 32 == 0 && N <= 64);"), [])
        self.assertEqual(self.tile(check="static_assert(N == 96);"), ["out-of-bounds"])
        self.assertEqual(self.tile(" = 128"), ["out-of-bounds"])
        self.assertIn("`lib::run<float>` was checked", self.cudalint("a.cu").stdout)

    def test_from_a_template_that_calls_it(self):
        text = (
            self.TILE.replace("@", "").replace("$", "")
            + "template <class T> void go(T *p) { lib::run<T, 65>(p); }"
        )
        self.assertEqual(self.rules(text), ["out-of-bounds"])

    def test_what_made_up_arguments_lead_to_is_no_fault_and_the_setting_settles_it(self):
        self.assertEqual(self.tile(check="static_assert(N / 32 > 2);"), ["out-of-bounds"])
        self.assertEqual(self.tile(), [])
        self.TILE = self.TILE.replace("<<<1, N>>>", "<<<1, N * 16>>>")
        self.assertEqual(self.tile(), [GAP])
        self.assertRegex(self.cudalint("a.cu").stdout, "(?s)made-up.*past the end.*`instances`")
        self.assertEqual(self.findings(f"--disable={GAP}", "a.cu"), [])
        for number, rules in (4, []), (5, ["out-of-bounds"]):
            self.write(".cudalint.yaml", f"instances: ['run<int, {number}>']\n")
            self.assertEqual(self.tile(), rules)

    def made_up(self, parameters, body, before=""):
        """The arguments that are found for a kernel which cannot be followed as it stands."""
        self.write(
            "a.cu",
            f"{before}\ntemplate <{parameters}> __global__ void k(int *p) {{\n"
            f"{body}\n[&] {{ p[threadIdx.x + blockIdx.x * blockDim.x] = 1; }}();\n}}\n",
        )
        run = self.cudalint("--coverage", "a.cu")
        self.assertEqual(run.returncode, 0, run.stdout)
        return re.search(r"`k<(.*?)>`", run.stdout)[1].split(", ")

    def test_made_up_numbers_meet_assertions_on_what_is_derived_from_them(self):
        a, b, _ = self.made_up(
            "int A, int B, int FREE",
            "constexpr int SUM = up(A, B) + A; static_assert(SUM == 34 && A > B);",
            "template <class T> constexpr T up(T a, T b) { return (a + b - 1) / b; }",
        )
        self.assertEqual((a, b), ("32", "16"))

    def test_made_up_numbers_meet_what_only_the_compiler_can_tell(self):
        before = "template <int> struct Tile; template <> struct Tile<16> {};"
        self.assertEqual(self.made_up("int FREE, int N", "Tile<N * 1> t;", before)[1], "16")

    def test_made_up_numbers_pass_the_assertions_that_run(self):
        before = "#include <assert.h>\n__device__ void whole(int n) { assert(n % 32 == 0); }"
        self.assertEqual(self.made_up("int N", "whole(N);", before), ["128"])
        self.write("a.cu", (self.folder / "a.cu").read_text().replace("n % 32 == 0", "n == 77"))
        self.assertIn("fail its assertions", self.cudalint("a.cu").stdout)

    def test_a_class_is_found_by_its_members_and_nvccs_dialect_is_mended(self):
        before = "struct Other {}; struct Step { template <int> __device__ static void go(int) {} };"
        self.assertEqual(self.made_up("class P, int N", "P::go<N>(1);", before)[0], "Step")

    def test_a_fault_of_the_template_as_it_stands_is_still_one(self):
        text = "template <int N> __global__ void k(int *p) { p[N] = blockIdx.x; }\n"
        text += "template <int N> void run(int *p) { k<N><<<4, 1>>>(p); }\n"
        self.assertIn("cross-block-race", self.rules(text))

    def test_a_type_that_float_does_not_suit(self):
        self.assertEqual(
            self.rules(KERNEL + "template <class T> void f(int *d, T x) { x % 2; " + WIDE + " }"),
            ["launch-config"],
        )
        self.assertEqual(
            self.rules(KERNEL + "template <class T> void f(int *d) { k<<<1, T::threads>>>(d); }"),
            [GAP],
        )

    def test_the_setting_holds_no_code(self):
        self.write(".cudalint.yaml", "instances: ['f<1>; int x']\n")
        self.write("a.cu", KERNEL)
        self.assertRegex(self.cudalint("a.cu").stderr, r"yaml:1:13: .* is no instance")
