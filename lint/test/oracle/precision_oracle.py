"""Checks `precision-loss` against running each kernel twice. See docs/internals/oracle.md."""

import argparse
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

from truth import COMPILER
from unset_oracle import reported_lines
from unset_programs import Case

FUNCTIONS = {"exp": 1, "sqrt": 1, "tanh": 1, "sin": 1, "fmax": 2, "fmin": 2, "pow": 2}
# The second run has what the rule's cure gives: overloaded functions, and sums of the data's type.
CURED = "#define SUM T\n" + "".join(f"#define {name}f std::{name}\n" for name in FUNCTIONS)
ON_CPU = """\
#include <cmath>
#include <cstdio>
#define __global__
#define __device__
using std::exp, std::sqrt, std::tanh, std::sin, std::fmax, std::fmin, std::pow;
struct { unsigned x; } threadIdx;
template <class Out, class In> double result(void (*kernel)(Out *, const In *), int sample) {
    In in[8];
    Out out[1] = {1};
    for (int i = 0; i < 8; i++) in[i] = (In)(1.0 / (3 + (i * 5 + sample) % 11) * (1 + sample % 3));
    kernel(out, in);
    return sizeof(Out) == sizeof(double) ? out[0] : 0;
}
"""


def expression(random: Random, depth: int) -> str:
    """Its value is positive, and depends on the data."""
    if depth == 0:
        return random.choice(["x", "x", "in[t + 1]", "(float)x", "(x * 0.7)"])
    inner, name = expression(random, depth - 1), random.choice(list(FUNCTIONS))
    name += "f" * (random.random() < 0.3)
    if name.startswith("sin"):
        return f"(2 + {name}({inner}))"
    if name.startswith(("fmax", "fmin", "pow")):
        return f"{name}({inner}, {'1e3f' if 'min' in name else '0.0625f'})"
    return random.choice([f"{name}({inner})", f"({name}({inner}) + in[t + 2])", f"(x / {name}({inner}))"])


def program(random: Random) -> tuple[str, str, str]:
    """The template, and the types of its data and of its result."""
    value = expression(random, random.randint(1, 2))
    total = random.choice(["SUM", "T", "double"])
    add = random.choice(["sum += {};", "sum = sum + {};", "sum -= {};"]).format("in[k] * x")
    loop = f"for (int k = 0; k < 8; k++) {add}"
    body = random.choice(
        [
            f"out[t] = {value};",
            f"out[t] += {value};",
            f"T y = {value}; out[t] = y * y;",
            f"out[t] = x > 0 ? {value} : x;",
            f"auto f = [&]() -> T {{ return {value}; }}; out[t] = f();",
            f"out[t] = twice<T>({value});",
            f"{total} sum = 0; {loop} out[t] = sum;",
            f"{total} sum = 0; {loop} out[t] = sum / 8;",
        ]
    )
    data = random.choice(["double", "double", "double", "float"])
    text = (
        "template <class T> __device__ T twice(T x) { return x + x; } "
        "template <class T, class Out> __global__ void kernel(Out *out, const T *in) "
        f"{{ int t = threadIdx.x; T x = in[t]; {body} }}"
    )
    return text, data, random.choice([data, data, data, "float"])


def results(programs: list[tuple[str, str, str]], definitions: str) -> list[list[float]]:
    source, calls = ON_CPU + definitions, ""
    for i, (text, data, result) in enumerate(programs):
        source += f"namespace p{i} {{ {text} }}\n"
        calls += f'for (int s = 0; s < 6; s++) printf("%a ", result(p{i}::kernel<{data}, {result}>, s)); puts("");\n'
    with tempfile.TemporaryDirectory(prefix="cudalint-precision-") as scratch:
        binary = Path(scratch, "programs")
        source += f"int main() {{ {calls} }}"
        subprocess.run([*COMPILER, "-w", "-xc++", "-o", binary, "-"], input=source, text=True, check=True)
        rows = subprocess.run([binary], capture_output=True, text=True, check=True).stdout
    return [[float.fromhex(word) for word in row.split()] for row in rows.splitlines()]


def examine(cudalint: Path, seeds: range) -> Counter[str]:
    programs = [program(Random(seed)) for seed in seeds]
    cases = [
        Case(
            f"{text.replace('SUM', 'float')} void run({result} *out, const {data} *in) {{ kernel<<<1, 1>>>(out, in); }}",
            "precision-loss",
            data == "double" and any(abs(a - b) > 1e-13 * abs(b) for a, b in zip(written, cured, strict=True)),
        )
        for (text, data, result), written, cured in zip(
            programs, results(programs, "#define SUM float\n"), results(programs, CURED), strict=True
        )
    ]
    found = reported_lines(cudalint, cases)
    score: Counter[str] = Counter()
    for line, case in enumerate(cases):
        is_reported = (line, case.rule) in found
        outcome = (("missed", "caught") if case.is_faulty else ("clean", "false alarm"))[is_reported]
        score[outcome] += 1
        if is_reported != case.is_faulty:
            print(f"{outcome}: seed {seeds[line]}: {case.source}")
    return score


def passes(score: Counter[str]) -> bool:
    return not score["false alarm"] and score["caught"] >= 9 * score["missed"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cudalint", type=Path, default=Path("build/cudalint"))
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=200, help="how many programs")
    options = parser.parse_args()
    score = examine(options.cudalint.resolve(), range(options.first, options.first + options.count))
    print(", ".join(f"{score[each]} {each}" for each in ("caught", "missed", "clean", "false alarm")))
    return not passes(score)


if __name__ == "__main__":
    sys.exit(main())
