"""CUDA in the strings of Python files and in the cells of notebooks."""

import json

from harness import ScratchTest
from lsp_client import Client

TILE = """\
extern "C" __global__ void tile(float *out) {
    __shared__ float cells[32];
    cells[@] = 1;
}
"""
RACE = "__global__ void race(int *p) { p[0] = blockIdx.x; }"
SAFE = "__global__ void race(int *p) { atomicAdd(p, 1); }"


def doubled(text):
    return text.replace("{", "{{").replace("}", "}}")


class StringTest(ScratchTest):
    def places(self, text, *arguments):
        self.write("op.py", text)
        return [(each.line, each.rule) for each in self.findings(*(arguments or ["op.py"]))]

    def test_whoever_gets_the_string(self):
        for use in [
            "cupy.RawKernel(r'''@''', 'race')",
            'SourceModule("""@""")',
            "program = nvrtc.nvrtcCreateProgram(b'@', b'a.cu', 0, [], [])",
            "def build(s): return load_inline('a', '', [s])\nbuild('@')",
            "class Op: source = {'race': '@', 'other': 'text'}",
            "self.source = textwrap.dedent('''@''')",
        ]:
            text = "import cupy\n" + use.replace("@", RACE) + "\nopen('ran', 'w')\n"
            for way in ["op.py"], ["."], ["--skip-unrelated", "op.py"]:
                self.assertEqual(
                    self.places(text, *way), [(2 + use.count("\n"), "cross-block-race")], use
                )
        self.assertFalse((self.folder / "ran").exists())

    def test_holes(self):
        for text in [
            'N = SIZE\nsource = f"""' + doubled(TILE).replace("@", "{N}") + '"""',
            '\nsource = """'
            + doubled(TILE).replace("@", "{n}")
            + '"""\nbuild(source.format(n=SIZE))',
            '\nsource = """' + doubled(TILE).replace("@", "{}") + '""".format(SIZE)',
            'n = SIZE\nsource = """' + TILE.replace("@", "%(n)d") + '""" % {"n": n}',
            '\nsource = """' + TILE.replace("@", "%s + %d %% 64") + '""" % (0, SIZE)',
            '\nt = Template("""'
            + TILE.replace("@", "${n} + $m")
            + '""")\nt.substitute(n=SIZE, m=0)',
            '\nt = jinja2.Template("""' + TILE.replace("@", "{{ n }}") + '""")\nt.render(n=SIZE)',
            '\ns = """'
            + TILE.replace("@", "A + B")
            + '"""\ns.replace("A", "0").replace("B", str(SIZE))',
            'def make(n):\n    return f"""'
            + doubled(TILE).replace("@", "{n}")
            + '"""\nmake(n=SIZE)',
        ]:
            with self.subTest(text):
                self.assertEqual(self.places(text.replace("SIZE", "31")), [])
                self.assertEqual(self.places(text.replace("SIZE", "32")), [(4, "out-of-bounds")])
                self.assertEqual(
                    self.places(text.replace("SIZE", "size()")), [(4, "incomplete-analysis")]
                )

    def test_parts_that_make_one_program(self):
        head = 'head = """\n#define LAST 32\n"""\n'
        for use in (
            'body = """%s"""\nbuild(head + body)',
            'source = f"""{head}%s"""',
            'build("\\n".join([head, """%s"""]))',
        ):
            body = TILE.replace("@", "LAST")
            self.assertEqual(
                self.places(head + use % (doubled(body) if 'f"' in use else body)),
                [(6, "out-of-bounds")],
                use,
            )

    def test_programs_with_the_same_names_are_apart(self):
        text = "".join(
            f"k{i} = RawKernel('''\n{RACE if i == 19 else SAFE}\n''')\n" for i in range(20)
        )
        self.assertEqual(self.places(text), [(59, "cross-block-race")])

    def test_an_escaped_line_end_ends_a_comment(self):
        self.assertEqual(
            [rule for _, rule in self.places(f'build("// fast\\n{RACE}")\n')], ["cross-block-race"]
        )

    def test_prose_is_no_program(self):
        self.write("a.cu", SAFE)
        self.write(
            "tool.py",
            f'"""{RACE}"""\nprompt = """Like this:\n```\n{RACE}\n```"""\nassert "__global__" in text\n',
        )
        self.assertIn("Checked 1 file", self.cudalint(".").stderr)

    def test_the_editor(self):
        client = Client(self.folder)
        self.addCleanup(client.close)
        client.open(self.folder / "op.py", f"import cupy\nk = cupy.RawKernel('{RACE}', 'race')\n")
        (diagnostic,) = client.diagnostics(self.folder / "op.py")
        self.assertEqual(
            (diagnostic["code"], diagnostic["range"]["start"]["line"]), ("cross-block-race", 1)
        )


class NotebookTest(ScratchTest):
    def lint(self, *cells, indent=1):
        quoted = {"cell_type": "markdown", "source": [RACE, ' "source": ']}
        code = [
            {"cell_type": "code", "outputs": [], "source": cell.splitlines(True)} for cell in cells
        ]
        self.text = json.dumps({"cells": [quoted, *code], "nbformat": 4}, indent=indent)
        self.write("a.ipynb", self.text)
        return self.findings(".")

    def test_cells_and_strings(self):
        for cell in (
            f"%%cuda -t sm_75\n\n{RACE}",
            f"%%writefile race.cu\n\n{RACE}\n",
            f"!nvcc it's\nk = '''\n{RACE}'''",
        ):
            for indent in None, 1:
                (finding,) = self.lint(f"%%cu\n{SAFE}\nint main() {{}}", cell, indent=indent)
                self.assertRegex(finding.message, r"two blocks .* \(cell 3, line 3\)")
            self.assertIn("blockIdx", self.text.splitlines()[finding.line - 1])

    def test_a_header_that_an_earlier_cell_writes(self):
        (finding,) = self.lint(
            "%%writefile n.h\n#define N 32\n",
            '%%writefile a.cu\n#include "n.h"\n' + TILE.replace("@", "N"),
        )
        self.assertEqual(finding.rule, "out-of-bounds")

    def test_a_suppression(self):
        self.assertEqual(self.lint(f"%%cuda\n{RACE} // cudalint: ignore[cross-block-race]\n"), [])

    def test_a_broken_notebook_is_an_error(self):
        self.write("a.ipynb", '{"cells": [')
        run = self.cudalint("a.ipynb")
        self.assertEqual(run.returncode, 2)
        self.assertIn("not a Jupyter notebook", run.stderr)
