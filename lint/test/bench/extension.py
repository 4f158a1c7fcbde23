"""Times a small PyTorch extension with an empty cache: beside the same kernel on cudaMalloc, and
beside clang-tidy with PyTorch's own headers."""

import argparse
import importlib.util
import shutil
import sysconfig
import tempfile
from pathlib import Path

from compare import Cost, Tools, measure

SAMPLES = Path(__file__).resolve().parents[3] / "testdata/torch"
RUNS = 5


def installed_headers() -> Path | None:
    spec = importlib.util.find_spec("torch")
    return Path(spec.origin).parent / "include" if spec and spec.origin else None


def tidy(tools: Tools, headers: Path) -> Cost:
    folders = [headers, headers / "torch/csrc/api/include", sysconfig.get_path("include")]
    command = [tools.options.clang_tidy, "--config={}", "--quiet", SAMPLES / "extension.cu", "--"]
    includes = [f"-isystem{folder}" for folder in folders]
    return measure([*command, *tools.tidy_flags, "-std=c++20", *includes])


def print_row(title: str, ours: Cost, theirs: Cost) -> None:
    print(
        f"{title:<42}{ours.seconds:>8.3f} s{theirs.seconds:>8.3f} s"
        f"{ours.seconds / theirs.seconds:>7.2f}"
        f"{ours.processor_seconds / theirs.processor_seconds:>11.2f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cudalint", type=Path, required=True)
    parser.add_argument("--clang-tidy", required=True)
    parser.add_argument("--headers", type=Path, default=installed_headers(), help="PyTorch's")
    parser.set_defaults(jobs=1, flags=[])
    options = parser.parse_args()
    nvcc = shutil.which("nvcc")
    if not nvcc:
        parser.error("clang-tidy needs the CUDA Toolkit, and nvcc is not on the PATH")

    print(
        f"{'A PyTorch extension, empty cache':<42}{'cudalint':>10}{'other':>10}  ratio  processor"
    )
    with tempfile.TemporaryDirectory(prefix="cudalint-bench-") as scratch:
        tools = Tools(options, Path(nvcc).resolve().parents[1], Path(scratch))
        pairs = [
            [tools.lint(SAMPLES / name, empty_cache=True) for name in ("extension.cu", "plain.cu")]
            for _ in range(RUNS)
        ]
        ours, plain = (sorted(costs)[RUNS // 2] for costs in zip(*pairs, strict=True))
        print_row("beside the same kernel on cudaMalloc", ours, plain)
        if not options.headers:
            print("PyTorch is not installed; set TORCH_INCLUDE to compare with clang-tidy.")
            return
        theirs = tidy(tools, options.headers)
        print_row("beside clang-tidy, with PyTorch's headers", ours, theirs)
        if theirs.status:
            print("clang-tidy met errors, and so skipped its analysis.")


if __name__ == "__main__":
    main()
