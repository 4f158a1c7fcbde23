"""Options, exit statuses, errors, colour and progress."""

import os
import pty
import subprocess

from harness import CLEAN, CUDALINT, FAULTY, ROOT, ScratchTest, environment


class StatusTest(ScratchTest):
    def test_clean_file(self):
        self.write("a.cu", CLEAN)
        run = self.cudalint("a.cu")
        self.assertEqual((run.returncode, run.stdout), (0, ""))
        self.assertRegex(
            run.stderr, r"^Checked 1 file, 1 kernel and 1 launch: 0 findings\. 1 access: 1 p\w+\.\n$"
        )

    def test_faulty_file(self):
        self.write("a.cu", FAULTY)
        run = self.cudalint("a.cu")
        self.assertEqual(run.returncode, 1)
        self.assertRegex(run.stdout, r"^warning\[host-pointer\]: .*\n *--> a.cu:5:")
        self.assertIn("Checked 1 file, 1 kernel and 1 launch: 1 finding. ", run.stderr)

    def test_quiet(self):
        self.write("a.cu", CLEAN)
        self.assertEqual(self.cudalint("-q", "a.cu").stderr, "")

    def test_a_missing_file_does_not_hide_the_others(self):
        self.write("a.cu", FAULTY)
        run = self.cudalint("--format=concise", "gone.cu", "a.cu")
        self.assertEqual(run.returncode, 2)
        self.assertIn("[host-pointer]", run.stdout)
        self.assertIn("gone.cu: No such file", run.stderr)

    def test_output_that_cannot_be_written(self):
        self.write("a.cu", FAULTY)
        with open("/dev/full", "w") as full:
            run = subprocess.run(
                [CUDALINT, self.folder / "a.cu"],
                stdout=full,
                stderr=subprocess.PIPE,
                text=True,
                env=environment(),
            )
        self.assertEqual(run.returncode, 2)
        self.assertIn("cannot write the output", run.stderr)

    def test_each_mistake_gets_one_line(self):
        self.write("a.cu", CLEAN)
        (self.folder / "empty").mkdir()
        os.mkfifo(self.folder / "pipe.cu")
        for arguments, cause in [
            ([], "name the files"),
            (["gone.cu"], "gone.cu: No such file"),
            (["pipe.cu"], "not a regular file"),
            (["empty"], "no CUDA files in empty"),
            (["--frmat=json", "a.cu"], "unknown option '--frmat=json'"),
            (["--format=xml", "a.cu"], "unknown format 'xml'"),
            (["a.cu", "--format"], "--format needs a value"),
            (["--fix=yes", "a.cu"], "--fix takes no value"),
            (["--enable=host-ponter", "a.cu"], "unknown rule 'host-ponter'"),
            (["--disable=,", "a.cu"], "--disable needs a rule"),
            (["--explain", "nothing"], "unknown rule 'nothing'"),
            (["--grid=0", "a.cu"], "--grid"),
            (["--block=1,2,3,4", "a.cu"], "--block"),
            (["-j", "many", "a.cu"], "'many'"),
            (["-arch=sm_ten", "a.cu"], "sm_ten"),
            (["a.cu", "-I"], "-I"),
            (["-p", "nowhere", "a.cu"], "nowhere"),
            (["--baseline=gone.json", "a.cu"], "gone.json"),
            (["--write-baseline=b", "--fix", "a.cu"], "cannot go with"),
            (["new\nline\033[2J.cu"], "No such file"),
        ]:
            with self.subTest(arguments):
                run = self.cudalint(*arguments)
                self.assertEqual((run.returncode, run.stdout), (2, ""))
                self.assertRegex(run.stderr, r"\Acudalint: error: [^\n\033]*\n\Z")
                self.assertIn(cause, run.stderr)


class InformationTest(ScratchTest):
    def test_version(self):
        self.assertRegex(self.cudalint("--version").stdout, r"\Acudalint \d+\.\d+\.\d+\n\Z")

    def test_the_manual_has_every_option_of_the_help(self):
        manual = (ROOT / "docs/command-line.md").read_text("utf-8")
        words = self.cudalint("--help").stdout.replace("=", " ").split()
        options = [word for word in words if word.startswith("--")]
        self.assertIn("--baseline", options)
        self.assertEqual([option for option in options if f"`{option}" not in manual], [])

    def test_rules_are_listed_and_explained(self):
        names = [line.split()[0] for line in self.cudalint("--list-rules").stdout.splitlines()]
        self.assertEqual(names, sorted(page.stem for page in ROOT.glob("rules/*.md")))
        page = (ROOT / "rules/host-pointer.md").read_text("utf-8")
        self.assertEqual(self.cudalint("--explain", "host-pointer").stdout, page)

    def test_dump(self):
        self.write("a.cu", FAULTY)
        run = self.cudalint("--dump-ir", "a.cu")
        self.assertEqual((run.returncode, run.stderr), (0, ""))
        self.assertRegex(run.stdout, r"kernel.* fill")

    def test_dump_walks_shows_scenarios_accesses_and_events(self):
        self.write(
            "a.cu",
            "__global__ void fill(float *a, int n) {\n"
            "    int i = blockIdx.x * 256 + threadIdx.x;\n"
            "    if (i < n) a[i] = 0;\n"
            "}\n"
            "void run(float *a, int n) { fill<<<(n + 255) / 256, 256>>>(a, n); }\n",
        )
        run = self.cudalint("--dump-walks", "a.cu")
        self.assertEqual(run.returncode, 0)
        self.assertRegex(run.stdout, r"kernel fill, launched at line 5: any sizes")
        self.assertRegex(run.stdout, r"blocks of 256 threads, for n = \d+\n  line 3: write a, 4 bytes")
        self.assertRegex(run.stdout, r"line 5: launch")

    def test_the_readme_shows_what_the_demo_prints(self):
        run = self.cudalint("testdata/demo/invert.cu", cwd=ROOT)
        self.assertEqual(run.returncode, 1)
        self.assertIn(run.stdout.strip(), (ROOT / "README.md").read_text("utf-8"))


