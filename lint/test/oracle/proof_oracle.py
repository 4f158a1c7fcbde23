"""Checks `proved` at sizes other than those that were walked. See docs/internals/oracle.md."""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

PROGRAMS_PER_FILE = 100
# On both sides of every size that cudalint is apt to pick.
THRESHOLDS = [3, 17, 64, 100, 777, 3000, 8192, 12000]
MASKS = [63, 1023, 4095, 8191]

ON_CPU = """\
#include <algorithm>
#include <cstdio>
#include <set>
#include <vector>
#define __global__
struct { unsigned x; } threadIdx, blockIdx, blockDim, gridDim;
struct Use { long thread; int line; bool writes; };
struct Buffer { long count; std::vector<std::vector<Use>> uses; };
std::set<std::pair<int, const char *>> faults;
long steps;
void touch(Buffer *buffer, long index, int line, bool writes) {
    long thread = blockIdx.x * blockDim.x + threadIdx.x;
    if (index < 0 || index >= buffer->count) { faults.insert({line, "bounds"}); throw 0; }
    std::vector<Use> &uses = buffer->uses[index];
    int alike = 0;
    for (Use &use : uses) {
        alike += use.line == line;
        if (use.thread != thread && (use.writes || writes))
            faults.insert({line, "races"}), faults.insert({use.line, "races"});
    }
    if (!alike) uses.push_back({thread, line, writes});
}
#define STEP if (++steps > 100000) throw 0;
template <class T> T min(T a, T b) { return std::min(a, b); }
#define READ(p, index) touch(p, index, __LINE__, false)
#define UPDATE(p, index) touch(p, index, __LINE__, true)
#define ALLOCATE(p, n) Buffer own_##p = {n}; own_##p.uses.resize(n); Buffer *p = &own_##p
#define LAUNCH(kernel, grid, block, ...) \\
    for (gridDim.x = grid, blockDim.x = block, blockIdx.x = 0; blockIdx.x < gridDim.x; blockIdx.x++) \\
        for (threadIdx.x = 0; threadIdx.x < blockDim.x; threadIdx.x++) \\
            try { steps = 0; kernel(__VA_ARGS__); } catch (int) {}
#line 1
"""
ON_GPU = (
    "typedef int Buffer;\n"
    "#define STEP\n"
    "#define READ(p, index) sum += p[index]\n"
    "#define UPDATE(p, index) p[index] += sum\n"
    "#define ALLOCATE(p, n) Buffer *p; cudaMalloc(&p, (n) * sizeof(Buffer))\n"
    "#define LAUNCH(kernel, grid, block, ...) kernel<<<grid, block>>>(__VA_ARGS__)\n"
)


@dataclass
class Score:
    proofs: int = 0
    faulty_programs: int = 0
    false_proofs: list = field(default_factory=list)


def program(seed):
    """Returns its lines, and the sizes to run it at."""
    dice = random.Random(seed)
    limit, mask = dice.choice(THRESHOLDS), dice.choice(MASKS)
    block = dice.choice([32, 96, 256])

    def test():
        tests = [f"n <= {limit}", f"n > {limit}", f"n == {limit}", f"n % {limit} == 1", "n & 1"]
        return dice.choice([*tests, f"i >= {limit}", f"gridDim.x > {limit // block + 1}"])

    def index():
        odd = [f"i & {mask}", f"i % {limit}", f"min<int>(i, {limit})", "n - 1 - i", "i / 2", "0"]
        odd += ["i + 1", f"i + n / {limit}", f"i ^ (n & {mask + 1})", f"(i - {limit}) % n", "i % n"]
        odd += [f"i + (n > {limit})", f"({test()}) ? i / 2 : i", "(short)(i * 4) / 4"]
        return dice.choice(odd) if dice.random() < 0.3 else "i"

    def statement():
        access = f"{dice.choice(['READ', 'UPDATE'])}({dice.choice('ab')}, {index()});"
        return f"if ({test()}) {access}" if dice.random() < 0.4 else access

    rank = "blockIdx.x * blockDim.x + threadIdx.x"
    guard = dice.choice(["i < n"] * 5 + [f"i < n || ({test()})", f"i < (n | {mask + 1})"])
    grid = f"(n + {block - 1}) / {block}"
    head = f"int i = {rank}; if ({guard}) {{"
    if dice.random() < 0.4:
        step = dice.choice(["gridDim.x * blockDim.x"] * 4 + [f"{block} * 8", "gridDim.x * 32"])
        head = f"for (int i = {rank}; i < n; i += {step}) {{"
        grid = dice.choice([grid, "8", f"min({grid}, 8)", f"min({grid}, 20)"])
    elif dice.random() < 0.15:
        end = dice.choice(["n", "n / 2 * 2"])
        head = f"if (threadIdx.x + blockIdx.x == 0) for (unsigned left = {end}; left > 0; left -= 2) {{"
        head += " STEP long i = n - (long)left;"
    counts = ["n"] * 6 + ["n + 1", f"min(n, {limit})", f"n > {limit} ? n - 1 : n", str(mask + 1)]
    refusal = dice.choice(["n < 1"] * 3 + [f"n < 1 || n > {limit}", f"n < 1 || n % {block}"])
    lines = [
        f"__global__ void kernel{seed}(Buffer *a, Buffer *b, int n) {{ int sum = 1; {head}",
        *(statement() for _ in range(dice.randint(1, 3))),
        "} }",
        f"void run{seed}(int n) {{ if ({refusal}) return;",
        *(f"ALLOCATE({name}, {dice.choice(counts)});" for name in "ab"),
        f"LAUNCH(kernel{seed}, {grid}, {block}, a, b, n); }}",
    ]
    near = [edge + step for edge in (limit, mask + 1) for step in (-1, 0, 1, 2)]
    return lines, [1, 2, block, block + 1, block * 9, block * 21 + 5, 2 * mask + 4, *near]


