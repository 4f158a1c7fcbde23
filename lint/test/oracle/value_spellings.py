"""Faults that hinge on values, each in every combination of its spellings. One program is one line."""

import itertools
from typing import NamedTuple

HEADERS = {
    "cub::": "cub/cub.cuh",
    "std::": "memory vector algorithm array cstring cstdint cstdlib",
    "assert(": "cassert",
    "half": "cuda_fp16.h",
}


class Family(NamedTuple):
    rule: str
    text: str  # @0 is the fault or the fix, and @1, @2... are spellings, which may use each other
    fault: str
    fix: str
    spellings: tuple[list[str], ...]
    misses: tuple[str, ...] = ()  # the faults that hold one of these texts are known misses

    def programs(self, part: str) -> list[str]:
        return [fill(self.text, part, *chosen) for chosen in itertools.product(*self.spellings)]


def fill(text: str, *parts: str) -> str:
    while "@" in text:
        for number, part in enumerate(parts):
            text = text.replace(f"@{number}", part)
    return text


def source_of(programs: list[str]) -> tuple[int, str]:
    """How many lines come before the first program, and the file."""
    text = "".join(f"namespace p{i} {{ {each} }}\n" for i, each in enumerate(programs))
    names = [name for word, line in HEADERS.items() if word in text for name in line.split()]
    return len(names), "".join(f"#include <{name}>\n" for name in names) + text


def launched(body: str, shape: str = "n, 128") -> str:
    parameters = "(float *out, const int *table, int n)"
    return (
        f"__global__ void kernel{parameters} {{ {body} }} "
        f"void run{parameters} {{ kernel<<<{shape}>>>(out, table, n); }}"
    )


