"""Settings, suppression, baselines, fixes and formats, as a user meets them."""

import json
import os
import subprocess
import unittest

from harness import CLEAN, CUDALINT, FAULTY, ScratchTest, environment

LAUNCH = "    fill<<<1, 32>>>(data);\n"
PROMOTING = "__global__ void half(float *x) { x[threadIdx.x] *= 0.5; }\n"


def as_windows_saves(text):
    return b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode()


class WorkflowTest(ScratchTest):
    def rules(self, *arguments, **options):
        return [finding.rule for finding in self.findings(*arguments, **options)]

    def assert_refused(self, reason, *arguments):
        run = self.cudalint(*arguments)
        self.assertEqual(run.returncode, 2, run.stdout + run.stderr)
        self.assertIn(reason, run.stderr)


class SettingsTest(WorkflowTest):
    def test_rules_are_found_upward_and_the_command_line_wins(self):
        self.write("src/deep/a.cu", FAULTY)
        text = "# café\nrules:\n  disable: [host-pointer]\n"
        for saved in text, as_windows_saves(text), text.encode("latin-1"):
            self.write(".cudalint.yaml", saved)
            self.assertEqual(self.rules("a.cu", cwd=self.folder / "src/deep"), [])
        self.assertEqual(self.rules("--enable=host-pointer", "."), ["host-pointer"])

    def test_a_group_of_rules(self):
        kernel = "__global__ void zero(float *p, int n) { if (blockIdx.x < n) p[blockIdx.x] = 0; }"
        self.write("a.cu", kernel + "\nvoid run(float *p, int n) { zero<<<n, 1>>>(p, n); }\n")
        self.assertEqual(self.rules("a.cu"), [])
        self.assertIn("empty-launch", self.rules("--enable=hardening", "a.cu"))
        self.write(".cudalint.yaml", "rules: {enable: hardening}\n")
        self.assertIn("empty-launch", self.rules("a.cu"))
        self.assertEqual(self.rules("--disable=hardening", "a.cu"), [])
        self.write(".cudalint.yaml", "rules: {disable: empty-launch, enable: hardening}\n")
        self.assertNotIn("empty-launch", self.rules("a.cu"))

    def test_targets_includes_and_defines(self):
        self.write("one/mode.h", "#define MODE 1\n")
        self.write("sub/t,wo/mode.h", "#define MODE 2\n")
        wanted = "MODE == 2 && SUM(1, 2) == 3 && __CUDA_ARCH_LIST__ == 610"
        self.write("a.cu", f"#include <mode.h>\n#if {wanted}\n{FAULTY}#endif\n")
        settings = "targets: sm_61\ninclude: ['sub\\t,wo']\ndefines: ['SUM(a,b)=a+b']\n"
        self.write(".cudalint.yaml", settings)
        self.assertEqual(self.rules("a.cu"), ["host-pointer"])
        self.assertEqual(self.rules("-arch=sm_80", "a.cu"), [])

    def test_exclude(self):
        for name in "vendor/a.cu", "src/vendor/a.cu", "src/b_gen.cu":
            self.write(name, FAULTY)
        self.write(".cudalint.yaml", "exclude:\n  - ^vendor$\n  - _gen\\.cu$\n")
        self.assertEqual([finding.path for finding in self.findings(".")], ["src/vendor/a.cu"])

    def test_allocators(self):
        self.write("a.cu", "void *pool_take(int);\n" + FAULTY.replace("malloc", "pool_take"))
        for kind, pattern, expected in (
            ("host", r"pool_\w+", ["host-pointer"]),
            ("host", "pool", []),
            ("pinned", r"pool_\w+", []),
        ):
            self.write(".cudalint.yaml", f"allocators:\n  {kind}: ['{pattern}']\n")
            self.assertEqual(self.rules("a.cu"), expected)

    def test_barriers(self):
        kernel = """__device__ void team_wait() {}
            __global__ void flip(int *out) {
                __shared__ int tile[64];
                tile[threadIdx.x] = threadIdx.x;
                team_wait();
                out[threadIdx.x] = tile[63 - threadIdx.x];
            }"""
        self.write("a.cu", kernel)
        self.assertEqual(self.rules("--block=64", "a.cu"), ["in-block-race"])
        self.write(".cudalint.yaml", "barriers: [team_wait]\n")
        self.assertEqual(self.rules("--block=64", "a.cu"), [])

    def test_empty(self):
        self.write("a.cu", FAULTY)
        for text in "", "# nothing\n", "---\nrules:\nexclude:\n", "null\n", "rules: ~\ntargets: null\n":
            self.write(".cudalint.yaml", text)
            self.assertEqual(self.rules("a.cu"), ["host-pointer"])

    def test_null_is_no_pattern_unless_quoted(self):
        self.write("null/a.cu", FAULTY)
        self.write("b.cu", CLEAN)
        for pattern, expected in ("null", ["host-pointer"]), ("'null'", []):
            self.write(".cudalint.yaml", f"exclude: {pattern}\n")
            self.assertEqual(self.rules("."), expected)

    def test_errors_have_their_place(self):
        self.write("a.cu", CLEAN)
        for text, reason in (
            ("rules:\n  enabel: []\n", "2:3: unknown key `enabel`"),
            ("rules:\n  enable: [nothing]\n", "2:12: unknown rule `nothing`"),
            ("barriers:\n  - ok\n  - '(sync'\n", "3:5: bad PCRE2 pattern `(sync`"),
            (as_windows_saves("targets: [75]\n"), "1:11: `75` is no target"),
            ("budget: 0\n", "1:9: `budget` takes a whole number"),
            ("defines: [-DX]\n", "1:11: `-DX` is no define"),
            ("include: [[a]]\n", "1:11: `include` takes a list of strings"),
            ("rules: [host-pointer]\n", "1:8: expected keys here: enable, disable"),
            ("exclude: a\nexclude: b\n", "2:1: the key `exclude` is given twice"),
            ("rules:\n\tenable: []\n", "2:1: not valid YAML"),
            ("rules: {}\n".encode("utf-16"), "1:1: the file is UTF-16"),
            ("exclude: [café]\n".encode("latin-1"), "1:11: this text is not UTF-8"),
        ):
            self.write(".cudalint.yaml", text)
            self.assert_refused(f".cudalint.yaml:{reason}", "a.cu")


