"""One elementwise program, its faults, and ways to spell each part that keep its meaning.

In a spelling, N is the count of items, B the threads of a block, and WORK the statement for item i.
"""

import random
import re
from typing import NamedTuple

HEADERS = """\
#include <algorithm>
#include <cmath>
#include <cooperative_groups.h>
#include <vector>
int item_count();
struct Batch { int rows, columns; size_t size() const; };
struct Shape {
    std::vector<int> extents;
    int volume() const { int all = 1; for (int each : extents) all *= each; return all; }
};
extern int items_in_all;
struct Arrays { const float *in; float *out; };
struct Twice { __device__ float operator()(float x) const { return 2 * x; } };
inline int div_up(int a, int b) { return (a + b - 1) / b; }
template <int D, class T> constexpr T tiles(T n) { return n / D + (n % D > 0); }
inline int round_up(int a, int b) { return a % b ? a + b - a % b : a; }
"""
# Each program has its own, since findings at one place are shown as one.
HELPERS = """\
template <class T> __device__ bool within(T i, int n) { return i < (T)n; }
__device__ inline void twice(const float *from, float *to) { *to = 2 * *from; }
template <class F> __device__ float apply(F f, float x) { return f(x); }
"""

SPELLINGS = {
    "rounding": [
        "int blocks = (N + B - 1) / B;",
        "int blocks = (N - 1) / B + 1;",
        "int blocks = N % B == 0 ? N / B : N / B + 1;",
        "int blocks = N / B + (N % B != 0);",
        "int blocks = (int)ceilf((float)N / B);",
        "int blocks = std::ceil(double(N) / double(B));",
        "int blocks = div_up(N, B);",
        "int blocks = N / B; if (blocks * B < N) blocks++;",
        "int blocks = round_up(N, B) / B;",
        "int blocks = ((N + B - 1) & ~(B - 1)) / B;",
        "int blocks = std::max(1, (N + B - 1) / B);",
        "int blocks = (N + B) / B - (N % B == 0);",
        "int blocks = 0; while (blocks * B < N) blocks++;",
        "int blocks = (2 * N + 2 * B - 1) / (2 * B);",
        "int blocks = tiles<B / 32>(tiles<32>(N));",
    ],
    "size": [
        "int n = first;",
        "int n = first + second;",
        "int n = batch.rows * batch.columns + first;",
        "int n = first * second;",
        "int n = item_count();",
        "int n = values.size();",
        "int n = batch.rows;",
        "int n = shape.volume();",
        "int n = items_in_all;",
        "int n = batch.size();",
        "int n = 3 * first;",
        "int n = std::max(first, second);",
        "int n = second - first;",
        "const int n = 1025;",
        "int n = first * second * batch.rows * batch.columns;",
    ],
    "index": [
        "int i = START + threadIdx.x;",
        "size_t i = threadIdx.x + (size_t)START;",
        "long long i = START; i += threadIdx.x;",
        "unsigned i = START + threadIdx.x;",
        "int lane = threadIdx.x % 32, i = START + threadIdx.x / 32 * 32 + lane;",
        "int i = START + ((threadIdx.x >> 4) << 4) + (threadIdx.x & 15);",
        "auto block = cooperative_groups::this_thread_block(); int i = START + block.thread_rank();",
        "auto rank = [] { return START + threadIdx.x; }; int i = rank();",
        "int i = START + blockDim.x * threadIdx.y + threadIdx.x;",
    ],
    "guard": [
        "if (i < n) { WORK }",
        "if (i >= n) return; WORK",
        "if (!(i < n)) return; WORK",
        "if (i <= n - 1) { WORK }",
        "bool is_live = n > i; if (is_live) { WORK }",
        "if (within(i, n)) { WORK }",
        "do { if (i >= n) break; WORK } while (0);",
        "if (n - (int)i > 0) { WORK }",
        "if (i >= n) goto end; { WORK } end:;",
    ],
    "work": [
        "out[i] = 2 * in[i];",
        "twice(in + i, out + i);",
        "in += i; out += i; *out = 2 * *in;",
        "auto step = [=](size_t at) { out[at] = 2 * in[at]; }; step(i);",
        "atomicAdd(&out[i], in[i]);",
        "out[i] = apply(Twice(), in[i]);",
        "out[i] = in[i] + (i & 1) + i % 3;",
        "float sum = 0; for (int k = 0; k < 4; k++) sum += k * in[i]; out[i] = sum;",
        "Arrays all = {in, out}; all.out[i] = all.in[i] + 1;",
        "out[i] = i < 5 ? 0 : in[i];",
        "if (in[i] > 0) out[i] = in[i];",
        "out[i] = i % 2 ? in[i] : -__ldg(in + i);",
    ],
    "launch": [
        "kernel<<<blocks, B>>>(in, out, n);",
        "dim3 grid(blocks), block; block.x = B; kernel<<<grid, block>>>(in, out, n);",
        "auto go = [&] { kernel<<<blocks, B>>>(in, out, n); }; go();",
        "auto go = [](auto k, dim3 grid, auto... a) { k<<<grid, B>>>(a...); }; go(kernel, blocks, in, out, n);",
        "for (int step = 0; step < 100; step++) kernel<<<blocks, B>>>(in, out, n);",
        "if (blocks > 0) kernel<<<dim3(blocks, 1, 1), B, 0, cudaStreamPerThread>>>(in, out, n);",
        "void *all[] = {&in, &out, (void *)&n}; cudaLaunchKernel((void *)kernel, blocks, B, all);",
        "for (size_t at = 0; at < 3 * (size_t)n; at += n) kernel<<<blocks, B>>>(in + at, out + at, n);",
        "for (int c = 0; c < chunks; c++) kernel<<<blocks, B>>>(in, out + (size_t)c * n, n);",
    ],
    "memory": ["", "cudaMalloc(&out, BYTES); cudaMemset(out, 0, BYTES);"],
}


