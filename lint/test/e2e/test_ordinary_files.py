"""Files as people save them give the findings of a clean file, or a message that names the cause."""

import json
import os

from harness import FAULTY, ScratchTest

BOM = b"\xef\xbb\xbf"
FORMATS = ["concise", "github", "json", "sarif", "text"]
# A finding on the first line and one on the last, where a mark or a missing line end would show.
PROGRAM = (
    "__global__ void add(int *sum) { sum[threadIdx.x] += 1; }\n"
    "// note\n" + FAULTY + "void run(int *sum) { add<<<4, 32>>>(sum); float a[32]; fill<<<1, 32>>>(a); }\n"
).encode()


class SourceTest(ScratchTest):
    def outputs(self, content):
        self.write("a.cu", content)
        return [self.cudalint(f"--format={name}", "a.cu").stdout for name in FORMATS]

    def test_encodings_and_line_ends(self):
        expected = self.outputs(PROGRAM)
        self.assertEqual([finding.line for finding in self.findings("a.cu")], [1, 7, 10])
        for name, content in {
            "BOM": BOM + PROGRAM,
            "CRLF": PROGRAM.replace(b"\n", b"\r\n"),
            "BOM and CRLF": BOM + PROGRAM.replace(b"\n", b"\r\n"),
            "CR": PROGRAM.replace(b"\n", b"\r"),
            "Latin-1": PROGRAM.replace(b"note", "Größe à côté".encode("latin-1")),
            "GBK": PROGRAM.replace(b"note", "矩阵求逆".encode("gbk")),
            "no final newline": PROGRAM.rstrip(),
        }.items():
            with self.subTest(name):
                self.assertEqual(self.outputs(content), expected)

    def test_columns_count_characters(self):
        def column(comment):
            self.write("a.cu", FAULTY.encode().replace(b"    fill", b"/*" + comment + b"*/fill"))
            return self.findings("a.cu")[0].column

        self.assertEqual(column("été".encode()), column(b"ete"))
        self.assertEqual(column("été".encode("latin-1")), column(b"ete"))

    def test_what_is_no_source_text_is_named(self):
        for content, cause in [
            (FAULTY.encode("utf-16"), "UTF-16"),
            (b"\xfe\xff" + FAULTY.encode("utf-16-be"), "UTF-16"),
            (FAULTY.encode("utf-16-le"), "UTF-16"),
            (b"\x7fELF\x02\x01\x01" + bytes(range(256)) * 8, "binary"),
        ]:
            with self.subTest(content[:4]):
                self.write("a.cu", content)
                run = self.cudalint("a.cu")
                self.assertEqual((run.returncode, run.stdout), (2, ""))
                self.assertRegex(run.stderr, rf"\Acudalint: error: .*a\.cu.*{cause}.*\n\Z")

    def test_a_fix_on_the_line_of_the_mark(self):
        line = b"__global__ void k(float *a) { a[threadIdx.x] *= 0.1; } // \xe9\r\n"
        path = self.write("a.cu", BOM + line)
        self.assertEqual(self.findings("--enable=double-promotion", "--fix", "a.cu"), [])
        self.assertEqual(path.read_bytes(), BOM + line.replace(b"0.1", b"0.1f"))

    def test_an_empty_file_is_clean(self):
        self.write("a.cu", "")
        self.assertEqual(self.findings("a.cu"), [])


class PathTest(ScratchTest):
    def test_names(self):
        self.write("a.cu", FAULTY)
        (expected,) = self.findings("a.cu")
        for index, name in enumerate(
            ["A.CU", "my project/a b.cu", "it's \"new\".cu", "déjà/核.cu", "a,b=c;$(d)%20#.cu"]
        ):
            with self.subTest(name):
                self.write(f"{index}/{name}", FAULTY)
                for path in (name, "."):
                    found = self.findings(path, cwd=self.folder / str(index), env={"LC_ALL": "C"})
                    self.assertEqual(found, [expected._replace(path=name)])

    def test_a_name_that_is_not_utf8(self):
        self.write(os.fsdecode("café.cu".encode("latin-1")), FAULTY)
        self.assertEqual([finding.line for finding in self.findings(".")], [5])
        for name in ("json", "sarif"):
            output = self.cudalint(f"--format={name}", ".").stdout
            self.assertIn("host-pointer", json.dumps(json.loads(output.encode())))

    def test_a_working_folder_reached_through_a_link(self):
        self.write("real/a.cu", '#include "b.cuh"\n')
        self.write("real/b.cuh", FAULTY)
        link = self.folder / "link"
        link.symlink_to("real")
        found = self.findings(".", cwd=link, env={"PWD": str(link)})
        self.assertEqual([finding.path for finding in found], ["b.cuh"])


class WindowsEditorTest(ScratchTest):
    def save_as_on_windows(self, name, text):
        self.write(name, BOM + text.replace("\n", "\r\n").encode())

    def setUp(self):
        super().setUp()
        self.write("a.cu", f"#ifdef ON\n{FAULTY}#endif\n")

    def test_settings(self):
        self.save_as_on_windows(".cudalint.yaml", "defines:\n  - ON\n")
        self.assertEqual(len(self.findings("a.cu")), 1)

    def test_database(self):
        entry = {"directory": str(self.folder), "file": "a.cu", "command": "nvcc -DON -c a.cu"}
        self.save_as_on_windows("compile_commands.json", json.dumps([entry], indent=2))
        self.assertEqual(len(self.findings("a.cu")), 1)

    def test_baseline(self):
        self.assertEqual(self.cudalint("-DON", "--write-baseline=known", "a.cu").returncode, 0)
        self.save_as_on_windows("known", (self.folder / "known").read_text("utf-8"))
        self.save_as_on_windows("a.cu", (self.folder / "a.cu").read_text("utf-8"))
        self.assertEqual(len(self.findings("-DON", "a.cu")), 1)
        self.assertEqual(self.findings("-DON", "--baseline=known", "a.cu"), [])