class SuppressionTest(WorkflowTest):
    def test_at_the_finding_or_at_a_note(self):
        for place in "(data);", "1.0f; }", "(float));":
            self.write(
                "a.cu", FAULTY.replace(place, place + " // cudalint: ignore[host-pointer] x")
            )
            self.assertEqual(self.rules("a.cu"), [])

    def test_dead(self):
        self.write("a.cu", CLEAN.replace("(data);", "(data); // NOLINT(host-pointer)"))
        self.assertEqual(self.rules("a.cu"), ["unused-suppression"])
        self.assertEqual(self.rules("--disable=host-pointer", "a.cu"), [])

    def test_not_dead_when_its_finding_needs_a_file_outside_the_run(self):
        self.write("fill.cu", FAULTY.split("int main")[0] + f"void run(float *data) {{{LAUNCH}}}")
        call = "int main() { float data[32]; run(data); } // cudalint: ignore[host-pointer]\n"
        self.write("main.cu", "void run(float *);\n" + call)
        self.assertEqual(self.rules("main.cu", "fill.cu"), [])
        self.assertEqual(self.rules("main.cu"), [])


class BaselineTest(WorkflowTest):
    def setUp(self):
        super().setUp()
        self.write("project/src/a.cu", FAULTY)
        self.project = self.folder / "project"
        run = self.cudalint("--write-baseline=project/known.json", "project")
        self.assertEqual(run.returncode, 0, run.stderr)

    def new_lines(self, text, name="a.cu"):
        self.write(f"project/src/{name}", text)
        found = self.findings("--baseline=../known.json", name, cwd=self.project / "src")
        return [finding.line for finding in found]

    def test_survives_moves_layout_and_new_sizes(self):
        self.assertEqual(self.new_lines("\n\n" + FAULTY), [])
        self.assertEqual(
            self.new_lines(FAULTY.replace(LAUNCH, "\tfill<<<1,32>>>(data); // é\r\n")), []
        )
        self.assertEqual(self.new_lines(FAULTY.replace("malloc(32", "malloc(64")), [])
        self.project.rename(self.folder / "moved")
        self.assertEqual(self.rules("--baseline=moved/known.json", "moved"), [])

    def test_hides_only_what_it_recorded(self):
        self.assertEqual(self.new_lines(FAULTY, "b.cu"), [5])
        twin = f"void twin() {{\n    float data[32];\n{LAUNCH}}}\nint main"
        self.assertEqual(self.new_lines(FAULTY.replace("int main", twin)), [5])
        self.assertEqual(self.new_lines(FAULTY.replace("<<<1, 32", "<<<1, 16")), [5])
        self.assertEqual(self.new_lines(FAULTY.replace("(float *)malloc(", "new float(")), [5])

    def test_as_windows_saves_it(self):
        self.write(
            "project/known.json", as_windows_saves((self.project / "known.json").read_text())
        )
        self.assertEqual(self.new_lines(FAULTY), [])

    def test_bad_files(self):
        self.assert_refused("absent.json", "--baseline=absent.json", "project")
        for text, reason in (
            ('{\n"version": }', "bad.json:2:"),
            ('{"version": 3, "findings": []}', "version"),
            ("[]", "not a baseline"),
            ('{"version": 1, "findings": [{}]}', "an entry lacks"),
            ("{}".encode("utf-16"), "UTF-16"),
        ):
            self.write("bad.json", text)
            self.assert_refused(reason, "--baseline=bad.json", "project")