class Fault(NamedTuple):
    counted: str = "n"
    start: str = "blockIdx.x * blockDim.x"
    tested: str | None = "n"
    after_rounding: str = ""


FAULTS = {
    "none": Fault(),
    "no guard": Fault(tested=None),
    "guard one too wide": Fault(tested="(n + 1)"),
    "grid rounded down": Fault(counted="(n - (B - 1))"),
    "grid one item short": Fault(counted="(n - 1)"),
    "grid for half of the items": Fault(counted="(n / 2)"),
    "grid capped": Fault(after_rounding="blocks = std::min(blocks, 4);"),
    "block index added": Fault(start="(blockIdx.x + blockDim.x)"),
    "block index not scaled": Fault(start="blockIdx.x"),
    "block index dropped": Fault(start="0"),
    "blocks too far apart": Fault(start="2 * blockIdx.x * blockDim.x"),
}


def is_held_out(position):
    """A third of the spellings were not run while the analysis was written."""
    return position % 3 == 2


def choices(seed, held_out):
    """A position for each part. With `held_out`, at least one of them is such a spelling."""
    dice = random.Random(seed)
    while True:
        chosen = {
            part: dice.choice([i for i in range(len(all)) if held_out or not is_held_out(i)])
            for part, all in SPELLINGS.items()
        }
        if not held_out or any(map(is_held_out, chosen.values())):
            return chosen


def program(name, chosen, fault):
    """One line, so that a finding's line tells the program."""
    part = {key: SPELLINGS[key][position] for key, position in chosen.items()}
    body = re.sub(r"\bn\b", fault.tested, part["guard"]) if fault.tested else "WORK"
    body = body.replace("WORK", part["work"])
    copies = 3 if "out +" in part["launch"] else 1
    memory = part["memory"].replace("BYTES", f"{copies} * sizeof(float) * n")
    host = re.sub(r"\bN\b", fault.counted, part["rounding"]) + fault.after_rounding
    return (
        f"namespace {name} {{ constexpr int B = 256; {' '.join(HELPERS.split())}"
        " __global__ void kernel(const float *in, float *out, int n)"
        f" {{ {part['index'].replace('START', fault.start)} {body} }}"
        " void run(const float *in, float *out, int first, int second, int chunks,"
        " const Batch &batch, const Shape &shape, const std::vector<float> &values)"
        f" {{ {part['size']} if (n < B || chunks > 3) return; {memory} {host}"
        f" {part['launch']} }} }}"
    )