IN_KERNELS = {
    "swept row": Family(
        "in-block-race",
        launched(
            "float *row = @1; if (@2) out[-1 - (int)blockIdx.x] = @3; @0"
            " for (int c = threadIdx.x; c < n; c += @4) row[c] *= 2;"
        ),
        "",
        "__syncthreads();",
        (
            ["out + blockIdx.x * n", "&out[(size_t)n * blockIdx.x]"],
            ["threadIdx.x == 0", "!threadIdx.x", "threadIdx.x == blockDim.x - 1"],
            ["row[table[blockIdx.x]]", "*(row + __ldg(table + blockIdx.x))"],
            ["128", "blockDim.x"],
        ),
    ),
    "marker": Family(
        "out-of-bounds",
        launched("@1 k = table[blockIdx.x * 128 + threadIdx.x]; if (@2@0) return; @3;"),
        " && table[0] > 0",
        "",
        (
            ["int", "long long", "const auto"],
            ["k == -1", "k < 0", "-1 == k", "!(k >= 0)"],
            ["atomicAdd(out + k, 1.0f)", "out[k] = 1"],
        ),
    ),
    "skipped barrier": Family(
        "in-block-race",
        launched(
            "__shared__ int tile[128]; int sum = 0; for (int pass = 0; pass < n; pass++) {"
            " tile[threadIdx.x] = table[pass * 128 + threadIdx.x]; __syncthreads();"
            " sum += tile[@1]; if (@2) { @0 continue; } sum++; __syncthreads(); }"
            " out[blockIdx.x * 128 + threadIdx.x] = sum;"
        ),
        "",
        "__syncthreads();",
        (["127 - threadIdx.x", "threadIdx.x ^ 64"], ["tile[0] < 0", "table[pass] == 3", "pass & 1"]),
    ),
    "vote": Family(
        "in-block-race",
        launched(
            "__shared__ int cells[128]; for (int i = threadIdx.x; @1; i += 128) {"
            " cells[threadIdx.x] = i; @0 int next = cells[@2]; __syncwarp();"
            " if (i < 1000) out[i] = next; }",
            "1, 128",
        ),
        "",
        "__syncwarp();",
        (
            ["__any_sync(~0u, i < 1000)", "!__all_sync(0xffffffff, i >= 1000)"],
            ["threadIdx.x ^ 1", "threadIdx.x / 32 * 32"],
        ),
    ),
    "unset index": Family(
        "uninitialized-read",
        launched("@1 slot@0; @2 slot = threadIdx.x; atomicAdd(@3, 1.0f);"),
        "",
        " = 0",
        (
            ["int", "unsigned"],
            ["if (threadIdx.x < 64)", "if (n > 32)", "for (int k = 32; k < n; k++)"],
            ["out + slot", "&out[2 * slot + 1]"],
        ),
    ),
    "unset store": Family(
        "uninitialized-read",
        launched("@1 value@0; @2 value = table[threadIdx.x]; int i = blockIdx.x * 128 + threadIdx.x; @3;"),
        "",
        " = 0",
        (
            ["float", "int"],
            ["if (threadIdx.x % 2)", "if (n > 32)", "if (table[0] == 1)"],
            ["out[i] = value", "atomicAdd(out, 2 * sqrtf(value))", "if (value > 0) out[i] = 1"],
        ),
    ),
    "absent lane": Family(
        "uninitialized-read",
        launched(
            "const int LANES = @0; int t = threadIdx.x; unsigned mask = @1;"
            " if (t >= LANES) return; float v = table[t];"
            " for (int d = 16; d; @2) v = @3(v, __shfl_@4_sync(mask, v, d)); if (!t) *out = v;",
            "1, 32",
        ),
        "24",
        "32",
        (
            ["__ballot_sync(~0u, t < LANES)", "~0u >> (32 - LANES)"],
            ["d /= 2", "d >>= 1"],
            ["fmaxf", "min"],
            ["down", "xor"],
        ),
    ),
    "reduction's result": Family(
        "uninitialized-read",
        launched(
            "using Reduce = cub::@1; __shared__ Reduce::TempStorage room[4];"
            " float all = Reduce(room[@2]).@3; if (@0) @4;",
            "n, 32",
        ),
        "true",
        "threadIdx.x == 0",
        (
            ["BlockReduce<float, 32>", "WarpReduce<float>"],
            ["0", "threadIdx.x / 32"],
            ["Sum((float)table[threadIdx.x])", "Reduce(1.0f, [](float a, float b) { return a * b; })"],
            ["atomicAdd(out, all)", "out[blockIdx.x * 32 + threadIdx.x] = 1 / all"],
        ),
    ),
    "precision": Family(
        "precision-loss",
        launched("double *a = (double *)out + blockIdx.x * 128 + threadIdx.x; @1 @2@0(@3)@4;"),
        "f",
        "",
        (["*a =", "*a +="], ["exp", "2 * sqrt"], ["*a", "*a - 1"], ["", " + *a"]),
    ),
    "epsilon": Family(
        "precision-loss",
        "template <class T> __global__ void kernel(T *a) { int i = threadIdx.x; @1 }"
        " void run(half *a) { kernel<<<1, 128>>>(a); }",
        "1e-8",
        "1e-4",
        (
            [
                "a[i] = T(1) / (a[i] + T(@0f));",
                "a[i] = T(1) / (a[i] + static_cast<T>(@0));",
                "const T eps = @0f; a[i] = T(1) / (a[i] + eps);",
                "constexpr float EPS = @0f; a[i] = T(1) / (a[i] + (T)EPS);",
                "const float eps = @0; a[i] = __hdiv(T(1), __hadd(a[i], __float2half(eps)));",
                "a[i] = __hmax(a[i], __float2half_rn(@0f));",
                "a[i] = __hmin(a[i], T(-@0f));",
                "half2 *pairs = (half2 *)a; pairs[i] = __hadd2(pairs[i], __float2half2_rn(@0f));",
            ],
        ),
    ),
    "precedence": Family(
        "clang-warning",
        "@1",
        "@2",
        "(@2)",
        (
            [
                launched("int t = threadIdx.x; if (@0 == 0) atomicAdd(out, 1.0f);"),
                "__device__ bool leads(int t) { return @0 == 0; } " + launched("if (leads(threadIdx.x)) atomicAdd(out, 1.0f);"),
                "template <class T> __global__ void kernel(T *out) { int t = threadIdx.x; if (@0 != 0) atomicAdd(out, T(1)); }"
                " void run(float *out) { kernel<<<1, 64>>>(out); }",
                launched("auto leads = [](int t) { return @0 == 0; }; if (leads(threadIdx.x)) atomicAdd(out, 1.0f);"),
                "struct Lane { int t; __device__ bool leads() const { return @0 == 0; } }; "
                + launched("if (Lane{(int)threadIdx.x}.leads()) atomicAdd(out, 1.0f);"),
                "__global__ void kernel() {} void run(int t) { kernel<<<1, @0 == 0 ? 64 : 32>>>(); }",
                "__global__ void kernel() {} static int threads(int t) { return @0 == 0 ? 64 : 32; }"
                " void run(int t) { kernel<<<1, threads(t)>>>(); }",
            ],
            ["t & 31", "t & (32 - 1)", "t ^ 1"],
        ),
    ),
    "wide shift": Family(
        "clang-warning",
        "template <int BITS> __global__ void kernel(unsigned long long *out, const unsigned *in)"
        " { unsigned word = in[threadIdx.x]; const int half_width = 32; out[threadIdx.x] = @1 @2 @3; }"
        " void run(unsigned long long *out, const unsigned *in) { kernel<32><<<1, 64>>>(out, in); }",
        "",
        "(unsigned long long)",
        (["@0 word", "@0 1"], ["<<", ">>"], ["32", "BITS", "half_width", "8 * sizeof(int)"]),
    ),
    "wrong counter": Family(
        "clang-warning",
        launched("float sum = 0; for (int i = 0; i < n; i++) for (int j = 0; @1; @2) sum += table[i]; atomicAdd(out, sum);"),
        "i",
        "j",
        (["j < n", "j != 4", "n > j"], ["@0++", "++@0", "@0 += 1"]),
    ),
}