class FixTest(WorkflowTest):
    SAVED = as_windows_saves(PROMOTING) + b"// caf\xe9"

    def test_fix(self):
        path = self.write("a.cu", self.SAVED)
        path.chmod(0o664)
        self.assertEqual(self.rules("--enable=double-promotion", "--fix", "a.cu"), [])
        self.assertEqual(path.read_bytes(), self.SAVED.replace(b"0.5", b"0.5f"))
        self.assertEqual((path.stat().st_mode & 0o777, os.listdir(self.folder)), (0o664, ["a.cu"]))

    def test_diff_changes_nothing_and_applies(self):
        path = self.write("sub/a é.cu", self.SAVED)
        with open(self.folder / "fix.patch", "wb") as patch:
            command = [CUDALINT, "--enable=double-promotion", "--diff", "--quiet", "sub"]
            subprocess.run(command, cwd=self.folder, env=environment(), stdout=patch)
        self.assertEqual(path.read_bytes(), self.SAVED)
        subprocess.run(["git", "apply", "fix.patch"], cwd=self.folder, capture_output=True)
        self.assertEqual(path.read_bytes(), self.SAVED.replace(b"0.5", b"0.5f"))

    def fixed(self, text):
        path = self.write("a.cu", text)
        self.assertIn("double-promotion", self.rules("--enable=double-promotion", "a.cu"), text)
        self.cudalint("--enable=double-promotion", "--fix", "a.cu")
        return path.read_text()

    def test_edits_change_results_by_rounding_at_most(self):
        function = "__device__ float f(float x) {{ float y = x, z; z = {}; return y + z; }}\n".format
        for old, new in (
            ("x * 0.1", "x * 0.1f"),
            ("x * 0.9 + 1.0", "x * 0.9f + 1.0f"),
            ("x / (1.0 + y)", "x / (1.0f + y)"),
            ("x * (1.0 / 3.0)", "x * (1.0f / 3.0f)"),
            ("x < 0.5", "x < 0.5f"),
        ):
            self.assertEqual(self.fixed(function(old)), function(new))
        for kept in (
            "x / (1.0 - 0.99999999)",
            "x * 1e30 * 1e30 / 1e35",
            "(x + 1.0) - 1.0 + y",
            "floor(x * 0.1)",
            "x <= 0.1",
        ):
            self.assertEqual(self.fixed(function(kept)), function(kept))

    def test_text_that_may_serve_double_is_left(self):
        tenth = "__device__ real tenth(real x) { return x * 0.1; }\n"
        use = "__device__ float f(float x) {{ return {}; }}\n".format
        for text in (
            "typedef float real;\n" + tenth,
            "#define real float\n" + tenth,
            "template <class real>\n" + tenth + use("tenth(x)"),
            "template <class real> struct S { static " + tenth + "};" + use("S<float>::tenth(x)"),
            "#define PASTE(v) (x * v + v##f)\n" + use("PASTE(0.7)"),
        ):
            self.assertEqual(self.fixed(text), text)

    @unittest.skipIf(os.getuid() == 0, "root can write anywhere")
    def test_a_read_only_folder_stops_every_edit(self):
        first = self.write("a.cu", PROMOTING)
        self.write("sub/b.cu", PROMOTING).parent.chmod(0o555)
        self.assert_refused("cannot fix", "--enable=double-promotion", "--fix", ".")
        self.assertEqual(first.read_text(), PROMOTING)

    def test_a_failed_write_undoes_the_earlier_ones(self):
        first = self.write("a.cu", PROMOTING)
        # The temporary file beside it would have too long a name.
        self.write("b" * 252 + ".cu", PROMOTING)
        self.assert_refused("too long", "--enable=double-promotion", "--fix", ".")
        self.assertEqual(first.read_text(), PROMOTING)

    def test_finding_without_a_fix_stays(self):
        path = self.write("a.cu", FAULTY)
        self.assertEqual(self.rules("--fix", "a.cu"), ["host-pointer"])
        self.assertEqual(path.read_text(), FAULTY)