def proofs_in(cudalint, path):
    command = [cudalint, "--format=json", "--coverage", "-j1", path.name]
    run = subprocess.run(command, cwd=path.parent, capture_output=True, text=True, check=False)
    if run.returncode not in (0, 1):
        raise RuntimeError(run.stderr)
    verdicts = {
        (access["line"] - ON_GPU.count("\n"), question, access[question]["verdict"] == "proved")
        for kernel in json.loads(run.stdout)["coverage"]["kernels"]
        for access in kernel["accesses"]
        for question in ("bounds", "races")
    }
    return {key[:2] for key in verdicts if key[2] and (*key[:2], False) not in verdicts}


def faults_in(text, calls, folder):
    main = f'int main() {{ {calls} for (auto f : faults) printf("%d %s\\n", f.first, f.second); }}'
    compiler = ["c++", "-std=c++17", "-w", "-O1", "-xc++", "-o", folder / "proofs", "-"]
    subprocess.run(compiler, input=ON_CPU + text + main, text=True, check=True)
    run = subprocess.run([folder / "proofs"], capture_output=True, text=True, check=True)
    return {(int(row.split()[0]), row.split()[1]) for row in run.stdout.splitlines()}


def examine(cudalint, seeds):
    score = Score()
    with tempfile.TemporaryDirectory(prefix="cudalint-proofs-") as scratch:
        path = Path(scratch, "proofs.cu")
        for first in range(0, len(seeds), PROGRAMS_PER_FILE):
            rows, calls = [], ""
            for seed in seeds[first : first + PROGRAMS_PER_FILE]:
                lines, sizes = program(seed)
                rows += [(seed, line) for line in lines]
                calls += f"for (int n : {{{str(sizes)[1:-1]}}}) run{seed}(n);"
            text = "".join(f"{line}\n" for _, line in rows)
            path.write_text(ON_GPU + text)
            proofs, faults = proofs_in(cudalint, path), faults_in(text, calls, path.parent)
            score.proofs += len(proofs)
            score.faulty_programs += len({rows[line - 1][0] for line, _ in faults})
            for line, question in sorted(proofs & faults):
                score.false_proofs.append("seed {}: {}: ".format(*rows[line - 1]) + question)
    return score


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cudalint", type=Path, default=Path("build/cudalint"))
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=10_000, help="how many programs")
    parser.add_argument("--show", type=int, metavar="SEED", help="print one program")
    options = parser.parse_args()
    if options.show is not None:
        print(ON_GPU + "\n".join(program(options.show)[0]))
        return 0
    seeds = range(options.first, options.first + options.count)
    score = examine(options.cudalint.resolve(), seeds)
    print(*score.false_proofs, sep="\n")
    print(f"{options.count} programs, {score.faulty_programs} of them faulty at some size")
    print(f"false proofs: {len(score.false_proofs)} of {score.proofs}")
    return bool(score.false_proofs)


if __name__ == "__main__":
    sys.exit(main())