WIDTHS = {
    "product in a wide sum": Family(
        "unchecked-size",
        "__global__ void kernel(float *out, @1 columns) { @1 row = blockIdx.x;"
        " for (size_t c = threadIdx.x; c < columns; c += 256) { @2 } }"
        " void run(float *out, @1 rows, @1 columns) { kernel<<<rows, 256>>>(out, columns); }",
        "",
        "(size_t)",
        (
            ["int", "unsigned"],
            [
                "out[@0 row * columns + c] = 0;",
                "size_t at = @0 row * columns; out[at + c] = 0;",
                "out[static_cast<long long>(@0 row * columns) + c] = 0;",
                "float *line = out + @0 columns * row; line[c] = 0;",
                "size_t at = c; at += @0 row * columns; out[at] = 0;",
                "auto at = @0 row; at *= columns; out[at + c] = 0;",
                "auto place = [=](auto r) { return r * columns; }; out[place(@0 row) + c] = 0;",
            ],
        ),
    ),
    "shifted index": Family(
        "unchecked-size",
        "__global__ void kernel(char *out) { @1 row = blockIdx.x; out[@2] = 0; }"
        " void run(char *out, int rows) { kernel<<<rows, 256>>>(out); }",
        "",
        "(size_t)",
        (
            ["int", "unsigned"],
            ["(@0 row << 8) + (size_t)threadIdx.x", "@0 row * 256 + (size_t)threadIdx.x", "@0 row << 8 | threadIdx.x"],
        ),
    ),
    "product that is widened": Family(
        "unchecked-size",
        "__global__ void kernel(float *, size_t) {} struct Shape { int w, h; int width() const { return w; } };"
        " void run(float **out, const float *in, int w, int h, const Shape &shape, const int *sizes, int2 both)"
        " { @1 @2; }",
        "",
        "(size_t)",
        (
            [
                "size_t count = @0 w * h;",
                "auto count = @0 w * h;",
                "size_t count = @0 shape.width() * shape.h;",
                "size_t count = @0 sizes[0] * sizes[1];",
                "size_t count = @0 (sizes[0] + w) * h;",
                "size_t count = @0 both.x * both.y * 3;",
                "auto count = @0 w; count *= h;",
                "size_t count = @0 w * h / 4 + 1;",
                "size_t count = w < h ? @0 w * h : @0 w * w;",
            ],
            [
                "cudaMalloc(out, count * sizeof(float))",
                "cudaMemcpyAsync(*out, in, sizeof(float) * count, cudaMemcpyDefault)",
                "kernel<<<1, 1>>>(*out + count, 1)",
            ],
        ),
    ),
    "narrowed count": Family(
        "unchecked-size",
        "using Count = @0; __global__ void kernel(float *out, Count n)"
        " { for (Count i = threadIdx.x; i < n; i += 256) out[i] = 0; }"
        " static Count same(Count n) { return n; }"
        " void run(float *out, size_t count, const std::vector<float> &items, long long rows) { @1; }",
        "int",
        "size_t",
        (
            [
                "kernel<<<1, 256>>>(out, @2)",
                "const Count n = @2; kernel<<<1, 256>>>(out, n)",
                "kernel<<<1, 256>>>(out, static_cast<Count>(@2))",
                "kernel<<<1, 256>>>(out, same(@2))",
            ],
            ["count", "items.size()", "rows * 3"],
        ),
    ),
    "narrowed grid": Family(
        "unchecked-size",
        "using Count = @0; __global__ void kernel(float *out, size_t n)"
        " { size_t i = blockIdx.x * (size_t)256 + threadIdx.x; if (i < n) out[i] = 0; }"
        " static Count blocks(Count n, Count size) { return (n + size - 1) / size; }"
        " void run(float *out, size_t count) { kernel<<<@1, 256>>>(out, count); }",
        "int",
        "size_t",
        (["blocks(count, 256)", "((Count)count + 255) / 256", "Count(count) / 256 + 1"],),
    ),
    "narrowed in the kernel": Family(
        "unchecked-size",
        "using Index = @0; __global__ void kernel(float *out, const size_t *starts, size_t n) { @1 }"
        " void run(float *out, const size_t *starts, size_t n) { kernel<<<(n + 255) / 256, 256>>>(out, starts, n); }",
        "int",
        "size_t",
        (
            [
                "Index i = blockIdx.x * (size_t)256 + threadIdx.x; if (i < n) out[i] = 0;",
                "for (Index i = blockIdx.x * (Index)256 + threadIdx.x; i < n; i += gridDim.x * (Index)256) out[i] = 0;",
                "if (blockIdx.x == 0) for (Index i = threadIdx.x; i < n; i += 256) out[i] = 0;",
                "Index start = starts[blockIdx.x]; out[start + threadIdx.x] = 0;",
            ],
        ),
        ("if (blockIdx.x == 0) for", "= starts["),
    ),
}

