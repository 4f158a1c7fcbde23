"""Each presumption has a correct program that needs it and a faulty one that it hides."""

import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest

from harness import CUDALINT, NO_TOOLKIT, ROOT, environment

FIXTURES = ROOT / "testdata/presumptions"
TABLE = (ROOT / "lint/base/presumptions.inc").read_text("utf-8")
NAMES = re.findall(r'^PRESUMPTION\(\w+,\s*"([a-z-]+)"', TABLE, re.M)


def coverage_of(path):
    flags = re.findall(r"^// flags: (.*)", path.read_text("utf-8"), re.M)
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copytree(
            path.parent, scratch, dirs_exist_ok=True, ignore=shutil.ignore_patterns("*.cu")
        )
        shutil.copy(path, scratch)
        return subprocess.run(
            [CUDALINT, "--coverage", *shlex.split(" ".join(flags)), path.name],
            cwd=scratch,
            env=environment(**NO_TOOLKIT),
            capture_output=True,
            text=True,
            check=False,
        )


class PresumptionsTest(unittest.TestCase):
    def test_rows_and_folders_match(self):
        self.assertIn("index-table", NAMES)
        self.assertEqual(sorted(NAMES), sorted(path.name for path in FIXTURES.iterdir()))

    def test_both_programs_pass_on_that_ground(self):
        for path in sorted(FIXTURES.glob("*/*.cu")):
            with self.subTest(f"{path.parent.name}/{path.name}"):
                run = coverage_of(path)
                self.assertEqual(run.returncode, 0, run.stdout + run.stderr)
                self.assertIn(f"[{path.parent.name}]", run.stdout)
                self.assertEqual("// miss " in path.read_text("utf-8"), path.name == "hides.cu")

    def test_the_page_is_current(self):
        page = subprocess.run(
            [sys.executable, "-B", ROOT / "lint/make/presumption_page.py"],
            capture_output=True,
            text=True,
            check=True,
        ).stdout
        written = (ROOT / "docs/presumptions.md").read_text("utf-8")
        self.assertEqual(page, written, "run `make presumptions`")
