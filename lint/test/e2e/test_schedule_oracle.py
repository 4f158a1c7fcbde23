"""The quick run of docs/internals/oracle.md, and checks of its explorer."""

import os
import sys
import unittest
from unittest import mock

from harness import CUDALINT, ROOT, environment

sys.path.insert(0, str(ROOT / "lint/test/oracle"))
from schedule_oracle import examine
from schedule_truth import BLOCK, GRID, Agent, Op, System, fault_of


def pair(first, second, counts=(), blocks=(0, 0)):
    return System((Agent(blocks[0], tuple(first)), Agent(blocks[1], tuple(second))), counts)


class ScheduleOracle(unittest.TestCase):
    def test_findings_agree_with_the_explorer(self):
        with mock.patch.dict(os.environ, environment()):
            score = examine(CUDALINT, range(200))
        self.assertTrue(score.passes, score)
        self.assertGreater(min(score.correct, score.faults.total()), 60)

    def test_a_copy_lands_in_the_phase_that_expects_it(self):
        copy, reader = Op("copy", "a", 128, "full"), [Op("wait", "full", 0), Op("read", "a")]
        counts = (("full", 1),)
        self.assertEqual(fault_of(pair([Op("expect", "full", 128), copy], reader, counts)), "")
        self.assertEqual(fault_of(pair([Op("expect", "full", 256), copy], reader, counts)), "deadlock")
        self.assertIn("race", fault_of(pair([Op("expect", "full", 0), copy], reader, counts)))

    def test_a_fence_must_hold_both_blocks(self):
        def handed(scope):
            writer = [Op("write", "global"), Op("fence", number=scope), Op("set", "flag", 1)]
            return fault_of(pair(writer, [Op("poll", "flag", 1), Op("read", "global")], blocks=(0, 1)))

        self.assertEqual(handed(GRID), "")
        self.assertEqual(handed(BLOCK), "store not visible")
