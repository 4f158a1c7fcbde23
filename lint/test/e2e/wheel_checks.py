"""The wheel in CUDALINT_WHEEL. `make test-wheel` runs these: they take minutes and need PyPI."""

import json
import os
import re
import sys
import zipfile
from pathlib import Path

from harness import FAULTY, ROOT
from test_package import InstallTest, run

WHEEL = Path(os.environ["CUDALINT_WHEEL"])


class WheelTest(InstallTest):
    def new_environment(self, *requirements):
        prefix = self.folder / "an [odd] environment"
        self.succeed("/", sys.executable, "-m", "venv", prefix)
        self.succeed("/", prefix / "bin/python", "-m", "pip", "install", *requirements)
        return prefix

    def assert_lints(self, *command, **changes):
        self.write("a.cu", FAULTY)
        result = run(self.folder, *command, "a.cu", CUDALINT_TOOLKIT="none", **changes)
        self.assertEqual(result.returncode, 1, result.stdout)
        self.assertIn("warning[host-pointer]", result.stdout)

    def test_it_needs_only_an_old_glibc_and_has_each_licence(self):
        self.assertRegex(WHEEL.name, r"-py3-none-manylinux_2_28_\w+\.whl$")
        self.assertLess(WHEEL.stat().st_size, 100e6)
        with zipfile.ZipFile(WHEEL) as archive:
            archive.extractall(self.folder)
        (program,) = self.folder.glob("*.data/scripts/cudalint")
        libraries = list(self.folder.glob("*.data/data/libexec/cudalint/lib/*.so*"))
        dynamic = self.succeed("/", "readelf", "--dynamic", "--version-info", program, *libraries)
        self.assertLessEqual(max(map(int, re.findall(r"Name: GLIBC_2\.(\d+)", dynamic))), 28)
        needed = set(re.findall(r"Shared library: \[(.*)]", dynamic))
        for name in needed - {library.name for library in libraries}:
            self.assertRegex(name, r"^(lib(c|m|dl|rt|pthread)\.so|ld-linux)")
        for paths in re.findall(r"Library r(?:un)?path: \[(.*)]", dynamic):
            self.assertRegex(paths, r"^(\$ORIGIN[^:]*:?)+$")
        licensed = {path.parent.name for path in self.folder.glob("*.dist-info/*/licenses/*/*")}
        self.assertLessEqual({"libclang13", "libllvm21", "libz3", "libglib", "libstdcxx"}, licensed)

    def test_pip(self):
        prefix = self.new_environment(WHEEL)
        program = prefix / "bin/cudalint"
        self.assertEqual(program.read_bytes()[:4], b"\x7fELF")
        self.assert_installed(prefix)
        self.write("module/libstdc++.so.6", "not the one to load")
        self.assert_lints(program, LD_LIBRARY_PATH=str(self.folder / "module"))
        fixtures = ROOT / "lint/test/fixtures.py"
        self.succeed(
            ROOT, sys.executable, "-B", fixtures, CUDALINT=str(program), CUDALINT_TOOLKIT="none"
        )
        self.succeed("/", prefix / "bin/python", "-m", "pip", "uninstall", "--yes", "cudalint")
        self.assertEqual([path for path in prefix.rglob("*cudalint*") if path.is_file()], [])

    def test_pipx_and_uvx(self):
        tools = self.new_environment("pipx", "uv") / "bin"
        places = {
            f"PIPX_{name}": str(self.folder / name) for name in ("HOME", "BIN_DIR", "MAN_DIR")
        }
        self.succeed("/", tools / "python", "-m", "pipx", "install", WHEEL, **places)
        self.assert_lints(self.folder / "BIN_DIR/cudalint")
        self.assert_lints(
            tools / "uvx", "--from", WHEEL, "cudalint", UV_CACHE_DIR=str(self.folder / "uv")
        )

    def test_the_hook_in_the_manual(self):
        manual = (ROOT / "docs/install.md").read_text()
        (config,) = re.findall(r"```yaml\n(repos:\n  - repo: local.*?)```", manual, re.S)
        self.use_hooks(re.sub(r"\[/.*\.whl]", json.dumps([str(WHEEL)]), config))
        self.assert_hook_works()

    def test_pip_from_a_git_url(self):
        guide = (ROOT / "docs/guide/ci.md").read_text()
        (url,) = re.findall(r"^- run: pip install '(.*)'$", guide, re.M)
        url = url.replace("CUDALINT_GIT_URL", self.origin.as_uri()).replace("COMMIT", "v0")
        self.assert_installed(self.new_environment("--no-cache-dir", url))