class FormatTest(WorkflowTest):
    def output(self, name, *arguments, **options):
        return self.cudalint(f"--format={name}", *arguments, **options).stdout

    def test_no_findings(self):
        self.write("a.cu", CLEAN)
        self.assertEqual(json.loads(self.output("json", "a.cu"))["findings"], [])
        self.assertEqual(json.loads(self.output("sarif", "a.cu"))["runs"][0]["results"], [])
        self.assertEqual(self.output("github", "a.cu"), "")

    def test_columns_in_files_as_users_save_them(self):
        one_line = "/*ab*/" + FAULTY.split("\n", 1)[1].replace("\n", " ") + "\n"
        self.write("a.cu", one_line)
        clean = self.output("json", "a.cu")
        self.assertEqual(len(json.loads(clean)["findings"]), 1)
        for saved in (
            as_windows_saves(one_line),
            one_line.replace("ab", "é😀", 1),
            one_line.replace("ab", "éè", 1).encode("latin-1"),
            one_line.replace("ab", "汉", 1).encode("gbk"),
        ):
            self.write("a.cu", saved)
            self.assertEqual(self.output("json", "a.cu"), clean)

    def test_odd_path(self):
        name = os.fsdecode(b'a "b", \xe9\x1b\n.cu')
        self.write(name, FAULTY)
        (finding,) = json.loads(self.output("json", name))["findings"]
        self.assertEqual(finding["file"], 'a "b", \ufffd\x1b\n.cu')
        (result,) = json.loads(self.output("sarif", name, env={"GITHUB_WORKSPACE": ""}))["runs"][0][
            "results"
        ]
        uri = result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]
        self.assertEqual(uri, "a%20%22b%22%2C%20%E9%1B%0A.cu")
        self.assertEqual(self.output("github", name).count("\n"), 1)

    def test_github_paths_start_at_the_workspace(self):
        self.write("src/a.cu", FAULTY)
        workspace = {"GITHUB_WORKSPACE": str(self.folder)}
        text = self.output("github", "a.cu", cwd=self.folder / "src", env=workspace)
        self.assertRegex(text, "^::warning file=src/a.cu,line=5,")

    def test_colour_only_on_a_terminal(self):
        self.write("a.cu", FAULTY)
        self.assertNotIn("\033", self.output("text", "a.cu"))
        for no_color, is_coloured in ("", True), ("1", False):
            screen, terminal = os.openpty()
            variables = environment(TERM="xterm", NO_COLOR=no_color)
            subprocess.run(
                [CUDALINT, self.folder], env=variables, stdout=terminal, stderr=subprocess.DEVNULL
            )
            self.assertEqual(b"\033[" in os.read(screen, 4096), is_coloured)
            os.close(screen)
            os.close(terminal)
