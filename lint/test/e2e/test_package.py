"""pre-commit and installation. One build serves all: pre-commit makes it, in a clone of its own."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from harness import CLEAN, CUDALINT, FAULTY, ROOT, ScratchTest, environment

# What an enclosing make or git would pass on to those that the tests start.
INHERITED = re.compile(r"MAKE|MFLAGS|GIT_|BUILD$|SANITIZE$|WERROR$|PREFIX$|DESTDIR$")


def run(folder, *command, **changes):
    variables = {k: v for k, v in environment().items() if not INHERITED.match(k)}
    for role in "AUTHOR", "COMMITTER":
        variables |= {f"GIT_{role}_NAME": "test", f"GIT_{role}_EMAIL": "test@example.invalid"}
    return subprocess.run(
        command,
        cwd=folder,
        env=variables | {"GIT_CONFIG_GLOBAL": os.devnull, "CFLAGS": "-O0"} | changes,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=1800,
    )


class InstallTest(ScratchTest):
    """Has a snapshot of the sources in the git repository `origin`."""

    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory(prefix="cudalint-test-")
        cls.addClassCleanup(scratch.cleanup)
        cls.origin = Path(scratch.name) / "origin"
        ignored = shutil.ignore_patterns(".git", "build", "kernels", "testdata")
        shutil.copytree(ROOT, cls.origin, ignore=ignored)
        for command in ["init"], ["add", "."], ["commit", "-m", "snapshot"], ["tag", "v0"]:
            run(cls.origin, "git", *command).check_returncode()

    def succeed(self, folder, *command, **changes):
        result = run(folder, *command, **changes)
        self.assertEqual(result.returncode, 0, result.stdout)
        return result.stdout

    def make_project(self, hook):
        url = self.origin.as_uri()
        self.use_hooks(f"repos: [{{repo: '{url}', rev: v0, hooks: [{{id: {hook}}}]}}]\n")

    def use_hooks(self, config):
        self.project = self.folder / "project"
        self.home = self.folder / "pre-commit home"
        self.write("project/.pre-commit-config.yaml", config)
        self.succeed(self.project, "git", "init")
        self.succeed(self.project, "pre-commit", "install", PRE_COMMIT_HOME=str(self.home))

    def commit(self, files, **changes):
        for name, text in files.items():
            self.write(f"project/{name}", text)
        self.succeed(self.project, "git", "add", ".")
        return run(self.project, "git", "commit", "-m.", PRE_COMMIT_HOME=str(self.home), **changes)

    def assert_hook_works(self, **changes):
        for name in "a b.cu", "-kernels.cuh", "kernels.h":
            stopped = self.commit({name: FAULTY}, **changes)
            self.assertEqual(stopped.returncode, 1)
            self.assertRegex(stopped.stdout, rf"warning\[host-pointer\].*\n.*{name}:5:")
            passed = self.commit({name: CLEAN}, **changes)
            self.assertEqual(passed.returncode, 0, passed.stdout)
        unrelated = {
            "plain.h": "#include <absent.h>\n@interface NotEvenCxx\n",
            ".cudalint.yaml": "exclude: [^vendor$]\n",
            "vendor/theirs.cu": FAULTY,
        }
        passed = self.commit(unrelated, **changes)
        self.assertEqual(passed.returncode, 0, passed.stdout)

    def assert_installed(self, prefix):
        self.write("elsewhere/a.cu", FAULTY)
        cache = str(self.folder / "cache")
        result = run(
            self.folder / "elsewhere", prefix / "bin/cudalint", "a.cu", XDG_CACHE_HOME=cache
        )
        self.assertEqual(result.returncode, 1, result.stdout)
        self.assertIn("warning[host-pointer]", result.stdout)
        self.assertIn(
            "--baseline", self.succeed("/", "man", "-M", prefix / "share/man", "cudalint")
        )
        self.assertTrue((prefix / "share/bash-completion/completions/cudalint").is_file())
        self.assertEqual(len(list(prefix.glob("share/zsh/*/_cudalint"))), 1)


class PackageTest(InstallTest):
    def test_hook_then_install_and_deb_from_its_clone(self):
        self.make_project("cudalint")
        self.assert_hook_works()

        (clone,) = self.home.glob("repo*")
        staged, removed = self.folder / "staged root", self.folder / "removed"
        self.succeed(clone, "make", "install", f"DESTDIR={staged}", "PREFIX=/opt/tools")
        for goal in "install", "uninstall":
            self.succeed(clone, "make", goal, f"PREFIX={removed}")
        self.assertEqual([path for path in removed.rglob("*") if path.is_file()], [])
        self.succeed(clone, "make", "deb")
        (package,) = clone.glob("build/cudalint_*.deb")
        depends = self.succeed("/", "dpkg-deb", "--field", package, "Depends")
        self.assertRegex(depends, "libclang1-.*libclang-common-")
        if shutil.which("lintian"):
            self.succeed("/", "lintian", "--pedantic", "--fail-on=error,warning,pedantic", package)
        self.succeed("/", "dpkg-deb", "--extract", package, self.folder / "unpacked")

        shutil.rmtree(clone)
        self.assert_installed(staged / "opt/tools")
        self.assert_installed(self.folder / "unpacked/usr")

    def test_hook_says_what_is_missing(self):
        self.make_project("cudalint")
        stopped = self.commit({"a.cu": CLEAN}, PKG_CONFIG_LIBDIR=str(self.folder))
        self.assertEqual(stopped.returncode, 1)
        self.assertRegex(stopped.stdout, "(?s)cudalint needs.*glib.*deps.sh")

    def test_hook_for_an_installed_program(self):
        self.make_project("cudalint-system")
        self.assert_hook_works(PATH=f"{CUDALINT.parent}:{os.environ['PATH']}")
        self.assertEqual(list(self.home.glob("repo*/build")), [])


class ShellHelpTest(ScratchTest):
    def test_each_option_is_in_the_manual_and_the_completions(self):
        options = set(re.findall(r"(?m)^ +(?:-\w, )?(--[a-z-]+)", self.cudalint("--help").stdout))
        self.assertIn("--format", options)
        for name in "cudalint.1", "completion.bash", "completion.zsh":
            text = (ROOT / "lint/package" / name).read_text().replace("\\-", "-")
            self.assertEqual(options - set(re.findall(r"--[a-z-]+", text)), set(), name)

    def test_manual_has_no_faults(self):
        page = ROOT / "lint/package/cudalint.1"
        self.assertEqual(run("/", "groff", "-man", "-ww", "-z", "-Tutf8", page).stdout, "")

    def test_bash(self):
        def complete(*words):
            script = """source "$1"; COMP_WORDS=("${@:2}"); COMP_CWORD=$(($# - 2))
                        _cudalint "$2"; echo "${COMPREPLY[@]}" """
            completion = ROOT / "lint/package/completion.bash"
            return run("/", "bash", "-c", script, "-", completion, CUDALINT, *words).stdout.strip()

        self.assertEqual(complete("--form"), "--format=")
        self.assertEqual(complete("--format", "=", "s"), "sarif")
        self.assertEqual(complete("--explain", "host-p"), "host-pointer")
        self.assertEqual(complete("--disable", "=", "a,host-p"), "a,host-pointer")

    def test_zsh(self):
        """Presses Tab in a real shell, where the command then only prints its arguments."""
        self.write("functions/_cudalint", (ROOT / "lint/package/completion.zsh").read_text())
        self.write(".zshrc", "fpath+=$PWD/functions; autoload compinit; compinit -uD; bindkey -e")
        script = r"""zmodload zsh/zpty; zpty shell zsh -d -i
            zpty -w shell $'cudalint --form\tsa\t --disable=host-p\t\C-aecho got-$? '
            zpty -r shell line '*got-0*'$'\n'; print -r -- $line"""
        path = f"{CUDALINT.parent}:{os.environ['PATH']}"
        result = run(
            self.folder, "timeout", "120", "zsh", "-fc", script, ZDOTDIR=str(self.folder), PATH=path
        )
        self.assertIn("got-0 cudalint --format=sarif --disable=host-pointer", result.stdout)
