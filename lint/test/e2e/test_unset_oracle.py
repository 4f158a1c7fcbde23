"""The quick run of the oracles for unset values, admitted sizes and precision."""

import os
import sys
import unittest
from unittest import mock

from harness import CUDALINT, ROOT, environment

sys.path.insert(0, str(ROOT / "lint/test/oracle"))
import precision_oracle
from unset_oracle import examine, passes
from unset_programs import KINDS


class UnsetOracle(unittest.TestCase):
    def test_findings_agree_with_running_every_case(self):
        with mock.patch.dict(os.environ, environment()):
            score = examine(CUDALINT, range(60))
        self.assertTrue(passes(score), score)
        for kind in KINDS:
            self.assertGreater(min(score[kind, "caught"], score[kind, "clean"]), 5, kind)

    def test_lost_precision_agrees_with_running_the_cure(self):
        with mock.patch.dict(os.environ, environment()):
            score = precision_oracle.examine(CUDALINT, range(150))
        self.assertTrue(precision_oracle.passes(score), score)
        self.assertGreater(min(score["caught"], score["clean"]), 10)