FILL = "__global__ void fill(float *a) { a[threadIdx.x] = 1; } "
ALLOCATE = (
    "static float *pageable() { return (float *)malloc(256); }"
    " static float *on_device() { float *p; cudaMalloc(&p, 256); return p; } "
)
# A class that keeps what `@0()` allocates, and has a method that does @1 with the pointer `p`.
KEEPERS = [
    "struct S { float *a; S() : a(@0()) {} void use(); }; void S::use() { float *p = a; @1; }",
    "struct S { float *a = nullptr; void use(); }; void S::use() { if (!a) a = @0(); float *p = a; @1; }",
    "struct S { float *a = nullptr; void need() { if (a == NULL) a = @0(); } void use(); }; void S::use() { need(); float *p = a; @1; }",
    "struct S { float *a; bool ready = false; void use(); }; void S::use() { if (!ready) { a = @0(); ready = true; } float *p = a; @1; }",
    "struct S { float *a = 0; int room = 0; void use(int n); }; void S::use(int n) { if (n > room) { a = @0(); room = n; } float *p = a; @1; }",
    "void use() { static float *p = nullptr; if (!p) p = @0(); @1; }",
    "static float *kept; static float *get() { return kept ? kept : kept = @0(); } void use() { float *p = get(); @1; }",
    "struct S { std::shared_ptr<float> a; S() { a.reset(@0(), [](float *) {}); } void use(); }; void S::use() { float *p = a.get(); @1; }",
    "struct S { std::shared_ptr<float> a; S() : a(@0(), [](float *) {}) {} void use(); }; void S::use() { float *p = a.get(); @1; }",
    "struct S { std::shared_ptr<float> a; void init(); void use(); }; void S::init() { a = std::shared_ptr<float>(@0(), [](float *) {}); } void S::use() { float *p = &*a; @1; }",
    "struct B { float *a; B() : a(@0()) {} }; struct S { std::shared_ptr<B> b; S() : b(std::make_shared<B>()) {} void use(); }; void S::use() { float *p = b->a; @1; }",
    "struct B { float *a; B() : a(@0()) {} }; struct S { std::unique_ptr<B> b; void use(); }; void S::use() { if (!b) b.reset(new B); float *p = b->a; @1; }",
    "struct S { std::vector<float *> all; S(int n) { for (int i = 0; i < n; i++) all.push_back(@0()); } void use(int k); }; void S::use(int k) { float *p = all[k]; @1; }",
    "struct S { std::vector<float *> all; S(int n) : all(n) { for (auto &a : all) a = @0(); } void use(); }; void S::use() { for (float *p : all) @1; }",
    "struct S { std::vector<float *> all; void init(int n); void use(int k); }; void S::init(int n) { all.resize(n); for (int i = 0; i < n; i++) all[i] = @0(); } void S::use(int k) { float *p = all.at(k); @1; }",
    "struct S { std::vector<float *> all; void add(); void use(); }; void S::add() { all.emplace_back(@0()); } void S::use() { float *p = all.back(); @1; }",
    "struct S { float *all[4]; S() { for (int i = 0; i < 4; i++) all[i] = @0(); } void use(int k); }; void S::use(int k) { float *p = all[k]; @1; }",
    "struct S { std::array<float *, 2> all; S() { all[0] = @0(); all[1] = @0(); } void use(int k); }; void S::use(int k) { float *p = all[k & 1]; @1; }",
    "struct P { int n; float *a; }; static P parts[4]; void init() { for (int i = 0; i < 4; i++) parts[i].a = @0(); } void use(int k) { float *p = parts[k].a; @1; }",
    "struct P { int n; float *a; }; struct S { P *parts; S(int n) { parts = new P[n]; for (int i = 0; i < n; i++) parts[i].a = @0(); } void use(int k); }; void S::use(int k) { float *p = parts[k].a; @1; }",
    "struct P { int n; float *a; }; struct S { std::vector<P> parts; S(int n) { for (int i = 0; i < n; i++) parts.push_back({i, @0()}); } void use(); }; void S::use() { for (const P &part : parts) { float *p = part.a; @1; } }",
    "struct P { int n; float *a; }; void init(P *parts, int n) { for (int i = 0; i < n; i++) parts[i].a = @0(); } void use(P *parts, int k) { float *p = parts[k].a; @1; }",
]
LOST_KEEPERS = ("b.reset(new B)", "all.back()", "init(P *parts")
STRIDED = "__global__ void fill(float *a, int step) { a[threadIdx.x * step] = step; } "

