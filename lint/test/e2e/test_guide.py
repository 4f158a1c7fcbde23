"""Follows each page of the guide as a reader would, in a copy of the project that the page names.

A `console` fence holds commands after `$ ` and their output, in which `...` stands for any text. A
`yaml` fence that starts with a file's name is that file, and a `diff` fence is an edit.
"""

import os
import re
import shutil
import subprocess

from harness import CUDALINT, NO_TOOLKIT, ROOT, ScratchTest, environment

GUIDE = sorted((ROOT / "docs/guide").glob("*.md"))
# Needs the network and minutes, so wheel_checks.py runs it.
INSTALL = "pip install 'git+CUDALINT_GIT_URL@COMMIT#subdirectory=lint/package'"


class GuideTest(ScratchTest):
    def shell(self, command):
        variables = {k: v for k, v in environment(**NO_TOOLKIT).items() if not k.startswith("GIT")}
        for role in "AUTHOR", "COMMITTER":
            variables |= {f"GIT_{role}_NAME": "test", f"GIT_{role}_EMAIL": "test@example.invalid"}
        variables |= {
            "PATH": f"{CUDALINT.parent}:{os.environ['PATH']}",
            "GIT_CONFIG_GLOBAL": os.devnull,
            "PRE_COMMIT_HOME": str(self.folder / "pre-commit"),
        }
        run = subprocess.run(
            ["sh", "-c", f"(exit {self.status}); {command}"],
            cwd=self.project,
            env=variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=300,
            check=False,
        )
        self.status = run.returncode
        self.assertIn(self.status, (0, 1), f"{command}\n{run.stdout}")
        return run.stdout

    def run_console(self, text):
        steps = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.M)
        self.assertTrue(steps, text)
        for command, shown in steps:
            pattern = ".*".join(re.escape(part.strip()) for part in shown.split("..."))
            printed = self.shell(command).strip()
            if not re.fullmatch(pattern, printed, re.S):
                self.fail(f"$ {command}\n{printed}\n\nbut the page shows\n{shown}")

    def apply_diff(self, text):
        for name, hunk in re.findall(r"^@@ (\S+) @@\n((?:[-+ ].*\n)*)", text, re.M):
            lines = hunk.splitlines(keepends=True)
            old, new = ("".join(line[1:] for line in lines if line[0] != mark) for mark in "+-")
            file = self.project / name
            self.assertIn(old, file.read_text())
            file.write_text(file.read_text().replace(old, new))

    def use_yaml(self, text):
        if name := re.match(r"# (\S+)\n", text):
            (self.project / name[1]).write_text(text)
            return
        commands = re.findall(r"^- run: (.*)", text, re.M)
        self.assertTrue(commands, text)
        for command in commands:
            if command != INSTALL:
                self.assertIn("Checked 1 file", self.shell(command))

    def follow(self, page):
        text = page.read_text("utf-8")
        self.project, self.status = self.folder / page.stem, 0
        shutil.copytree(ROOT / re.search(r"testdata/guide/\w+", text)[0], self.project)
        self.shell("git init")
        # test_lsp.py runs the editor's set-up.
        actions = {"console": self.run_console, "diff": self.apply_diff, "yaml": self.use_yaml}
        for kind, body in re.findall(r"^```(\w*)\n(.*?)^```", text, re.M | re.S):
            if kind in actions:
                actions[kind](body)
            elif page in GUIDE:
                self.assertEqual(kind, "lua")

    def test_each_page(self):
        self.assertEqual(len(GUIDE), 8)
        for page in GUIDE:
            with self.subTest(page.name):
                self.follow(page)

    def test_the_example_of_the_architecture_page(self):
        self.follow(ROOT / "docs/internals/architecture.md")

    def test_a_wrong_page_fails(self):
        page = self.write("wrong.md", "testdata/guide/fill\n```console\n$ cudalint -q .\n```\n")
        self.assertRaisesRegex(AssertionError, "out-of-bounds", self.follow, page)

    def test_the_picture_shows_what_cudalint_says(self):
        (finding,) = self.findings(ROOT / "testdata/guide/fill/fill.cu", env=NO_TOOLKIT)
        picture = (ROOT / "docs/guide/editor.svg").read_text("utf-8")
        self.assertIn(finding.message, re.sub(r"<[^>]*>", "", picture))

    def test_the_guide_is_short(self):
        self.assertLess(sum(len(page.read_text("utf-8").split()) for page in GUIDE), 5000)
