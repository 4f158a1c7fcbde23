"""Hatchling's hook: builds cudalint against conda-forge's libraries, and lays out the wheel.

The program is the wheel's script itself, so no Python starts before it. auditwheel's repair would
put a Python script in its place, and would not bundle the libstdc++ that these libraries need.
"""

import asyncio
import functools
import json
import os
import platform
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import rattler
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

ROOT = Path(__file__).resolve().parents[2]
GLIBC = "2.28"
LLVM = "21"
SUBDIR = {"x86_64": "linux-64", "aarch64": "linux-aarch64"}.get(platform.machine())
TOOL_PREFIX = f"{platform.machine()}-conda-linux-gnu-"
TOOLS = [f"gcc_impl_{SUBDIR}=14", f"sysroot_{SUBDIR}={GLIBC}", "make", "pkg-config"]
LIBRARIES = [f"libclang={LLVM}", "libz3=4.15", "libglib", "jansson", "yaml", "pcre2"]
# For headers and link names. What they depend on, LLVM's tools and Python, is left out.
HEADERS = ["clangdev", f"clang-{LLVM}", "glib", "glib-tools"]
# libLLVM links libxml2, which has a build without ICU's 30 MB.
WITHOUT_ICU = "icu<0"
# Under the installation's prefix. `pip install --target` would drop a folder named lib.
PRIVATE = "libexec/cudalint"
CLANG_HEADERS = f"lib/clang/{LLVM}/include"


async def install_toolchain(prefix: Path) -> None:
    plainest = rattler.VirtualPackageOverrides(
        libc=rattler.Override.string(GLIBC), archspec=rattler.Override.string(platform.machine())
    )
    solve = functools.partial(
        rattler.solve,
        ["conda-forge"],
        virtual_packages=rattler.VirtualPackage.detect(plainest),
        constraints=[WITHOUT_ICU],
    )
    everything = await solve(TOOLS + LIBRARIES + HEADERS)
    needed = await solve(TOOLS + LIBRARIES, pinned_packages=everything)
    headers = [record for record in everything if record.name.normalized in HEADERS]
    # The usual cache would leave 2 GB in the user's home.
    cache = prefix.with_name("packages")
    await rattler.install(needed + headers, prefix, cache_dir=cache, show_progress=False)


def build_program(toolchain: Path, build: Path) -> Path:
    """The user's flags and libraries stay out, as they might tie the wheel to this machine."""
    subprocess.run(
        [
            toolchain / "bin/make",
            f"-j{len(os.sched_getaffinity(0))}",
            f"BUILD={build}",
            f"CC={TOOL_PREFIX}gcc",
            "CFLAGS=-O2",
            f"LLVM_PREFIX={toolchain}",
            f"RUNTIME_LLVM_PREFIX=../{PRIVATE}",
        ],
        cwd=ROOT,
        env={"PATH": f"{toolchain}/bin:{os.environ['PATH']}", "TMPDIR": str(build.parent)},
        check=True,
    )
    return build / "cudalint"


def libraries_of(program: Path, toolchain: Path) -> list[Path]:
    """All but glibc's."""
    listing = subprocess.check_output(["ldd", program], env={"PATH": os.defpath}, text=True)
    paths = map(Path, re.findall(r"=> (/.*) \(", listing))
    return [path for path in paths if path.is_relative_to(toolchain)]


def copy_stripped(source: Path, target: Path, toolchain: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    subprocess.run([toolchain / f"bin/{TOOL_PREFIX}strip", "-o", target, source], check=True)


def copy_licences(bundled: list[Path], toolchain: Path, target: Path) -> None:
    """Those of each package that gave a file, and an index that leads to its source."""
    target.mkdir()
    files = {str(path.resolve().relative_to(toolchain)) for path in bundled}
    index = "Bundled from conda-forge, whose recipe for each package names its source:\n\n"
    for record in sorted(toolchain.glob("conda-meta/*.json")):
        package = json.loads(record.read_bytes())
        unpacked = Path(package["extracted_package_dir"])
        if package["name"] == "make":  # GCC's libraries bring only their exception to the GPL
            shutil.copy(unpacked / "info/licenses/COPYING", target / "GPL-3.0")
        if files.isdisjoint(package["files"]):
            continue
        for folder in unpacked.glob("*/licenses"):
            shutil.copytree(folder, target / package["name"], dirs_exist_ok=True)
        for file in unpacked.glob("share/doc/*/LICENCE*"):  # PCRE2's only points here
            shutil.copy(file, target / package["name"])
        if not any((target / package["name"]).iterdir()):
            raise RuntimeError(f"{record.stem} has no licence file")
        index += f"{record.stem}: {package['license']}\n"
    (target / "BUNDLED").write_text(index)
    shutil.copy(ROOT / "LICENSE", target)


def lay_out(scratch: Path) -> None:
    """Fills the folders scripts, data and licenses."""
    toolchain = scratch / "toolchain"
    asyncio.run(install_toolchain(toolchain))
    program = build_program(toolchain, scratch / "build")
    script = scratch / "scripts/cudalint"
    copy_stripped(program, script, toolchain)
    # RPATH, unlike RUNPATH, wins over the LD_LIBRARY_PATH that a cluster's modules set.
    rpath = f"$ORIGIN/../{PRIVATE}/lib"
    subprocess.run(["patchelf", "--force-rpath", "--set-rpath", rpath, script], check=True)

    private = scratch / "data" / PRIVATE
    libraries = libraries_of(program, toolchain)
    for library in libraries:
        copy_stripped(library, private / "lib" / library.name, toolchain)
    # omp.h is a link into a package that is left out; cudalint has a stand-in.
    shutil.copytree(
        toolchain / CLANG_HEADERS, private / CLANG_HEADERS, ignore_dangling_symlinks=True
    )
    bundled = [*libraries, toolchain / CLANG_HEADERS / "stddef.h"]
    copy_licences(bundled, toolchain, scratch / "licenses")


class WheelHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if platform.libc_ver()[0] != "glibc" or not SUBDIR:
            raise RuntimeError("cudalint's wheel is for Linux with glibc, on x86-64 or 64-bit Arm")
        self.scratch = tempfile.TemporaryDirectory(prefix="cudalint-wheel-")
        scratch = Path(self.scratch.name).resolve()
        lay_out(scratch)
        build_data["pure_python"] = False
        build_data["tag"] = f"py3-none-manylinux_{GLIBC.replace('.', '_')}_{platform.machine()}"
        build_data["shared_scripts"] = {str(scratch / "scripts/cudalint"): "cudalint"}
        build_data["extra_metadata"] = {str(scratch / "licenses"): "licenses"}
        build_data["shared_data"] = {
            str(scratch / "data" / PRIVATE): PRIVATE,
            "cudalint.1": "share/man/man1/cudalint.1",
            "completion.bash": "share/bash-completion/completions/cudalint",
            "completion.zsh": "share/zsh/site-functions/_cudalint",
        }

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()
