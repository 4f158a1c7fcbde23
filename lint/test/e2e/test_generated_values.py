"""What the evaluator knows, and what is proved, holds when the programs are run."""

import re
import subprocess
import sys
import unittest

from harness import CUDALINT, ROOT, environment


class GeneratedValuesTest(unittest.TestCase):
    def run_oracle(self, name, count=200):
        script = ROOT / "lint/test/oracle" / name
        run = subprocess.run(
            [sys.executable, "-B", script, "--cudalint", CUDALINT, "--count", str(count)],
            env=environment(),
            capture_output=True,
            text=True,
            check=False,
        )
        self.assertEqual(run.returncode, 0, run.stdout + run.stderr)
        return run.stdout

    def test_known_values_are_the_real_ones(self):
        known = re.search(r"(\d+) known, 0 of those wrong", self.run_oracle("value_oracle.py"))
        self.assertGreater(int(known[1]), 800)

    def test_faults_are_caught_in_every_spelling(self):
        self.assertIn("false alarms on 0 of 60", self.run_oracle("respelling_oracle.py", 60))

    def test_proofs_hold_at_other_sizes(self):
        self.assertRegex(self.run_oracle("proof_oracle.py"), r"false proofs: 0 of \d{3}")
