"""The quick run of docs/internals/oracle.md, and checks of its truth."""

import os
import sys
import unittest
from unittest import mock

from harness import CUDALINT, ROOT, environment

sys.path.insert(0, str(ROOT / "lint/test/oracle"))
from stream_oracle import examine
from stream_truth import Buffer, Race, Step, Stream, Touch, races

LEGACY, FIRST, SECOND, APART = (
    Stream("0", "legacy", 0),
    Stream("a", "blocking", 0),
    Stream("b", "blocking", 0),
    Stream("c", "non-blocking", 0),
)


def write(stream):
    return Step("", "launch", stream, touches=(Touch(Buffer("v", "device"), 0, 8, True),))


class StreamOracle(unittest.TestCase):
    def test_findings_agree_with_the_documents(self):
        with mock.patch.dict(os.environ, environment()):
            score = examine(CUDALINT, range(200))
        self.assertTrue(score.passes, score)
        self.assertGreater(min(score.correct, score.faults), 30)

    def test_the_legacy_stream_orders_only_blocking_streams(self):
        mark = Step("", "record", LEGACY, "e")
        self.assertEqual(races([write(FIRST), write(SECOND)], True), {Race(0, 1, "v")})
        self.assertEqual(races([write(FIRST), mark, write(SECOND)], False), set())
        self.assertEqual(races([write(FIRST), mark, write(APART)], True), {Race(0, 2, "v")})

    def test_a_record_replaces_the_one_before(self):
        first, again = Step("", "record", FIRST, "e"), Step("", "record", SECOND, "e")
        rest = [Step("", "wait", APART, "e"), write(APART)]
        self.assertEqual(races([write(FIRST), first, *rest], False), set())
        self.assertEqual(races([write(FIRST), first, again, *rest], True), {Race(0, 4, "v")})
