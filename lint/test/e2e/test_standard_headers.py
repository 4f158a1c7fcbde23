"""Machines whose C++ headers are absent or misplaced, made up in a private mount namespace."""

import platform
import subprocess
from pathlib import Path

from harness import CUDALINT, FAULTY, ScratchTest, environment

COMPILERS = Path(f"/usr/lib/gcc/{platform.machine()}-linux-gnu")
UNSHARE = ["unshare", "--map-root-user", "--mount"]


class StandardHeadersTest(ScratchTest):
    def setUp(self):
        super().setUp()
        if subprocess.run([*UNSHARE, "true"], capture_output=True).returncode != 0:
            self.skipTest("needs mount namespaces")
        if not COMPILERS.is_dir():
            self.skipTest("needs Debian's layout")
        self.write("a.cu", FAULTY)
        self.variables = environment(XDG_CACHE_HOME=str(self.folder / "cache"))

    def lint_after(self, mounts):
        command = [*UNSHARE, "sh", "-ec", f'{mounts}; exec "$0" a.cu', CUDALINT]
        return subprocess.run(
            command, cwd=self.folder, env=self.variables, capture_output=True, text=True
        )

    def test_says_what_to_install_and_works_once_it_is_there(self):
        run = self.lint_after("mount -t tmpfs none /usr/include/c++")
        self.assertEqual(run.returncode, 2, run.stdout + run.stderr)
        self.assertIn("standard headers are missing; install g++", run.stderr)
        self.assertNotIn("warning[", run.stdout)
        self.assertIn("warning[host-pointer]", self.lint_after("true").stdout)

    def test_passes_over_a_newer_gcc_without_them(self):
        for version in [*(each.name for each in COMPILERS.iterdir()), "99"]:
            self.write(f"gcc/{version}/crtbegin.o", "")
        run = self.lint_after(f"mount --bind gcc {COMPILERS}")
        self.assertIn("warning[host-pointer]", run.stdout, run.stderr)
        self.assertNotIn("incomplete-analysis", run.stdout)
