"""Lints the fixtures and the rule pages' examples, and compares the findings with their marks.

Run alone, it takes words that pick fixtures by their names; see docs/internals/testing.md.
"""

import argparse
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from e2e.harness import CUDALINT, NO_TOOLKIT, ROOT, environment, has_toolkit, parse_concise

MARK = re.compile(r"//\s*(want|miss) ([a-z][a-z-]*(?:[ ,]+[a-z]+(?:-[a-z]+)+)*)")
EXAMPLE = re.compile(r"^```cuda\n(.*?)^```", re.M | re.S)

Place = tuple[str, int, str]  # file, line and rule


@dataclass
class Fixture:
    name: str
    files: dict[str, bytes]

    def lines(self) -> Iterator[tuple[str, int, str]]:
        for name, content in self.files.items():
            for number, line in enumerate(content.splitlines(), 1):
                yield name, number, line.decode(errors="replace")

    def setting(self, key: str) -> list[str]:
        found = (re.match(rf"\s*// {key}: (.*)", line) for _, _, line in self.lines())
        return [word for match in found if match for word in shlex.split(match[1])]

    def marks(self, kind: str) -> set[Place]:
        return {
            (name, number, rule)
            for name, number, line in self.lines()
            for mark, rules in MARK.findall(line)
            if mark == kind
            for rule in re.split("[ ,]+", rules)
        }

    @property
    def needs_toolkit(self) -> bool:
        return "toolkit" in self.setting("needs")


def find_fixtures() -> Iterator[Fixture]:
    for path in sorted((ROOT / "testdata/rules").glob("*/*")):
        name = str(path.relative_to(ROOT))
        if path.is_dir():
            files = sorted(file for file in path.rglob("*") if file.is_file())
            yield Fixture(name, {str(file.relative_to(path)): file.read_bytes() for file in files})
        else:
            yield Fixture(name, {path.name: path.read_bytes()})
    for page in sorted(ROOT.glob("rules/*.md")):
        text = page.read_text(encoding="utf-8")
        for example in EXAMPLE.finditer(text):
            line = text.count("\n", 0, example.start()) + 1
            yield Fixture(f"rules/{page.name}:{line}", {"example.cu": example[1].encode()})


def lint(fixture: Fixture, program: Path, env: dict[str, str]) -> subprocess.CompletedProcess[str]:
    """In a scratch folder, so that no other fixture is taken for part of its project."""
    with tempfile.TemporaryDirectory(prefix="cudalint-fixture-") as scratch:
        for name, content in fixture.files.items():
            path = Path(scratch, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        target = "." if len(fixture.files) > 1 else next(iter(fixture.files))
        return subprocess.run(
            [program, "--format=concise", "--quiet", "-j1", *fixture.setting("flags"), target],
            cwd=scratch,
            env=environment(**env),
            capture_output=True,
            errors="replace",
        )


def check(fixture: Fixture, program: Path, env: dict[str, str]) -> list[str]:
    """Returns what is wrong, a line for each."""
    run = lint(fixture, program, env)
    found = {(each.path, each.line, each.rule): each.message for each in parse_concise(run.stdout)}
    wanted, missed = fixture.marks("want"), fixture.marks("miss")
    problems = [f"{file}:{line}: missing {rule}" for file, line, rule in wanted - found.keys()]
    for (file, line, rule), message in found.items():
        if (file, line, rule) in missed:
            problems.append(f"{file}:{line}: {rule} is now caught; change `miss` to `want`")
        elif (file, line, rule) not in wanted:
            problems.append(f"{file}:{line}: extra {rule}: {message}")
    if run.returncode != (1 if found else 0) or run.stderr:
        problems.append(f"status {run.returncode}: {run.stderr.strip()}")
    return sorted(problems)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="take the fixtures whose names hold any of these")
    parser.add_argument("--no-toolkit", action="store_true", help="use the built-in declarations")
    arguments = parser.parse_args()
    uses_toolkit = not arguments.no_toolkit and has_toolkit()
    fixtures = [
        fixture
        for fixture in find_fixtures()
        if any(word in fixture.name for word in arguments.words or [""])
        and (uses_toolkit or not fixture.needs_toolkit)
    ]
    env = {} if uses_toolkit else NO_TOOLKIT
    failed = 0
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = pool.map(lambda fixture: check(fixture, CUDALINT, env), fixtures)
        for fixture, problems in zip(fixtures, results):
            if problems:
                failed += 1
                print(f"FAIL {fixture.name}", *problems, sep="\n    ", flush=True)
    print(f"{len(fixtures) - failed} passed, {failed} failed")
    return 1 if failed or not fixtures else 0


if __name__ == "__main__":
    sys.exit(main())
