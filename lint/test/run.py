"""Runs every test, several at a time, and ends with the line `N passed, N failed`."""

import argparse
import io
import os
import re
import subprocess
import sys
import unittest
from collections.abc import Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

import fixtures
from e2e.harness import NO_TOOLKIT, ROOT, environment, has_toolkit

E2E = ROOT / "lint/test/e2e"
QUICK = ["test_layout", "test_command_line", "test_guide", "test_wording"]
# A sanitizer's own status would be 1, which also means "findings".
SANITIZED = {
    "ASAN_OPTIONS": "exitcode=99",
    "UBSAN_OPTIONS": "exitcode=99:print_stacktrace=1",
    "G_SLICE": "always-malloc",
}


@dataclass
class Outcome:
    passed: int = 0
    failures: list[str] = field(default_factory=list)
    skips: list[str] = field(default_factory=list)


def run_unit_tests(program: Path, env: dict[str, str]) -> Outcome:
    run = subprocess.run(
        [program, "--tap"], cwd=ROOT, env=environment(**env), capture_output=True, errors="replace"
    )
    passes = re.findall(r"^ok .*", run.stdout, re.M)
    skips = [line for line in passes if "# SKIP" in line]
    failures = []
    if run.returncode != 0 or not passes:
        report = re.sub(r"^ok .*\n", "", run.stdout, flags=re.M) + run.stderr
        failures.append(f"{program}: status {run.returncode}\n{report}")
    return Outcome(len(passes) - len(skips), failures, skips)


def run_fixture(fixture: fixtures.Fixture, program: Path, env: dict[str, str]) -> Outcome:
    problems = fixtures.check(fixture, program, env)
    return Outcome(0, ["\n    ".join([fixture.name, *problems])]) if problems else Outcome(1)


def run_e2e_tests(name: str) -> Outcome:
    """Runs one test class, or one module that could not be loaded."""
    suite = unittest.defaultTestLoader.loadTestsFromName(name)
    result = unittest.TextTestRunner(io.StringIO(), buffer=True).run(suite)
    problems = result.failures + result.errors
    problems += [(test, "passed, but was expected to fail") for test in result.unexpectedSuccesses]
    not_passed = {getattr(test, "test_case", test).id() for test, _ in problems + result.skipped}
    return Outcome(
        max(result.testsRun - len(not_passed), 0),
        [f"{test.id()}\n{report}" for test, report in problems],
        [f"{test.id()}: {reason}" for test, reason in result.skipped],
    )


def find_e2e_classes() -> Iterator[str]:
    for path in sorted(E2E.glob("test_*.py")):
        loader = unittest.TestLoader()
        module = loader.loadTestsFromName(path.stem)
        if loader.errors:
            yield path.stem
        else:
            yield from sorted({test.id().rpartition(".")[0] for suite in module for test in suite})


def start_tests(
    pool: Executor, build: Path, sanitized: Path | None
) -> dict[str, list[Future[Outcome]]]:
    def unit_tests(folder: Path, env: dict[str, str]) -> list[Future[Outcome]]:
        sources = sorted(ROOT.glob("lint/test/unit/*_test.c"))
        return [pool.submit(run_unit_tests, folder / "unit" / each.stem, env) for each in sources]

    def fixture_tests(folder: Path, env: dict[str, str], toolkit: bool) -> list[Future[Outcome]]:
        return [
            pool.submit(run_fixture, each, folder / "cudalint", env if toolkit else env | NO_TOOLKIT)
            for each in fixtures.find_fixtures()
            if toolkit or not each.needs_toolkit
        ]

    groups = {"unit tests": unit_tests(build, {})}
    groups["fixtures without a toolkit"] = fixture_tests(build, {}, toolkit=False)
    if sanitized is None:
        groups["quick end-to-end tests"] = [pool.submit(run_e2e_tests, name) for name in QUICK]
        return groups
    if has_toolkit():
        groups["fixtures with the toolkit"] = fixture_tests(build, {}, toolkit=True)
    groups["end-to-end tests"] = [pool.submit(run_e2e_tests, name) for name in find_e2e_classes()]
    groups["sanitized unit tests"] = unit_tests(sanitized, SANITIZED)
    groups["sanitized fixtures"] = fixture_tests(sanitized, SANITIZED, toolkit=False)
    return groups


def report_group(title: str, futures: list[Future[Outcome]]) -> tuple[int, int]:
    passed = failed = 0
    for future in futures:
        outcome = future.result()
        passed += outcome.passed
        failed += len(outcome.failures)
        for failure in outcome.failures:
            print(f"FAIL ({title}) {failure}", flush=True)
        for skip in outcome.skips:
            print(f"skip {skip}", flush=True)
    print(f"{title}: {passed} of {passed + failed}", flush=True)
    return passed, failed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder of the plain build")
    parser.add_argument(
        "sanitized", type=Path, nargs="?", help="that of the sanitized one; with none, a quick run"
    )
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()
    build = arguments.build.resolve()
    sanitized = arguments.sanitized and arguments.sanitized.resolve()
    os.chdir(E2E)
    sys.path.insert(0, str(E2E))
    # Tests that run make must not join the make that runs them.
    for name in ("MAKEFLAGS", "MAKELEVEL", "MFLAGS"):
        os.environ.pop(name, None)
    pool = ProcessPoolExecutor(arguments.jobs)
    try:
        groups = start_tests(pool, build, sanitized)
        counts = [report_group(title, futures) for title, futures in groups.items()]
    finally:
        pool.shutdown(cancel_futures=True)
    passed, failed = map(sum, zip(*counts))
    print(f"{passed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
