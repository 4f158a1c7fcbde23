"""Generated library code is judged as its exact buffers would judge it."""

import subprocess
import sys
import unittest

from harness import CUDALINT, ROOT, environment


class LibraryOracleTest(unittest.TestCase):
    def test_faults_are_caught_with_no_false_alarm(self):
        script = ROOT / "lint/test/oracle/library_oracle.py"
        run = subprocess.run(
            [sys.executable, "-B", script, "--cudalint", CUDALINT, "--count", "300"],
            env=environment(),
            capture_output=True,
            text=True,
            check=False,
        )
        self.assertEqual(run.returncode, 0, run.stdout + run.stderr)
        self.assertIn("false alarms on 0 of", run.stdout)
