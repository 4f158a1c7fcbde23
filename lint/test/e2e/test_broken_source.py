"""Source that does not compile never passes as clean, unless the error cannot matter."""

import random
import re

from harness import NO_TOOLKIT, ROOT, ScratchTest

KERNEL = "__global__ void k(float *p) { p[blockIdx.x * blockDim.x + threadIdx.x] = 1.0f; }\n"
ALLOCATE = "cudaMalloc(&d, 1024 * sizeof(float))"
COMMENT_OR_LITERAL = r'//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\])*"|^#(?:\\\n|.)*'


def program(*statements, before=""):
    return f"{before}{KERNEL}int main() {{\nfloat *d;\n" + "\n".join(statements) + "\n}\n"


class BrokenTest(ScratchTest):
    def lint(self, text, *flags):
        self.write("a.cu", text)
        return self.findings(*flags, "a.cu")

    def test_the_finding_names_the_loss_and_the_cause(self):
        whole = program(ALLOCATE + ";", "k<<<4, 256>>>(d);")
        absent = '#include "absent.h"\n'
        for text, expected in [
            ("/* note\n" + whole, "this file .*unterminated /\\* comment"),
            ("#if 0\n" + whole, "this file .*unterminated conditional"),
            ("#error not ready\n" + whole, "this file .*`#error not ready`"),
            ("version https://git-lfs.example/spec/v1\noid sha256:4d7a\nsize 5\n", "Git LFS pointer"),
            (whole[: whole.index("float *d") + 3], "not checked in full: .*"),
            (program("int n = 1024", "cudaMalloc(&d, n);"), "`main` .*expected ';'|this allocation"),
            (program("cudaMalloc(&d, SIZE);", before=absent), "this allocation .*`absent.h`"),
            (program("cudaMemcpy(d, lib::at(), 4, cudaMemcpyDefault);", before=absent), "this copy"),
            (program("int n = SIZE;", "int m = n / 4;", "k<<<m, 4>>>(d);", before=absent), "this value"),
            (absent + KERNEL + "template <class T> void f(T *d) { LOG(1); k<<<1, 1>>>(d); }\n", "`f`"),
        ]:
            with self.subTest(text):
                found = [f.message for f in self.lint(text) if f.rule == "incomplete-analysis"]
                self.assertRegex("\n".join(found), expected)

    def test_errors_that_cost_no_gpu_work_are_quiet(self):
        work = ALLOCATE + ";", "k<<<4, 256>>>(d);"
        for text in [
            program(*work) + "void report() { undeclared(3); }\n",
            program("window::open(640);", "Timer t;", *work, "t.stop();", before="#include <gui.h>\n"),
            program("int rank = net::rank();", *work, "show(rank);", before='#include "net.h"\n'),
        ]:
            with self.subTest(text):
                self.assertEqual(self.lint(text), [])

    def test_what_did_not_parse_is_neither_unset_nor_zero(self):
        kernel = "__global__ void j(float *p) { %s p[threadIdx.x * n] = threadIdx.x; }\n"
        for text, rules in [
            (kernel % "int n = STEP;", ["incomplete-analysis"]),
            (kernel % "int m = 1, n{STEP};", ["incomplete-analysis"]),
            (kernel % "for (int n = STEP; n < 2; n++)", ["incomplete-analysis"]),
            (kernel % "if (int n = STEP)", ["incomplete-analysis"]),
            (kernel % "int n; SET_STEP; n += 1;", ["incomplete-analysis"]),
            (kernel % "__shared__ real s[2][32]; s[0][threadIdx.x] = 0; int n = 1;", ["incomplete-analysis"]),
            ("__device__ int n = STEP;\n" + kernel % "" + program(ALLOCATE + ";", "j<<<1, 4>>>(d);"), []),
            ("int n = BLOCKS;\n" + program(ALLOCATE + ";", "k<<<n, 4>>>(d);"), ["incomplete-analysis"]),
        ]:
            with self.subTest(text):
                self.assertEqual([finding.rule for finding in self.lint('#include "absent.h"\n' + text)], rules)

    def test_a_type_that_broke_on_the_hosts_side_has_no_size(self):
        text = (
            '#ifdef __CUDA_ARCH__\nstruct Limbs { int v[8]; };\n#else\n#include "absent.h"\ntypedef big<256> Limbs;\n#endif\n'
            "struct Field : Limbs {};\n"
            "template <class T> struct Buffer { T *p; Buffer(int n) { cudaMalloc(&p, n * sizeof(T)); } };\n"
            "__global__ void j(Field *f) { f[threadIdx.x].v[7] = 1; }\n"
            "void run() { Buffer<Field> fields(32); j<<<1, 32>>>(fields.p); }\n"
        )
        self.assertNotIn("out-of-bounds", [finding.rule for finding in self.lint(text)])

    def test_a_runtime_call_that_the_stand_ins_lack_is_quiet(self):
        self.write("a.cu", program(ALLOCATE + ";", "cudaLogsCurrent(0, 0);", "k<<<4, 256>>>(d);"))
        self.assertEqual(self.findings("a.cu", env=NO_TOOLKIT), [])

    def test_a_call_inside_an_undeclared_wrapper_is_read(self):
        for statement in "CHECK(%s);", "CHECK(%s)", 'check_ok(%s, "why");', "EXPECT_EQ(cudaSuccess, %s);":
            for blocks, rules in (4, []), (5, ["out-of-bounds"]):
                with self.subTest(statement, blocks=blocks):
                    launch = f"k<<<{blocks}, 256>>>(d);"
                    text = program(statement % ALLOCATE, launch, before='#include "check.h"\n')
                    self.assertEqual([finding.rule for finding in self.lint(text)], rules)

    def test_each_kernel_that_reaches_a_broken_helper_is_named(self):
        kernels = "".join(f"__global__ void k{i}() {{ helper(); }}\n" for i in range(2))
        self.write("a.cu", "__device__ void helper() { UNDECLARED; }\n" + kernels)
        self.assertRegex(self.cudalint("a.cu").stdout, r"(?s)`k0` was not.*`k1` was not")


