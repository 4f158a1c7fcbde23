"""Measures how cudalint's time grows with ten times the kernels, entry points, accesses or files."""

import argparse
import os
import resource
import shutil
import statistics
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

RUNS = 3
Files = dict[str, str]


def program(names: list[str], accesses: int) -> str:
    """Correct kernels, each with its own launch. Their indexes differ, so no result is reused."""
    text = ""
    for number, name in enumerate(names):
        stride = accesses + number
        updates = "".join(f"    a[i * {stride} + {k}] += b[i];\n" for k in range(accesses))
        text += f"""\
__global__ void {name}(float *a, const float *b, int n) {{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
{updates}}}
void run_{name}(const float *b, int n) {{
    float *a;
    cudaMallocManaged(&a, sizeof(float) * n * {stride});
    cudaMemset(a, 0, sizeof(float) * n * {stride});
    if (n < 100000) {name}<<<(n + 127) / 128, 128>>>(a, b, n);
    cudaFree(a);
}}
"""
    return text


def kernels_in_a_file(count: int) -> Files:
    return {"a.cu": program([f"k{i}" for i in range(count)], 4)}


def entry_points_in_a_file(count: int) -> Files:
    """Methods that share one kernel and the state that a constructor sets up."""
    methods = "".join(
        f"void Grid::step{i}() {{ add<<<(n + 127) / 128, 128>>>(cells, n - {i}); }}\n"
        for i in range(count)
    )
    names = ", ".join(f"step{i}()" for i in range(count))
    text = f"""\
__global__ void add(float *cells, int n) {{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) cells[i] += 1;
}}
struct Grid {{
    float *cells;
    int n;
    explicit Grid(int n);
    void {names};
}};
Grid::Grid(int n) : n(n) {{ cudaMallocManaged(&cells, sizeof(float) * n); }}
{methods}"""
    return {"a.cu": text}


def accesses_in_a_kernel(count: int) -> Files:
    return {"a.cu": program(["k"], count)}


def cases_in_a_switch(count: int) -> Files:
    cases = "".join(f"    case {i}: a[i] += {i}.5f; break;\n" for i in range(count))
    text = f"""\
__global__ void k(float *a, int op, int n) {{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    switch (op) {{
{cases}    }}
}}
void run(float *a, int op, int n) {{ k<<<(n + 255) / 256, 256>>>(a, op, n); }}
"""
    return {"a.cu": text}


def files_in_a_run(count: int) -> Files:
    return {f"f{i}.cu": program([f"k{i}"], 4) for i in range(count)}


def children_time() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(cudalint: Path, files: Files, cache: str) -> float:
    """The median processor time, workers included, with cached headers and no kept results."""
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            Path(folder, name).write_text(text)
        times = []
        for _ in range(1 + RUNS):
            shutil.rmtree(Path(cache, "cudalint/results"), ignore_errors=True)
            start = children_time()
            env = {**os.environ, "XDG_CACHE_HOME": cache}
            subprocess.run([cudalint, "--quiet", "."], cwd=folder, env=env, check=True)
            times.append(children_time() - start)
    return statistics.median(times[1:])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cudalint", type=Path)
    cudalint = parser.parse_args().cudalint.resolve()
    shapes: list[tuple[Callable[[int], Files], int]] = [
        (kernels_in_a_file, 100),
        (entry_points_in_a_file, 100),
        (accesses_in_a_kernel, 100),
        (cases_in_a_switch, 50),
        (files_in_a_run, 30),
    ]
    with tempfile.TemporaryDirectory() as cache:
        for shape, count in shapes:
            small, large = (measure(cudalint, shape(size), cache) for size in (count, 10 * count))
            print(
                f"{shape.__name__.replace('_', ' '):22} {count:4}: {small:6.2f} s"
                f"  {10 * count:5}: {large:6.2f} s  ratio {large / small:4.1f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