class SelectionTest(ScratchTest):
    def rules(self, *arguments):
        return {finding.rule for finding in self.findings(*arguments)}

    def test_enable_and_disable(self):
        self.write("a.cu", FAULTY.replace("1.0f", "out[threadIdx.x] * 0.1"))
        self.assertEqual(self.rules("a.cu"), {"host-pointer"})
        self.assertEqual(self.rules("--disable=host-pointer", "a.cu"), set())
        both = {"host-pointer", "double-promotion"}
        self.assertEqual(self.rules("--enable", "double-promotion", "a.cu"), both)
        only = self.rules("--enable=double-promotion", "--disable=all", "a.cu")
        self.assertEqual(only, {"double-promotion"})

    def test_the_command_line_overrides_the_settings(self):
        self.write("a.cu", FAULTY)
        self.write(".cudalint.yaml", "rules: {disable: [host-pointer]}\n")
        self.assertEqual(self.rules("a.cu"), set())
        self.assertEqual(self.rules("--enable=host-pointer", "a.cu"), {"host-pointer"})

    def test_flags_mix_with_paths(self):
        self.write("inc/kernel.h", f"#if FAULT == 2\n{FAULTY}#endif\n")
        self.write("-a.cu", "#include <kernel.h>\n")
        flags = ["-I", "inc", "-Xptxas", "-v", "-o", "a.o", "-j1"]
        self.assertEqual(self.rules(*flags, "-DFAULT=1", "--", "-a.cu"), set())
        self.assertEqual(self.rules("./-a.cu", *flags, "-DFAULT=2"), {"host-pointer"})

    def test_grid_and_block(self):
        self.write("a.cu", "__global__ void k(int *a) { a[threadIdx.x] += 1; }\n")
        self.assertEqual(self.rules("--grid=1", "--block=32", "a.cu"), set())
        self.assertEqual(self.rules("--grid=2", "--block=32", "a.cu"), {"cross-block-race"})
        self.assertEqual(self.rules("--grid=1", "--block=32,2", "a.cu"), {"in-block-race"})

    def test_skip_unrelated(self):
        self.write("plain.h", "#include <absent.h>\nint add(int, int);\n")
        self.write("notes.txt", "not code")
        self.write("kernel.h", FAULTY)
        self.assertEqual(self.rules("--skip-unrelated", "plain.h", "notes.txt"), set())
        self.assertEqual(self.rules("--skip-unrelated", "plain.h", "kernel.h"), {"host-pointer"})


class TerminalTest(ScratchTest):
    def on_terminal(self, *arguments, **env):
        reader, terminal = pty.openpty()
        self.addCleanup(os.close, reader)
        process = subprocess.Popen(
            [CUDALINT, *arguments],
            cwd=self.folder,
            stdout=terminal,
            stderr=terminal,
            env=environment(**{"TERM": "xterm", "NO_COLOR": "", **env}),
        )
        os.close(terminal)
        shown = b""
        try:
            while chunk := os.read(reader, 4096):
                shown += chunk
        except OSError:  # how Linux ends a terminal's output
            pass
        self.assertEqual(process.wait(), 1)
        return shown.decode()

    def test_colour(self):
        self.write("a.cu", FAULTY)
        self.assertIn("\033[", self.on_terminal("a.cu"))
        self.assertNotIn("\033", self.on_terminal("a.cu", NO_COLOR="1"))
        self.assertNotIn("\033", self.on_terminal("--color=never", "a.cu"))
        self.assertNotIn("\033", self.cudalint("a.cu").stdout)
        self.assertIn("\033[", self.cudalint("--color=always", "a.cu").stdout)

    def test_progress(self):
        self.write("a.cu", FAULTY)
        self.write("b.cu", CLEAN)
        self.assertIn("Checking 2 of 2 files", self.on_terminal("."))
        self.assertNotIn(" of 2 files", self.on_terminal("--quiet", "."))
        self.assertNotIn(" of 2 files", self.cudalint(".").stderr)
