"""What comments and baselines hide, and what they must not; and what is shown as one finding."""

import json
import shutil

from harness import CLEAN, ROOT, ScratchTest

TWO_RACES = """\
__global__ void mix(int *p) {
    __shared__ int s[128];
    s[0] = threadIdx.x; // FIRST
    __syncthreads();
    s[threadIdx.x] = p[threadIdx.x];
    p[threadIdx.x] = s[127 - threadIdx.x];
}
void run(int *d) { mix<<<1, 128>>>(d); }
"""
TWO_KERNELS = """\
__global__ void mark(int *v) { v[0] = blockIdx.x; } // FIRST
__global__ void shift(int *v) { int t = v[threadIdx.x + 1]; v[threadIdx.x] = t; }
void run(int *x) {
    mark<<<2, 1>>>(x);
    shift<<<1, 128>>>(x);
}
"""
TWO_SCOPES = """\
__global__ void mark(int *v) {
    if (threadIdx.x == 0) v[1000] = blockIdx.x; // FIRST
    v[blockIdx.x] = threadIdx.x;
}
void run(int *x) { mark<<<2, 64>>>(x); }
"""
TWO_READS = """\
__global__ void fill(float *p) { p[threadIdx.x] = 1.0f; }
int main() {
    float *m; cudaMallocManaged(&m, 400);
    fill<<<1, 32>>>(m);
    float a = m[0]; // FIRST
    return m[2] + a;
}
"""
TWO_INDICES = """\
__global__ void fill(float *p) {
    p[threadIdx.x + 1] = 1.0f; // FIRST
    __syncthreads();
    p[threadIdx.x * 2] = 2.0f;
}
int main() { float *d; cudaMalloc(&d, 128); fill<<<1, 32>>>(d); }
"""
TWO_BARRIERS = """\
__global__ void wait() {
    if (threadIdx.x < 8) __syncthreads(); // FIRST
    if (threadIdx.x % 2) __syncthreads();
}
void run() { wait<<<1, 64>>>(); }
"""
TWO_LAUNCHES = """\
__global__ void fill(float *p) { p[threadIdx.x] = 1.0f; }
int main() {
    float *a, *b; cudaMalloc(&a, 100); cudaMalloc(&b, 100);
    fill<<<1, 32>>>(a); // FIRST
    fill<<<1, 32>>>(b);
}
"""
TWO_CALLS = """\
__device__ void put(float *p, int i) { p[i] = 1.0f; }
__global__ void fill(float *p) {
    put(p, threadIdx.x + 1); // FIRST
    __syncthreads();
    put(p, threadIdx.x * 2);
}
int main() { float *d; cudaMalloc(&d, 128); fill<<<1, 32>>>(d); }
"""
OPERATOR = """\
__device__ void operator+=(float2 &a, float2 b) { a.x += b.x; a.y += b.y; } // INSIDE
__global__ void sum(float2 *total, const float2 *parts) {
    total[blockIdx.x] += parts[threadIdx.x];
}
void run(float2 *total, float2 *parts) { sum<<<1, 64>>>(total, parts); }
"""
REDUCTION = """\
template <int SIZE> __global__ void sum(int *p) {
    __shared__ volatile int s[64];
    s[threadIdx.x] = p[threadIdx.x];
    __syncthreads();
    if (threadIdx.x >= 16) return;
    if (SIZE >= 32) s[threadIdx.x] += s[threadIdx.x + 8];
    if (SIZE >= 16) s[threadIdx.x] += s[threadIdx.x + 4];
    if (threadIdx.x < 2) s[threadIdx.x] += s[threadIdx.x + 2];
    p[threadIdx.x] = s[threadIdx.x];
}
void run(int *d) { sum<32><<<1, 64>>>(d); sum<16><<<1, 64>>>(d); sum<8><<<1, 64>>>(d); }
"""
KERNEL = "__global__ void fill(float *p) { p[blockIdx.x * blockDim.x + threadIdx.x] = 1.0f; }\n"
CALLER = '#include "k.cuh"\nint main() {\n  float *d; cudaMalloc(&d, 4000);\n  fill<<<4, 256>>>(d);\n}\n'