class PropertyTest(ScratchTest):
    """Each change is one that no compiler accepts, made to a program with a fault."""

    def places(self, text, pattern):
        code = re.sub(COMMENT_OR_LITERAL, lambda match: " " * len(match[0]), text, flags=re.M)
        return [match.span() for match in re.finditer(pattern, code)], code

    def drop_token(self, text, chance):
        start, end = chance.choice(self.places(text, r"[(){}\[\]]|;(?=\s*\w)|<<<|>>>|\bvoid\b(?= \w)")[0])
        return text[:start] + " " + text[end:]

    def cut(self, text, chance):
        spans, code = self.places(text, r"\S")
        inside = [end for _, end in spans if code.count("{", 0, end) > code.count("}", 0, end)]
        return text[: chance.choice(inside)]

    def remove_header(self, text, chance):
        """The macros and constants move to a header, which is then lost."""
        moved = r"^(#define|const|constexpr) (?:\\\n|.)*\n"
        return '#include "gone.h"\n' + re.sub(moved, "", text, flags=re.M)

    def test_no_broken_program_passes(self):
        chance = random.Random(11)
        texts = [path.read_text() for path in sorted(ROOT.glob("testdata/rules/*/*.cu"))]
        plain = [t for t in texts if "// want" in t and not re.search('// (flags|needs)|#include "|incomplete-', t)]
        self.assertGreater(len(plain), 50)
        with_macros = [t for t in plain if re.search("^(#define|const)", t, re.M)]
        for change, pool in (self.drop_token, plain), (self.cut, plain), (self.remove_header, with_macros):
            for text in chance.sample(pool, min(len(pool), 30)):
                broken = change(text, chance)
                self.write("a.cu", broken)
                with self.subTest(change.__name__):
                    self.assertNotEqual(self.cudalint("a.cu", env=NO_TOOLKIT).returncode, 0, broken)
