"""The quick run of docs/internals/oracle.md, and checks that its truth is right."""

import os
import sys
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from harness import CUDALINT, ROOT, environment

sys.path.insert(0, str(ROOT / "lint/test/oracle"))
from data_programs import generate_data
from judge import FAULTS, Score, judge, judge_proofs
from lint import Finding, Proof
from oracle import examine, summary
from orders import generate_ordering
from program import Program, lines
from truth import build_runtime, run_on_cpu

FIRST, SECOND = "block (0, 0, 0) thread (1, 0, 0)", "block (1, 0, 0) thread (1, 0, 0)"
INDEX = "blockIdx.x * 4 + threadIdx.x"


class GeneratedPrograms(unittest.TestCase):
    def test_findings_agree_with_brute_force(self):
        with mock.patch.dict(os.environ, environment()):
            score = examine(CUDALINT, range(250))
        self.assertTrue(score.passes, summary(score))
        self.assertTrue(all(score.faults[kind] for kind in FAULTS), summary(score))

    def test_ordering_agrees_with_vector_clocks(self):
        with mock.patch.dict(os.environ, environment()):
            score = examine(CUDALINT, range(150), generate_ordering)
        self.assertTrue(score.passes, summary(score))
        self.assertTrue(score.faults["race"] and score.correct_programs, summary(score))

    def test_races_on_values_agree_with_running_all_data(self):
        with mock.patch.dict(os.environ, environment()):
            score = examine(CUDALINT, range(100), generate_data)
        self.assertTrue(score.passes, summary(score))
        self.assertTrue(score.faults["race"] and score.correct_programs, summary(score))


class TheOracleItself(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name)
        cls.runtime = build_runtime(cls.folder)

    def verdict(self, statements, *findings, proved=()):
        """Two blocks of four threads run `statements`, at site 1, on eight elements."""
        kernel = lines("void kernel(int *a) {", statements, "}")
        host = lines("void run(const void *, int) { int *a; cudaMalloc(&a, 32);")
        host += lines("kernel<<<2, 4, 0>>>(a);", "}")
        program = Program(0, [], kernel, host, range(1), 4)
        found = [Finding(rule, 1, "", witness) for rule, witness in findings]
        score = Score()
        truth = run_on_cpu([program], {0: found}, self.runtime, self.folder)[0]
        judge(0, found, truth, score)
        judge_proofs(0, {Proof(1, question) for question in proved}, truth, score)
        return [disagreement.kind for disagreement in score.disagreements]

    def test_race(self):
        race = "`a[threadIdx.x]` += 1;"
        self.assertEqual(self.verdict(race), ["miss"])
        right, wrong = (("cross-block-race", f"{FIRST}, {SECOND}: byte {n}") for n in (4, 8))
        self.assertEqual(self.verdict(race, right, wrong), ["wrong witness"])

    def test_equal_values_and_atomics_are_no_race(self):
        alarm = ("cross-block-race", f"{FIRST}, {SECOND}: byte 4")
        self.assertEqual(self.verdict("`a[1]` = 7;", alarm), ["false alarm"])
        self.assertEqual(self.verdict("atomicAdd(&`a[1]`, 1);", alarm), ["false alarm"])

    def test_barrier_orders_a_block(self):
        write, read = f"`a[{INDEX}]` = 1;", f"int seen = `a[({INDEX}) ^ 1]`;"
        self.assertEqual(self.verdict(write + read), ["miss"])
        self.assertEqual(self.verdict(write + "__syncthreads();" + read), [])

    def test_a_fault_refutes_a_proof(self):
        both = ("bounds", "races")
        self.assertEqual(self.verdict("`a[threadIdx.x]` += 1;", proved=both), ["miss", "false proof"])
        self.assertEqual(self.verdict(f"`a[{INDEX}]` += 1;", proved=both), [])

    def test_signal_needs_a_fence(self):
        give = "if (blockIdx.x + threadIdx.x == 0) { `a[0]` = 1; %s cpu::put(`a[1]`, 1, cpu::SIGNALS); }"
        take = "if (blockIdx.x) { cpu::add(`a[1]`, 0, cpu::OBSERVES); __threadfence(); int seen = `a[0]`; }"
        self.assertEqual(self.verdict(give % "__threadfence();" + take), [])
        self.assertEqual(self.verdict(give % "__threadfence_block();" + take), ["miss"])

    def test_copy_lands_when_it_is_waited_for(self):
        copy = f"__pipeline_memcpy_async(&`a[{INDEX}]`, &`a[{INDEX}]`, 4); __pipeline_commit();"
        read = f"int seen = `a[{INDEX}]`;"
        self.assertEqual(self.verdict(copy + "__pipeline_wait_prior(0);" + read), [])
        self.assertEqual(self.verdict(copy + "__pipeline_wait_prior(1);" + read), ["miss"])

    def test_bounds(self):
        last, inside = "block (1, 0, 0) thread (3, 0, 0): byte 32", f"{FIRST}: byte 8"
        findings = [("out-of-bounds", witness) for witness in (last, inside)]
        self.assertEqual(self.verdict(f"`a[{INDEX} + 1]` = 1;", *findings), ["wrong witness"])