class HidingTest(ScratchTest):
    def places(self, *arguments):
        return [(finding.line, finding.rule) for finding in self.findings(*arguments)]

    def report(self, *arguments):
        return json.loads(self.cudalint("--format=json", *arguments).stdout)["findings"]

    def record(self, *arguments):
        run = self.cudalint("--write-baseline=known.json", *arguments)
        self.assertEqual(run.returncode, 0, run.stderr)


class OtherFaultsTest(HidingTest):
    CASES = (
        (TWO_RACES, "in-block-race", (5, "in-block-race")),
        (TWO_KERNELS, "cross-block-race", (2, "in-block-race")),
        (TWO_LAUNCHES, "out-of-bounds", (1, "out-of-bounds")),
        (TWO_CALLS, "out-of-bounds", (1, "out-of-bounds")),
        (TWO_SCOPES, "cross-block-race", (3, "in-block-race")),
        (TWO_READS, "missing-sync", (6, "missing-sync")),
        (TWO_INDICES, "out-of-bounds", (4, "out-of-bounds")),
        (TWO_BARRIERS, "divergent-barrier", (3, "divergent-barrier")),
    )

    def test_a_comment_leaves_them(self):
        for text, rule, other in self.CASES:
            with self.subTest(text):
                self.write("a.cu", text.replace("FIRST", f"cudalint: ignore[{rule}]"))
                self.assertEqual(self.places("a.cu"), [other])

    def test_a_baseline_leaves_new_ones(self):
        for text, _, other in self.CASES[4:]:
            with self.subTest(text):
                lines = text.split("\n")
                self.write("a.cu", "\n".join(lines[: other[0] - 1] + lines[other[0] :]))
                self.record("a.cu")
                self.write("a.cu", text)
                self.assertEqual(self.places("--baseline=known.json", "a.cu"), [other])
                self.record("a.cu")
                self.assertEqual(self.places("--baseline=known.json", "a.cu"), [])

    def test_a_new_caller(self):
        self.write("k.cuh", KERNEL)
        self.write("m.cu", CALLER)
        self.record(".")
        self.write("z.cu", CALLER)
        for path in ".", "z.cu":
            (finding,) = self.report("--baseline=known.json", path)
            self.assertEqual({note.get("file", "z.cu") for note in finding["notes"]}, {"z.cu"})

    def test_a_new_unchecked_kernel(self):
        first = "__global__ void a(int *p) { p[threadIdx.x] = FOO; }\n"
        self.write("a.cu", first)
        self.record("a.cu")
        self.write("a.cu", first + "__global__ void b(int *p) { p[BAR] = 1; }\n")
        self.assertEqual(self.places("--baseline=known.json", "a.cu"), [(2, "incomplete-analysis")])

    def test_a_comment_on_unchecked_code_accepts_one_reason(self):
        kernels = [f"__global__ void k{i}(int *p) {{ p[0] = {n}; }}" for i, n in enumerate("AAB")]
        kernels[1] += " // cudalint: ignore[incomplete-analysis]"
        self.write("a.cu", "\n".join(kernels))
        self.assertEqual(self.places("a.cu"), [(3, "incomplete-analysis")])

    def test_a_comment_covers_the_effects_of_its_fault(self):
        update = "__global__ void add(int *v) { v[0] += 1; } // NOLINT(cross-block-race)\n"
        self.write("a.cu", update + "void run(int *v) { add<<<2, 64>>>(v); }\n")
        self.assertEqual(self.places("a.cu"), [])


