"""`make replay` gives each fix commit the right verdict, and the tables of fixes are well formed."""

import collections
import shutil
import subprocess
import sys
import unittest
from pathlib import PurePosixPath

from harness import CLEAN, CUDALINT, FAULTY, ROOT, ScratchTest, environment

REPLAY = ROOT / "lint/test/replay"
sys.path.append(str(REPLAY))
from fix_table import COLUMNS, read_table  # noqa: E402

TABLES = {path.name: read_table(path) for path in sorted(ROOT.glob("testdata/fixes/*.tsv"))}
FAULTY_LINE = 5
PADDING = "\n" * 20
UNPARSABLE = "__global__ void fill(float *out) { out[threadIdx.x] = undeclared(); }\n"


@unittest.skipUnless(shutil.which("git"), "needs git")
class Replay(ScratchTest):
    def setUp(self):
        super().setUp()
        self.clone = self.folder / "my clones/someone/solver"
        self.clone.mkdir(parents=True)
        self.git("init")
        self.rows = []

    def git(self, *arguments):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
        plain = environment(GIT_CONFIG_GLOBAL="/dev/null", GIT_CONFIG_NOSYSTEM="1")
        run = subprocess.run(["git", *identity, *arguments], cwd=self.clone, env=plain, capture_output=True, text=True, check=True)
        return run.stdout.strip()

    def commit(self, name, content):
        self.write(self.clone / name, content)
        self.git("add", ".")
        self.git("commit", "--allow-empty", "--message=Change")
        return self.git("rev-parse", "HEAD")

    def add_fix(self, before, after, line=FAULTY_LINE, kind="host-pointer", file="src/fill.cu"):
        parent, fix = self.commit(file, before), self.commit(file, after)
        self.rows.append(["someone/solver", fix, parent, "src", "src/fill.cu", file, str(line), kind, "no", "A fault.", "yes"])

    def replay(self, *options, flags=()):
        table = self.write("fixes.tsv", "".join("\t".join(row) + "\n" for row in [COLUMNS, *self.rows]))
        command = [sys.executable, "-B", REPLAY / "replay.py", f"--cudalint={CUDALINT}", *options]
        return subprocess.run([*command, table, self.folder / "my clones", "--", *flags], env=environment(), capture_output=True, text=True, timeout=300)

    def verdicts(self, *options, flags=()):
        run = self.replay(*options, flags=flags)
        self.assertEqual(run.returncode, 0, run.stderr)
        *rows, self.total = run.stdout.splitlines()
        return [row.split("\t")[0] for row in rows]

    def assert_refused(self, message, *options, flags=()):
        run = self.replay(*options, flags=flags)
        self.assertEqual((run.returncode, run.stdout), (1, ""))
        self.assertIn(message, run.stderr)
        self.assertNotIn("Traceback", run.stderr)

    def test_verdicts(self):
        self.add_fix(FAULTY, CLEAN)
        self.add_fix(FAULTY + PADDING, CLEAN, line=FAULTY_LINE + 3)
        self.add_fix(FAULTY + PADDING, CLEAN, line=FAULTY_LINE + 4)
        self.add_fix(FAULTY, PADDING + FAULTY)  # The finding only moves.
        self.add_fix(CLEAN, CLEAN + PADDING)
        self.add_fix(UNPARSABLE, CLEAN, line=1)
        self.assertEqual(self.verdicts("--jobs=2"), ["caught", "caught", "silent", "silent", "silent", "told"])
        self.assertEqual(self.total, "6 fixes: 2 caught, 1 told, 3 silent, 0 slow")

    def test_the_fault_is_in_a_header(self):
        self.commit("src/fill.cu", '#include "fill.cuh"\n')
        self.add_fix(FAULTY, CLEAN, file="src/fill.cuh")
        self.assertEqual(self.verdicts(), ["caught"])
        self.rows[0][COLUMNS.index("file")] = "src/fill.cu"
        self.assertEqual(self.verdicts(), ["silent"])

    def test_slow(self):
        self.add_fix(FAULTY, CLEAN)
        self.assertEqual(self.verdicts("--patience=0"), ["slow"])

    def test_flags_reach_cudalint(self):
        self.add_fix(FAULTY, CLEAN)
        self.assertEqual(self.verdicts(flags=["--disable=host-pointer"]), ["silent"])
        self.assert_refused("no-such-rule", flags=["--enable=no-such-rule"])

    def test_some_rows_are_picked_and_kept(self):
        self.add_fix(CLEAN, CLEAN + PADDING, kind="race")
        self.add_fix(FAULTY, CLEAN)
        self.assertEqual(self.verdicts("--only=host-", f"--keep={self.folder / 'kept'}"), ["caught"])
        kept = {path.parts[-3]: path.read_text() for path in self.folder.glob("kept/*/*/src/fill.cu")}
        self.assertEqual(kept, {"before": FAULTY, "after": CLEAN})
        self.assert_refused("no row", "--only=nothing")

    def test_the_clone_is_left_alone(self):
        self.add_fix(FAULTY, CLEAN)
        edited = self.write(self.clone / "src/fill.cu", "// unsaved work\n")
        self.assertEqual(self.verdicts(), ["caught"])
        self.assertEqual(edited.read_text(), "// unsaved work\n")
        self.assertEqual(self.git("status", "--short"), "M src/fill.cu")

    def test_a_partial_clone_is_not_completed(self):
        self.commit("src/large.h", "// large\n" * 1000)
        self.add_fix(FAULTY, CLEAN)
        self.git("config", "uploadpack.allowFilter", "true")
        self.git("clone", "--bare", "--filter=blob:limit=2k", self.clone.as_uri(), self.folder / "my clones/partial")
        self.rows[0][COLUMNS.index("repo")] = "someone/partial"
        self.assertEqual(self.verdicts(f"--keep={self.folder / 'kept'}"), ["caught"])
        self.assertEqual([path.name for path in self.folder.glob("kept/*/before/src/*")], ["fill.cu"])

    def test_what_is_lacking_is_named(self):
        self.add_fix(FAULTY, CLEAN)
        row = self.rows[0]
        for column, value, message in [
            ("lint", "src/other.cu", "lacks src/other.cu"),
            ("fix", "1" * 40, "lacks the commit " + "1" * 40),
            ("repo", "someone/else", "no clone of someone/else"),
            ("parent_lines", "5-7", "fixes.tsv:2: parent_lines"),
            ("kind", "", "fixes.tsv:2: the row"),
        ]:
            with self.subTest(column):
                self.rows = [[value if name == column else cell for name, cell in zip(COLUMNS, row, strict=True)]]
                self.assert_refused(message)


