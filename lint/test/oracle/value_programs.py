"""Programs whose values are probed, both by the evaluator and by running them."""

import random

INTEGERS = ["int", "unsigned", "size_t", "long long", "short", "unsigned char", "signed char"]
VARIABLES = 5

PRELUDE = """\
#include <algorithm>
#include <array>
#include <functional>
#include <memory>
#include <numeric>
#include <optional>
#include <tuple>
#include <vector>
#define REDUCED(value) ((unsigned long long)(value) % 60013 + 1)
#ifdef __CUDACC__
#include <cuda_fp16.h>
__global__ void probe() {}
#define PROBE(value) probe<<<REDUCED(value), 1>>>()
#define DEVICE_PROBE(value) out[REDUCED(value)] = 0
#define RUN(kernel) kernel<<<1, 1>>>(out)
#else
#include <cstdio>
#define __global__
#define __host__
#define __device__
#define PROBE(value) printf("%d %llu\\n", __LINE__, REDUCED(value))
#define DEVICE_PROBE PROBE
#define RUN(kernel) kernel(out)
// The programs keep to whole numbers below 2048, which a half holds exactly.
struct __half {
    float value;
    __half(float from) : value(from) {}
    operator float() const { return value; }
    __half &operator+=(const __half &other) { value += other.value; return *this; }
};
#endif
#define BOTH __host__ __device__
struct Counter {
    int count;
    BOTH explicit Counter(int start) : count(start) {}
    BOTH Counter(const Counter &other) : count(other.count + 1) {}
    BOTH Counter &operator+=(int step) { count += step; return *this; }
    BOTH operator int() const { return count; }
};
struct Restore {
    int &place, old;
    BOTH Restore(int &place, int value) : place(place), old(place) { place = value; }
    BOTH ~Restore() { place = old + 1; }
};
struct Base { int first; BOTH virtual int get() const { return first; } };
struct Derived : Base { int second; BOTH int get() const override { return first - second; } };
struct Pair { short small[3]; long long large; };
union Bits { unsigned whole; unsigned char bytes[4]; };
template <class T> BOTH void exchange(T &a, T &b) { T spare = a; a = b; b = spare; }
BOTH inline int depth(int n) { return n <= 0 ? 0 : 2 + depth(n - 1); }
"""