FIELDS = {
    "host memory in a field": Family(
        "host-pointer", FILL + ALLOCATE + "@2", "pageable", "on_device", (["fill<<<1, 64>>>(p)"], KEEPERS), LOST_KEEPERS
    ),
    "device memory in a field": Family(
        "device-pointer-on-host",
        FILL + ALLOCATE + "@2",
        "on_device",
        "pageable",
        (["p[0] = 1"], KEEPERS),
        (*LOST_KEEPERS, "bool ready", "n > room", "static P parts"),
    ),
    "field that nothing sets": Family(
        "uninitialized-read",
        STRIDED + "@1",
        "",
        "n = 64;",
        (
            [
                "class S { float *a; int n; public: S(float *a) : a(a) { @0 } void use(); }; void S::use() { @2; }",
                "class S { float *a; int n; public: S(); void use(); }; S::S() { cudaMalloc(&a, 1 << 20); @0 } void S::use() { @2; }",
                "class S { float *a; int n; public: void init(float *b); void use(); }; void S::init(float *b) { a = b; @0 } void S::use() { @2; }",
                "class B { protected: int n; B() { @0 } }; class S : B { float *a; public: S(float *a) : a(a) {} void use(); }; void S::use() { @2; }",
                "template <class T> class S { T *a; int n; public: S(T *a) : a(a) { @0 } void use() { @2; } }; template class S<float>;",
                "struct S { float *a; int n; S(float *a) : a(a) { @0 } void use() { @2; } }; void run(float *a) { S s(a); s.use(); }",
                "struct S { float *a; int n; S(float *a) : a(a) { @0 } void use() { @2; } }; void run(float *a) { S *s = new S(a); s->use(); }",
                "struct S { float *a; int n; S(float *a) : a(a) { @0 } void use() { @2; } }; void run(float *a) { std::make_unique<S>(a)->use(); }",
                "struct S { float *a; int n; void init(float *b) { a = b; @0 } void use() { @2; } }; void run(float *a) { S *s = (S *)malloc(sizeof *s); s->init(a); s->use(); }",
            ],
            ["fill<<<1, n>>>(a, 1)", "fill<<<1, 64>>>(a, n)", "cudaMemset(a, 0, n * sizeof(float))"],
        ),
        # A caller out of sight may clear it, derive from it, or instantiate another method.
        ("public: void init", "protected:", "template class"),
    ),
    "read before a copy ends": Family(
        "missing-sync",
        "float run(const float *device, int n, cudaStream_t stream) { float *host; @1;"
        " cudaMemcpyAsync(host, device, @2, cudaMemcpyDeviceToHost, stream); @0 @3 }",
        "",
        "cudaStreamSynchronize(stream);",
        (
            ["cudaMallocHost(&host, n * sizeof(float))", "cudaHostAlloc(&host, 1 << 20, 0)"],
            ["n * sizeof(float)", "sizeof *host * (size_t)n"],
            [
                "return host[1];",
                "return *(host + 3);",
                "return host[n - 1];",
                "return host[n / 2];",
                "float sum = 0; for (int i = 1; i < n; i++) sum += host[i]; return sum;",
                "const float2 *pairs = (const float2 *)host; return pairs->y;",
            ],
        ),
    ),
    "unused pitch": Family(
        "pitch-index",
        "__global__ void kernel(float *a, size_t pitch, int w, int h) { int x = blockIdx.x * 16 + threadIdx.x,"
        " y = blockIdx.y * 16 + threadIdx.y; if (x < w && y < h) @1 = 0; } void run(int w, int h) { float *a; size_t pitch; @2;"
        " kernel<<<dim3((w + 15) / 16, (h + 15) / 16), dim3(16, 16)>>>(a, pitch, w, h); }",
        "w",
        "(pitch / sizeof(float))",
        (
            ["a[y * @0 + x]", "(a + @0 * y)[x]", "((float *)((char *)a + y * @0 * sizeof(float)))[x]"],
            [
                "cudaMallocPitch(&a, &pitch, w * sizeof(float), h)",
                "cudaPitchedPtr p; cudaMalloc3D(&p, make_cudaExtent(w * 4, h, 1)); a = (float *)p.ptr; pitch = p.pitch",
            ],
        ),
    ),
}

FAMILIES = IN_KERNELS | WIDTHS | FIELDS