class OneCauseTest(HidingTest):
    def test_a_reduction_in_several_instances(self):
        self.write("a.cu", REDUCTION)
        (finding,) = self.report("a.cu")
        lines = {place.get("line") for place in (finding, *finding["notes"])}
        self.assertLessEqual({6, 7}, lines)

    def test_one_race_on_several_arrays(self):
        updates = "    a[blockIdx.x] += 1;\n    b[blockIdx.x] += 2;\n"
        kernel = f"__global__ void add(int *a, int *b) {{\n{updates}}}\n"
        self.write("a.cu", kernel + "void run(int *a, int *b) { add<<<1, 64>>>(a, b); }\n")
        (finding,) = self.report("a.cu")
        self.assertEqual([finding["line"], finding["notes"][-1]["line"]], [2, 3])

    def test_a_fault_in_an_operator_stands_at_its_use(self):
        self.write("a.cu", OPERATOR)
        (finding,) = self.findings("a.cu")
        self.assertEqual(finding.line, 3)
        self.assertIn("`total`", finding.message)
        self.write("a.cu", OPERATOR.replace("INSIDE", "NOLINT(in-block-race)"))
        self.assertEqual(self.places("a.cu"), [])

    def test_one_index_into_many_arrays(self):
        names = "abcdefgh"
        stores = "".join(f"    {n}[i + {k % 3}] = 1;\n" for k, n in enumerate(names))
        arrays = "".join(f"__device__ int {name}[100];" for name in names)
        kernel = f"__global__ void fill() {{ int i = threadIdx.x * 4;\n{stores}}}\n"
        self.write("a.cu", arrays + kernel + "void run() { fill<<<1, 32>>>(); }\n")
        (finding,) = self.report("a.cu")
        also = [note["line"] for note in finding["notes"] if note["message"].startswith("also")]
        self.assertEqual([finding["line"], *also], list(range(2, 10)))
        self.assertIn("note: and 2 more", self.cudalint("a.cu").stdout)


class BaselineFileTest(HidingTest):
    def test_no_other_file_is_replaced(self):
        self.write("b.cu", CLEAN)
        report = self.cudalint("--format=json", "b.cu").stdout
        for name, text in ("a.cu", CLEAN), ("empty.cu", ""), ("p.json", "{}"), ("r.json", report):
            path = self.write(name, text)
            run = self.cudalint("--write-baseline", name, "b.cu")
            self.assertEqual((run.returncode, path.read_text()), (2, text))
            self.assertIn("not a baseline", run.stderr)

    def test_one_with_a_merge_conflict_is_replaced(self):
        self.write("a.cu", CLEAN)
        path = self.write("known.json", '{\n  "version": 1,\n  "findings": [\n<<<<<<< HEAD\n')
        self.record("a.cu")
        self.assertEqual(json.loads(path.read_text())["findings"], [])

    def test_reformatting(self):
        self.write("k.cuh", KERNEL)
        self.write("m.cu", CALLER)
        self.record(".")
        self.write("k.cuh", KERNEL.replace(" ", " /* c */\r\n\t"))
        self.write("m.cu", CALLER.replace("\n  ", " ").replace("(", "(\n    "))
        self.assertEqual(self.places("--baseline=known.json", "."), [])


class FirstReleaseTest(HidingTest):
    """The folder's settings, comments and baseline were written for, and by, version 0.1.0."""

    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "testdata/first-release", self.folder, dirs_exist_ok=True)

    def test_they_hide_what_they_hid(self):
        self.assertEqual(self.places("--baseline=known.json", "."), [])
        shown = {finding.path for finding in self.findings(".")}
        recorded = json.loads((self.folder / "known.json").read_text())["findings"]
        self.assertEqual(shown, {entry["file"] for entry in recorded})

    def test_also_after_reformatting(self):
        for path in self.folder.glob("known/*"):
            path.write_text(path.read_text().replace(" = ", " =\n").replace(">>>(", ">>>(\n"))
        self.assertEqual(self.places("--baseline=known.json", "."), [])

    def test_also_when_a_finding_has_moved_or_has_other_notes(self):
        baseline = json.loads((self.folder / "known.json").read_text())
        entry = next(each for each in baseline["findings"] if each["rule"] == "host-pointer")
        for change in {"related": ["intmain(){"]}, {"code": "values[threadIdx.x]=1.0f;"}:
            entry.update(change)
            self.write("known.json", json.dumps(baseline))
            self.assertEqual(self.places("--baseline=known.json", "."), [])

    def test_they_hide_no_more(self):
        path = self.folder / "known/host.cu"
        path.write_text(path.read_text() + "__global__ void add(int *p) { p[0] = blockIdx.x; }\n")
        (finding,) = self.findings("--baseline=known.json", ".")
        self.assertEqual(finding.rule, "cross-block-race")