# {v} is a variable, {e} a number within 1000 of zero, {k} a small positive one, {t} a test.
ANYWHERE = [
    "{v} = {e};",
    "{v} = {e} * {e};",
    "{v} += {e};",
    "{v} = (unsigned){e} >> {k};",
    "{v} = (size_t){e} / {k};",
    "{v} = ~(unsigned){e} ^ (unsigned){e} << {k};",
    "{v} = {v} < {v};",
    "if ({t}) {v} = {e}; else {v} -= {k};",
    "switch ({e} % 3) {{ case 0: {v} = {e}; case 1: {v} += 2; break; default: {v} = {k}; }}",
    "for (int i = 0, n = {e}; i < n; i += {k}) {v} += 3;",
    "for (int i = {k}; i < 200; i *= 2) {{ if (i % 3 == 0) continue; {v} += i; }}",
    "for (int i = 0, n = {e}; i < 90; i++) {{ if (i > n) break; {v} = i; }}",
    "for (unsigned n = {k} * 20, i = n - 1; i < n; i--) {v} += 1;",
    "for (size_t i = {k} * 30; i-- > 0;) {v} += 2;",
    "for (size_t n = {k} * 30, i = n; i <= n; i -= {k}) {v} += 1;",
    "for (unsigned char c = {k} * 16; c != 0; c += 16) {v} += 1;",
    "for (int i = 0; i != {k} * 60; i += 6) {v} += 1;",
    "{{ unsigned left = {k} * 50, n = 0; while (left > 0 && n < 99) left -= 7, n++; {v} = n; }}",
    "{{ int n = {e}; do n -= 9; while (n > 0); {v} = n; }}",
    "{{ Counter a({e}); Counter b = a; b += {k}; {v} = a + b; }}",
    "{{ int x = {e}; {{ Restore scope(x, {k}); {v} = x; }} {v} += x; }}",
    "{{ Derived d; d.first = {e}; d.second = {k}; const Base &b = d; {v} = b.get(); }}",
    "{{ Pair p = {{{{1, 2, {k}}}, {e}}}, q = p; q.small[{k} % 3] = 7; {v} = q.small[2] + p.large; }}",
    "{{ Bits b; b.whole = {e}; b.bytes[{k} % 4] = 1; {v} = b.whole; }}",
    "{{ int a[4] = {{{e}, 2}}, *p = a + {k} % 4; *p += 5; {v} = a[0] + a[3]; }}",
    "{{ int a[6] = {{}}; for (int i = 0; i < 6; i++) a[i] = i * {k}; {v} = a[{k} % 6]; }}",
    "{{ int a = {e}, b = {e}; exchange(a, b); {v} = a - 2 * b; }}",
    "{{ int x = {e}; auto f = [&] {{ return x++; }}; f(); {v} = f() + 1; {v} += x; }}",
    "{{ int x = {e}; auto f = [x](auto y) mutable {{ return x += y; }}; f(1); {v} = f({k}) - x; }}",
    "{{ __half h = (float){k}; h += __half(3.f); {v} = (int)(float)h; }}",
    "{v} = (int)({e} / 4.f) + (int)(double){e};",
    "{v} = depth({k});",
]
ON_HOST = [
    "{{ std::vector<int> w({k}, 4); w.push_back({e}); {v} = w.size() + w.back(); }}",
    "{{ std::vector<int> w = {{{e}, 2, 3}}, u = w; u[0] += 1; {v} = w[0] + u[0]; }}",
    "{{ std::vector<int> w = {{1, {e}, 3}}; for (int &x : w) x += {k}; {v} = w[1]; }}",
    "{{ std::vector<int> w = {{5, {e}, 3}}; std::sort(w.begin(), w.end()); {v} = w[0]; }}",
    "{{ std::vector<int> w = {{5, {e}, 3}}; w.pop_back(); {v} = w.size(); }}",
    "{{ std::vector<int> w = {{5, {e}, 3}}; w.erase(w.begin()); {v} = w[0]; }}",
    "{{ std::vector<int> w = {{5, {e}}}; w.resize({k}); {v} = w.back(); }}",
    "{{ std::array<int, 3> a = {{{e}, 1, 2}}; a.fill({k}); {v} = a[0] + a.size(); }}",
    "{{ int a[3] = {{{e}, 1, 2}}; std::reverse(a, a + 3); {v} = a[0]; }}",
    "{{ int a[2] = {{{k}, 4}}; std::for_each(a, a + 2, [&](int x) {{ {v} += x; }}); }}",
    "{{ int a[2] = {{{k}, 4}}; std::for_each(a, a + 2, [&](auto x) {{ {v} += x; }}); }}",
    "{{ int a[3], n = {e}; std::generate(a, a + 3, [&] {{ return n++; }}); {v} = n; }}",
    "{{ std::function<int(int)> f = [&](int x) {{ return {v} += x; }}, g = f; g({k}); f(1); }}",
    "{{ auto f = std::bind([&](int x) {{ {v} += x; }}, {k}); {v} = 3; f(); }}",
    "{{ auto p = std::make_unique<int>({e}); *p += 1; {v} = *p; }}",
    "{{ auto p = std::make_shared<int>(2), q = p; *p = {e}; *q += 1; {v} = *p; }}",
    "{{ std::optional<int> o; if ({t}) o = {e}; {v} = o.value_or({k}); }}",
    "{{ int a = 1, b = 2; std::tie(a, b) = std::make_pair({e}, {k}); {v} = a + b; }}",
    "{{ int a = 1; auto r = std::ref(a); a = 2; r.get() = {e}; {v} = a; }}",
    "{{ auto [a, b] = std::make_pair({e}, {k}); {v} = a * b; }}",
    "{v} = std::max({e}, {e}) + std::gcd({e}, 12) + std::min<size_t>({e}, {k});",
    "{v} = global++;",
    "{v} = counted();",
]


class Holes:
    """Gives each hole of a statement a fresh choice."""

    def __init__(self, dice):
        self.dice = dice

    def __getitem__(self, hole):
        dice = self.dice
        if hole == "v":
            return f"v{dice.randrange(VARIABLES)}"
        if hole == "k":
            return str(dice.randint(1, 7))
        if hole == "t":
            return f"{self['v']} {dice.choice(['<', '>=', '==', '!='])} {self['e']}"
        operation = dice.choice(["+", "-", "/", "%", "&", "|"])
        return f"(int)(({self['v']} {operation} {dice.randint(1, 99)}) % 1000)"


def body(dice, statements, probe):
    rows = [f"{dice.choice(INTEGERS)} v{i} = {dice.randint(-100, 100)};" for i in range(VARIABLES)]
    for _ in range(4):
        rows.append(dice.choice(statements).format_map(Holes(dice)))
        rows += [f"{probe}(v{i});" for i in range(VARIABLES) if f"v{i}" in rows[-1]]
    return rows


def program(seed):
    dice = random.Random(seed)
    return [
        f"namespace program{seed} {{",
        f"static int global = {dice.randint(1, 9)};",
        f"static struct Setup {{ Setup() {{ global *= {dice.randint(1, 3)}; }} }} setup;",
        "static int counted() { static Counter calls(global++); return calls += 1; }",
        "__global__ void kernel(char *out) {",
        *body(dice, ANYWHERE, "DEVICE_PROBE"),
        "}",
        "static void run(char *out) {",
        *body(dice, ANYWHERE + ON_HOST * 2, "PROBE"),
        "RUN(kernel);",
        "}",
        "}",
    ]


def source(seeds):
    rows = [row for seed in seeds for row in program(seed)]
    calls = [f"program{seed}::run(out);" for seed in seeds]
    return PRELUDE + "\n".join([*rows, "extern char *out;", "int main() {", *calls, "}"]) + "\n"
