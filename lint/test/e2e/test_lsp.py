import json
import os
import select
import signal
import subprocess
import time

from harness import CLEAN, CUDALINT, FAULTY, ROOT, ScratchTest, environment
from lsp_client import Client

FAULTY_IF_DEFINED = f"#ifdef ON_HOST\n{FAULTY}#else\n{CLEAN}#endif\n"


def codes(diagnostics):
    return [diagnostic.get("code") for diagnostic in diagnostics]


def edited(text, edits):
    lines = [line.encode("utf-16-le") for line in text.split("\n")]
    spans = [(e["range"]["start"], e["range"]["end"], e["newText"]) for e in edits]
    for start, end, new in sorted(spans, key=lambda span: -span[0]["character"]):
        line = lines[start["line"]]
        before, after = line[: 2 * start["character"]], line[2 * end["character"] :]
        lines[start["line"]] = before + new.encode("utf-16-le") + after
    return "\n".join(line.decode("utf-16-le") for line in lines)


class EditorTest(ScratchTest):
    def write_database(self, *flags):
        command = ["nvcc", *flags, "-c", "a é.cu"]
        entry = {"directory": str(self.folder), "file": "a é.cu", "arguments": command}
        self.write("build/database.new", json.dumps([entry])).rename(
            self.folder / "build/compile_commands.json"
        )


