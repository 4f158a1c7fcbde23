"""The reference corpus in kernels/, as far as it can be checked with no GPU."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from harness import ROOT, ScratchTest, environment

sys.path.insert(0, str(ROOT / "kernels"))
import corpus
import results

CASES = corpus.load_cases()
PROGRAMS = corpus.programs_of(CASES)
RULES_ABOUT_THE_LINTER = {"incomplete-analysis", "unused-suppression"}
RULES_THAT_NEED_TWO_GPUS = {"wrong-device"}
RULES_THAT_NEED_PYTORCH = {"non-contiguous"}


class CorpusTest(ScratchTest):
    def test_programs_compile(self):
        nvcc = corpus.find_tool("nvcc", "NVCC")
        if not nvcc:
            self.skipTest("no nvcc")
        version = hashlib.sha256(subprocess.check_output([nvcc, "--version"])).hexdigest()
        objects = ROOT / "build/kernels/objects" / version[:16]

        def complaint(program):
            output = objects / f"{program.checksum()}.o"
            if output.exists():
                return ""
            least = program.case.least_architecture
            flags = ["-c", f"-arch=sm_{least}"] if least else ["-c"]
            return corpus.build(nvcc, program.source, output, flags, program.forced_header)

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            self.assertEqual("\n".join(filter(None, pool.map(complaint, PROGRAMS))), "")

    def test_bad_gives_its_rule_and_good_gives_nothing(self):
        for program in PROGRAMS:
            with self.subTest(program.name):
                found = self.findings(*program.case.lint_flags, program.source)
                wanted = {program.case.rule} if program.is_bad else set()
                self.assertEqual({finding.rule for finding in found}, wanted, found)

    def test_every_rule_about_cuda_code_has_a_case(self):
        listed = {line.split()[0] for line in self.cudalint("--list-rules").stdout.splitlines()}
        listed -= RULES_ABOUT_THE_LINTER | RULES_THAT_NEED_TWO_GPUS | RULES_THAT_NEED_PYTORCH
        self.assertEqual(listed, {case.rule for case in CASES})

    def test_results_stand_for_these_sources(self):
        self.assertEqual(results.objections(results.load(), CASES), [], "run `make verify`")

    def test_docs_table_comes_from_the_results(self):
        wanted = results.page_with_table(results.load(), CASES)
        self.assertEqual(corpus.read_text(results.PAGE), wanted, "run `make kernels-table`")


# Stand-ins for the toolkit, under which a .cu file is a shell script.
FAKE_NVCC = """\
#!/bin/sh
[ "$1" = --version ] && echo "release 1.0, V1.0.0" && exit
{ echo '#!/bin/sh'; case "$*" in *-include*) echo EMULATED=1;; esac; } > "$0.$$"
while [ "$2" != -o ]; do shift; done
cat "$1" >> "$0.$$" && chmod +x "$0.$$" && mv "$0.$$" "$3"
"""
FAKE_SANITIZER = """\
#!/bin/sh
[ "$1" = --version ] && echo "Version 1.0" && exit
tool=$2
while [ $# -gt 1 ]; do shift; done
if grep -q "# trips $tool" "$1"; then
    echo "=========     at kernel(int *)+0x70 in source.cu:7"
    echo "========= ERROR SUMMARY: 1 error"
else
    echo "========= ERROR SUMMARY: 0 errors"
fi
"""
RIGHT = "echo right result\n"
WRONG = "echo wrong result: 1 of 2 values; exit 1\n"
ILLEGAL = "echo CUDA error: cudaErrorIllegalAddress at line 9; exit 2\n"
SLOWER = "kernel time at least 2 times good.cu's"


class VerifyTest(ScratchTest):
    """The driver of `make verify`, on a corpus of one case."""

    def setUp(self):
        super().setUp()
        self.kernels = self.folder / "kernels"
        self.kernels.mkdir()
        for script in corpus.KERNELS.glob("*.py"):
            shutil.copy(script, self.kernels)
        self.page = self.write("docs/internals/kernels.md", results.TABLE_START + results.TABLE_END)
        self.write("kernels/probe.cu", "echo gpu: Mock; echo architecture: sm_75\n")
        self.write("kernels/check.h", "")
        self.write("kernels/sm1x.h", "")
        self.write("nvcc", FAKE_NVCC).chmod(0o755)
        self.write("sanitizer", FAKE_SANITIZER).chmod(0o755)
        self.write_case()

    def write_case(self, fails="wrong result", bad=WRONG, good=RIGHT, more="", name="rule/case"):
        self.write(f"kernels/{name}/case.txt", f"about: A fault.\nfails: {fails}\n{more}")
        self.write(f"kernels/{name}/bad.cu", '#include "../../check.h"\n' + bad)
        self.write(f"kernels/{name}/good.cu", '#include "../../check.h"\n' + good)

    def verify(self, *arguments, status, **variables):
        tools = {"NVCC": str(self.folder / "nvcc"), "SANITIZER": str(self.folder / "sanitizer")}
        command = [sys.executable, "-B", "kernels/verify.py", "--build", "build", *arguments]
        env = environment(**{**tools, **variables})
        run = subprocess.run(command, cwd=self.folder, env=env, capture_output=True, text=True)
        self.assertEqual(run.returncode, status, run.stdout + run.stderr)
        return run.stdout + run.stderr

    def recorded(self):
        return results.load(self.kernels / "results.json"), corpus.load_cases(self.kernels)

    def objections(self):
        return results.objections(*self.recorded())

    def test_each_declared_failure_passes_and_any_other_fails(self):
        timed = "echo kernel time: 1.0 ms\n" + RIGHT
        programs = {
            "wrong result": WRONG,
            "cudaErrorInvalidValue or cudaErrorIllegalAddress": ILLEGAL,
            "crash": "kill -SEGV $$\n",
            "racecheck report": RIGHT + "# trips racecheck\n",
            SLOWER: "echo kernel time: 2.5 ms\n" + RIGHT,
            'after "pass 2"': "echo pass 2; echo CUDA error: cudaErrorUnknown at line 1; exit 2\n",
        }
        others = [RIGHT, timed, "exit 1\n", RIGHT + "# trips memcheck\n"]
        wanted = {}
        for i, fails in enumerate(programs):
            for j, bad in enumerate([*programs.values(), *others]):
                self.write_case(fails, bad, timed, name=f"rule/{i}-{j}")
                wanted[f"rule/{i}-{j}/bad.cu"] = "passed" if i == j else "failed"
        self.verify(status=1)
        records = self.recorded()[0].programs
        self.assertEqual({name: records[name].verdict for name in wanted}, wanted)

    def test_a_pass_is_recorded_and_shown(self):
        self.assertIn("2 passed, 0 failed", self.verify(status=0))
        machine = json.loads((self.kernels / "results.json").read_text())["machine"]
        self.assertEqual((machine["gpu"], machine["toolkit"]), ("Mock", "1.0.0"))
        self.assertIn("| wrong result: 1 of 2 values | right result;", self.page.read_text())
        self.assertEqual(self.objections(), [])

    def test_a_broken_good_program_fails_and_so_do_its_results(self):
        trips = [f"{RIGHT}# trips {tool}\n" for tool in corpus.SANITIZER_TOOLS]
        for good in [WRONG, ILLEGAL, "exit 0\n", *trips]:
            with self.subTest(good):
                self.write_case(good=good)
                self.verify(status=1)
                self.assertIn("good.cu failed its recorded run", self.objections()[0])

    def test_a_program_that_never_ends_fails(self):
        self.write_case("memcheck report", bad="sleep 600\n# trips memcheck\n")
        self.assertIn("bad.cu: timed out", self.verify("--time-limit", "2", status=1))

    def test_an_emulated_fault_must_vanish_with_real_doubles(self):
        self.write_case(more="emulated: sm_10\n")
        self.verify(status=1)
        self.write_case(bad=f'[ -z "$EMULATED" ] || {{ {WRONG} }}\n{RIGHT}', more="emulated: sm_10")
        self.assertIn("bad.cu: emulated sm_10: wrong result", self.verify(status=0))

    def test_no_gpu_is_no_pass(self):
        self.write("kernels/probe.cu", "echo CUDA error: cudaErrorNoDevice at line 9; exit 2\n")
        self.assertIn("no usable GPU", self.verify(status=2))
        self.assertFalse((self.kernels / "results.json").exists())

    def test_a_fault_that_this_machine_cannot_show_is_unverified(self):
        self.write("kernels/probe.cu", "echo architecture: sm_90; echo reads pageable memory: yes")
        self.write_case("initcheck report", bad=RIGHT)
        self.write_case(bad=RIGHT, more="unless: reads pageable memory\n", name="rule/other")
        self.assertIn("2 passed, 0 failed, 2 unverified", self.verify(status=0, SANITIZER="none"))

    def test_a_partial_run_records_nothing(self):
        self.write_case(good=WRONG, name="rule/other")
        self.verify("rule/case", status=0)
        self.assertFalse((self.kernels / "results.json").exists())
        self.assertIn("`rule/typo` is no RULE", self.verify("rule/typo", status=2))

    def test_a_mistyped_declaration_is_refused(self):
        self.write_case("wrong answer")
        self.assertIn("`wrong answer` is no way to fail", self.verify(status=2))
        self.write_case(more="flag: -arch=sm_10\n")
        self.assertIn("case.txt:3: unknown or repeated key", self.verify(status=2))

    def test_results_go_stale_with_whatever_the_outcome_depends_on(self):
        bad = f'[ -z "$EMULATED" ] || {{ {WRONG} }}\n{RIGHT}'
        self.write_case(bad=bad, more="emulated: sm_10\n")
        self.verify(status=0)
        edits = [
            ("rule/case/good.cu", "echo", " echo", ["good.cu"]),
            ("check.h", "", "// new", ["bad.cu", "good.cu"]),
            ("sm1x.h", "", "// new", ["bad.cu", "good.cu"]),
            ("rule/case/case.txt", "wrong result", "crash", ["bad.cu"]),
            ("rule/case/case.txt", "emulated: sm_10", "", ["bad.cu", "good.cu"]),
            ("rule/case/case.txt", "A fault.", "Reworded.", []),
            ("rule/case/good.cu", "\n", "\r\n", []),
        ]
        for name, old, new, stale in edits:
            with self.subTest(f"{name}: {new!r}"):
                original = (self.kernels / name).read_text()
                self.write(f"kernels/{name}", original.replace(old, new))
                found = self.objections()
                self.write(f"kernels/{name}", original)
                wanted = [f"rule/case/{file} has changed since its recorded run" for file in stale]
                self.assertEqual(found, wanted)

    def test_a_program_with_no_recorded_run_shows_as_unverified(self):
        self.verify(status=0)
        self.write_case(name="rule/new")
        self.assertEqual(self.objections(), [])
        last_row = results.table(*self.recorded()).splitlines()[-1]
        self.assertRegex(last_row, r"rule/new.*\*\*unverified\*\* \| \*\*unverified\*\*")