def family(kind):
    """race-war-loop is a race, and oob-shared an overrun."""
    first = kind.split("-")[0]
    return "overflow" if "overflow" in kind else first if first in ("race", "oob") else kind


class Tables(unittest.TestCase):
    def test_rows_are_well_formed(self):
        for name, fixes in TABLES.items():
            for fix in fixes:
                with self.subTest(name, fix=fix.fix):
                    self.assertRegex(fix.repo, r"^[\w.-]+/[\w.-]+$")
                    self.assertRegex(f"{fix.fix} {fix.parent}", r"^[0-9a-f]{40} [0-9a-f]{40}$")
                    self.assertNotEqual(fix.fix, fix.parent)
                    for file in (fix.lint, fix.file):
                        self.assertIn(PurePosixPath(fix.folder), PurePosixPath(file).parents)
                    self.assertGreater(min(fix.parent_lines), 0)
                    self.assertIn(fix.torch, ("yes", "no"))
                    self.assertIn(fix.evident, ("yes", "no", "python", ""))

    def test_no_commit_counts_twice(self):
        counts = collections.Counter(fix.fix for fixes in TABLES.values() for fix in fixes)
        self.assertEqual([commit for commit, count in counts.items() if count > 1], [])

    def test_each_batch_is_new_code(self):
        seen = set()
        for name, fixes in TABLES.items():
            repos = {fix.repo.lower() for fix in fixes}
            self.assertEqual(repos & seen, set(), name)
            seen |= repos

    def test_batches_are_large_and_mixed(self):
        # The first table is the code that the rules were tuned on, and not a batch.
        batches = {name: fixes for name, fixes in TABLES.items() if name != "fixes-1.tsv"}
        self.assertTrue(batches)
        for name, fixes in batches.items():
            with self.subTest(name):
                self.assertGreaterEqual(len(fixes), 50)
                self.assertGreaterEqual(len({fix.repo for fix in fixes}), 8)
                families = collections.Counter(family(fix.kind) for fix in fixes)
                self.assertLessEqual(max(families.values()), len(fixes) / 4, families)