class ServerTest(EditorTest):
    def setUp(self):
        super().setUp()
        self.path = self.folder / "a é.cu"
        self.client = self.start()

    def start(self, *arguments):
        client = Client(self.folder, *arguments)
        self.addCleanup(client.close)
        return client

    def check(self, text):
        self.client.open(self.path, text)
        return self.client.diagnostics(self.path)

    def actions(self, diagnostic):
        params = {"textDocument": {"uri": self.path.as_uri()}, "range": diagnostic["range"]}
        return self.client.request("textDocument/codeAction", params)["result"]

    def take(self, action, text):
        return edited(text, action["edit"]["changes"][self.path.as_uri()])

    def test_buffer_that_was_never_saved(self):
        (diagnostic,) = self.check(FAULTY.replace("    fill<<<", "/*é😀*/ fill<<<"))
        (plain,) = self.check(FAULTY.replace("    fill<<<", "/*abc*/ fill<<<"))
        self.assertEqual(diagnostic["code"], "host-pointer")
        self.assertEqual(diagnostic["range"]["start"]["line"], 4)
        self.assertEqual(diagnostic["range"], plain["range"])
        places = [note["location"] for note in diagnostic["relatedInformation"]]
        self.assertEqual({place["uri"] for place in places}, {self.path.as_uri()})
        self.assertLessEqual({1, 3}, {place["range"]["start"]["line"] for place in places})
        self.client.change(self.path, CLEAN)
        self.assertEqual(self.client.diagnostics(self.path), [])

    def test_change_of_a_range(self):
        self.check(FAULTY.replace("    fill<<<", "/*😀*/ fill<<<").replace("\n", "\r\n"))
        place = {"line": 4, "character": 6}
        self.client.change(self.path, "//", range={"start": place, "end": place})
        self.assertEqual(self.client.diagnostics(self.path), [])

    def test_suppress_here(self):
        in_macro = FAULTY.replace("(data);", "(data) \\\n;")
        two_places = "__global__ void last(int *p) {\n p[0] = blockIdx.x;\n p[1] = blockIdx.x;\n p[gridDim.x] = blockIdx.x;\n}\n"
        for text in two_places, FAULTY, in_macro, FAULTY.replace("(data);", "(data); // é😀"):
            (action,) = self.actions(*self.check(text))
            self.assertEqual(self.check(self.take(action, text)), [])

    def test_quick_fix(self):
        self.client = self.start("--enable=double-promotion")
        text = "__global__ void half(float *x) { /*😀*/ x[threadIdx.x] *= 0.5; }\n"
        for buffer in text, "\ufeff" + text:
            fix, _ = self.actions(*self.check(buffer))
            self.assertEqual(self.take(fix, buffer), buffer.replace("0.5", "0.5f"))

    def test_a_fix_that_may_be_wrong_is_a_suggestion(self):
        self.client = self.start("--enable=double-promotion")
        text = "typedef float real;\n__device__ real tenth(real x) { return x * 0.1; }\n"
        fix, _ = self.actions(*self.check(text))
        self.assertFalse(fix["isPreferred"])
        self.assertEqual(self.take(fix, text), text.replace("0.1", "0.1f"))

    def test_database_and_settings_are_reloaded(self):
        self.write_database()
        self.assertEqual(self.check(FAULTY_IF_DEFINED), [])
        self.write_database("-DON_HOST")
        self.assertEqual(codes(self.client.diagnostics(self.path)), ["host-pointer"])
        self.write("settings.new", "rule: []\n").rename(self.folder / ".cudalint.yaml")
        (problem,) = self.client.diagnostics(self.path)
        self.assertIn(".cudalint.yaml:1:1: unknown key `rule`", problem["message"])

    def test_baseline_and_plain_cxx_give_nothing(self):
        self.write(self.path.name, FAULTY)
        self.cudalint("--write-baseline=known.json", ".")
        self.client = self.start("--baseline=known.json")
        self.assertEqual(self.check("\n" + FAULTY), [])
        self.path = self.folder / "plain.cpp"
        self.assertEqual(self.check("#include <absent.h>\n"), [])

    def test_unsaved_header(self):
        self.client = self.start("-UON_HOST")
        header = self.write("mode.h", "")
        self.assertEqual(self.check('#include "mode.h"\n' + FAULTY_IF_DEFINED), [])
        self.client.open(header, "")
        self.client.change(header, "#define ON_HOST\n")
        self.assertEqual(codes(self.client.diagnostics(self.path)), ["host-pointer"])

    def test_stale_work_is_dropped(self):
        self.client.open(self.path, FAULTY)
        for _ in range(200):
            self.client.change(self.path, FAULTY)
        self.client.change(self.path, CLEAN)
        count = 1
        while (published := self.client.published(self.path))["version"] < self.client.version:
            count += 1
        self.assertEqual(published["diagnostics"], [])
        self.assertLess(count, 50)

    def test_half_typed_file(self):
        for length in range(0, len(FAULTY), 23):
            self.check(FAULTY[:length])
        self.assertEqual(codes(self.check(FAULTY)), ["host-pointer"])

    def test_a_half_typed_line_keeps_the_diagnostics(self):
        self.check(FAULTY)
        typing = FAULTY.replace("__global__", "__global__ void next(float *p) { p[\n__global__")
        self.client.change(self.path, typing)
        kept = [d for d in self.client.diagnostics(self.path) if d["code"] == "host-pointer"]
        self.assertEqual([diagnostic["range"]["start"]["line"] for diagnostic in kept], [5])
        self.client.change(self.path, CLEAN)
        self.assertEqual(self.client.diagnostics(self.path), [])

    def test_steady_typing_gets_an_answer(self):
        slow = "".join(f"__global__ void k{i}(int *a) {{ a[{i}] = 1; }}\n" for i in range(300))
        self.client.open(self.path, FAULTY + slow)
        deadline = time.monotonic() + 120
        while not select.select([self.client.process.stdout], [], [], 0.01)[0]:
            self.assertLess(time.monotonic(), deadline)
            self.client.change(self.path, f"{FAULTY}{slow}// {self.client.version}")
        self.assertIn("host-pointer", codes(self.client.diagnostics(self.path)))

    def test_a_header_that_changes_on_disk(self):
        self.write("mode.h", "#define ON_HOST 0\n")
        text = f'#include "mode.h"\n#if ON_HOST\n{FAULTY}#else\n{CLEAN}#endif\n'
        self.assertEqual(self.check(text), [])
        self.write("new", "#define ON_HOST 1\n").rename(self.folder / "mode.h")
        self.assertEqual(codes(self.client.diagnostics(self.path)), ["host-pointer"])

    def test_a_header_that_appears(self):
        text = '#include "made.h"\n' + CLEAN.replace("1.0f", "ONE")
        self.assertEqual(codes(self.check(text)), ["incomplete-analysis"])
        self.write("new", "#define ONE 1\n").rename(self.folder / "made.h")
        self.assertEqual(self.client.diagnostics(self.path), [])

    def test_hover(self):
        def hover(line, word):
            position = {"line": line, "character": CLEAN.split("\n")[line].index(word)}
            params = {"textDocument": {"uri": self.path.as_uri()}, "position": position}
            answer = self.client.request("textDocument/hover", params)["result"]
            return answer and answer["contents"]["value"]

        self.check(CLEAN)
        self.assertIn("launched at a é.cu:5 with 1 block of 32 threads", hover(1, "fill"))
        self.assertIn("size: 128 bytes\nindex: 0 to 31\nbounds: proved", hover(1, "out["))
        self.assertIsNone(hover(2, "main"))

    def test_it_ends_with_its_editor(self):
        with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as editor:
            self.client = self.start("--stdio", f"--clientProcessId={editor.pid}")
            self.assertEqual(codes(self.check(FAULTY)), ["host-pointer"])
        self.assertEqual(self.client.process.wait(60), 1)

    def test_malformed_messages(self):
        for body, code in (b"{", -32700), (b"\xff\0", -32700), (b"[]", -32600), (b"", -32700):
            self.client.send_body(body)
            self.assertEqual(self.client.receive()["error"]["code"], code)
        self.client.send_bytes(b"noise\r\n\r\nContent-Length: -1\r\n\r\n")
        self.client.send_bytes(b"Content-Length: 99999999999999999999\r\n\r\n")
        for method in "didOpen", "didChange", "didClose", "didSave":
            for params in None, 3, {"textDocument": {"uri": 3}}:
                self.client.notify(f"textDocument/{method}", params)
        self.assertEqual(self.client.request("textDocument/rename", {})["error"]["code"], -32601)
        self.assertIsNone(self.client.request("textDocument/hover", {})["result"])
        self.assertEqual(self.client.request("textDocument/codeAction", None)["result"], [])
        self.assertEqual(codes(self.check(FAULTY)), ["host-pointer"])

    def test_check_that_dies(self):
        slow = "".join(f"__global__ void k{i}(int *a) {{ a[0] = 1; }}\n" for i in range(20000))
        self.client.open(self.path, slow)
        while not (checks := self.client.checks()):
            time.sleep(0.005)
        os.kill(checks[0], signal.SIGKILL)
        (problem,) = self.client.diagnostics(self.path)
        self.assertIn("not checked", problem["message"])
        self.assertEqual(codes(self.check(FAULTY)), ["host-pointer"])

    def test_close_and_exit(self):
        self.check(FAULTY)
        self.client.notify("textDocument/didClose", {"textDocument": {"uri": self.path.as_uri()}})
        self.assertEqual(self.client.diagnostics(self.path), [])
        self.assertIsNone(self.client.request("shutdown", None)["result"])
        self.client.notify("exit", None)
        self.assertEqual(self.client.process.wait(60), 0)

    def test_edits_leave_nothing_behind(self):
        self.check(FAULTY)
        self.client.request("textDocument/codeAction", None)
        descriptors = self.client.descriptor_count()
        for _ in range(1000):
            self.client.change(self.path, FAULTY)
        while self.client.published(self.path)["version"] < self.client.version:
            pass
        self.client.request("textDocument/codeAction", None)
        self.assertEqual((self.client.descriptor_count(), self.client.checks()), (descriptors, []))


class NeovimTest(EditorTest):
    def test_finding_appears_and_clears(self):
        """With the manual's own set-up. The file on disk is clean throughout."""
        self.write_database("-DON_HOST")
        path = self.write("a é.cu", CLEAN)
        self.write("faulty.txt", FAULTY_IF_DEFINED)
        manual = (ROOT / "docs/guide/editor.md").read_text()
        self.write("init.lua", manual.split("```lua\n")[1].split("```")[0])
        script = ROOT / "lint/test/e2e/neovim_session.lua"
        homes = {f"XDG_{kind}_HOME": str(self.folder) for kind in ("CONFIG", "DATA", "STATE")}
        run = subprocess.run(
            ["nvim", "--headless", "-n", "-i", "NONE", "-u", "init.lua", path.name, "-S", script],
            cwd=self.folder,
            env=environment(PATH=f"{CUDALINT.parent}:{os.environ['PATH']}", **homes),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=300,
        )
        self.assertEqual(run.stdout, "6 cudalint host-pointer\ncleared\n", run.stderr)
        self.assertEqual(path.read_text(), CLEAN)
