"""A file gets the same findings from its folder, its own name, the hook and the editor."""

import json

from harness import ScratchTest
from lsp_client import Client

FILL = "__global__ void fill(float *p) { p[blockIdx.x * blockDim.x + threadIdx.x] = 1.0f; }\n"
RUN = "void run(float *d) { fill<<<4, 256>>>(d); }\n"
MAIN = "void run(float *);\nint main() { float *d; cudaMalloc(&d, 4000);\n  run(d); }\n"
IGNORE = " // cudalint: ignore[out-of-bounds]\n"


class SameFindingsTest(ScratchTest):
    def agreed(self, files):
        """Returns the file and rule of each finding, once all ways have shown the same."""
        (self.folder / ".git").mkdir()
        for name, text in files.items():
            self.write(name, text)
        whole = self.report(".")
        client = Client(self.folder)
        self.addCleanup(client.close)
        for name, text in files.items():
            own = [finding for finding in whole if finding["file"] == name]
            for way in [name], ["--skip-unrelated", "--", name]:
                found = self.report(*way)
                self.assertEqual([each for each in found if each["file"] == name], own, way)
                self.assertEqual([each for each in found if each not in whole], [], way)
            if name.endswith((".cu", ".c", ".cpp")):
                client.open(self.folder / name, text)
                shown = client.diagnostics(self.folder / name)
                here = [each["code"] for each in shown if not each["message"].startswith("in ")]
                self.assertEqual(here, [finding["rule"] for finding in own], name)
        return [(finding["file"], finding["rule"]) for finding in whole]

    def report(self, *arguments):
        run = self.cudalint("--format=json", *arguments)
        self.assertIn(run.returncode, (0, 1), run.stderr)
        return json.loads(run.stdout)["findings"]

    def test_a_call_into_another_folder(self):
        files = {"lib/k.cu": FILL + RUN, "app/main.cu": MAIN}
        self.assertEqual(self.agreed(files), [("app/main.cu", "out-of-bounds")])
        self.assertEqual(self.report("app"), self.report("."))

    def test_a_comment_that_only_a_caller_needs(self):
        middle = "void run(float *);\nvoid step(float *d) { run(d); }\n"
        files = {
            "k.cu": FILL.rstrip() + IGNORE + RUN,
            "middle.cpp": middle,
            "main.cu": MAIN.replace("run", "step"),
        }
        self.assertEqual(self.agreed(files), [])

    def test_a_comment_that_nobody_needs(self):
        files = {"k.cu": FILL.rstrip() + IGNORE + RUN, "main.cu": MAIN.replace("4000", "4096")}
        self.assertEqual(self.agreed(files), [("k.cu", "unused-suppression")])

    def test_a_kernels_own_fault_is_not_its_callers(self):
        racy = "__global__ void fill(float *p) { p[0] = blockIdx.x; }\n"
        self.assertEqual(
            self.agreed({"k.cu": racy + RUN, "main.cu": MAIN}), [("k.cu", "cross-block-race")]
        )

    def test_host_code_that_fails_for_one_caller(self):
        clear = "void run(float *d) { cudaMemset(d, 0, 4096); }\n"
        found = self.agreed({"k.cu": clear, "main.cu": MAIN})
        self.assertEqual(found, [("main.cu", "memcpy-mismatch")])

    def test_host_files_that_never_mention_cuda(self):
        files = {
            "k.cu": FILL + 'extern "C" ' + RUN,
            "a.c": "void run(float *);\nvoid inner(float *p) { run(p); }\n",
            "b.c": "void inner(float *);\nvoid outer(float *p) { inner(p); }\n",
            "main.c": "void outer(float *);\nint main(void) { float p[1024];\n  outer(p); }\n",
        }
        self.assertEqual(self.agreed(files), [("main.c", "host-pointer")])

    def test_every_includer_of_a_header(self):
        program = '#include "k.cuh"\nint main() {{ float *d; cudaMalloc(&d, {}); run(d); }}\n'
        files = {f"src/{name}.cu": program.format(4096) for name in "abcdef"}
        files |= {"include/k.cuh": FILL + "inline " + RUN, "tests/z.cu": program.format(4000)}
        self.assertEqual(self.agreed(files), [("include/k.cuh", "out-of-bounds")])

        client = Client(self.folder)
        self.addCleanup(client.close)
        header = self.folder / "include/k.cuh"
        client.open(header, header.read_text())
        self.assertEqual([each["code"] for each in client.diagnostics(header)], ["out-of-bounds"])

    def test_a_program_that_a_test_includes(self):
        main = "int main() {{ float *d; cudaMalloc(&d, {}); run(d); }}\n".format
        files = {
            "train.cu": f"{FILL}{RUN}#ifndef TESTING\n{main(4096)}#endif\n",
            "test.cu": '#define TESTING\n#include "train.cu"\n' + main(4000),
        }
        self.write("train.cu", files["train.cu"])
        self.write("test.cu", files["test.cu"])
        self.assertEqual([finding["file"] for finding in self.report(".")], ["train.cu"])
        self.assertEqual(self.report("train.cu"), self.report("."))

    def test_members_that_another_file_sets(self):
        files = {
            "grid.h": "struct Grid { float *cells; Grid(); void clear(); };\n",
            "make.cu": '#include "grid.h"\nGrid::Grid() { cudaMalloc(&cells, 4000); }\n',
            "use.cu": f'#include "grid.h"\n{FILL}void Grid::clear() {{ fill<<<4, 256>>>(cells); }}\n',
        }
        self.assertEqual(self.agreed(files), [("use.cu", "out-of-bounds")])

    def test_a_header_that_only_excluded_files_include(self):
        self.write(".cudalint.yaml", "exclude: [tests]\n")
        self.write("tests/t.cu", '#include "../k.cuh"\nvoid t(int *p) { last<<<2, 1>>>(p); }\n')
        header = "template <class T> __global__ void last(T *p) { p[0] = blockIdx.x; }\n"
        self.assertEqual(self.agreed({"k.cuh": header}), [("k.cuh", "cross-block-race")])


class CallersFaultTest(ScratchTest):
    """A fault that shows only under a caller's arguments is seen from the faulty file too."""

    report = SameFindingsTest.report

    def seen_from(self, name, line, files):
        self.write(".git/HEAD", "")
        for each, text in files.items():
            self.write(each, text)
        whole = self.report(".")
        self.assertEqual(len(whole), 1)
        self.assertEqual(whole[0]["file"], "main.cu")
        self.assertIn((name, line), [(n.get("file"), n.get("line")) for n in whole[0]["notes"]])
        self.assertEqual(self.report(name), whole)
        self.assertEqual(self.report("--skip-unrelated", "--", name), whole)
        client = Client(self.folder)
        self.addCleanup(client.close)
        client.open(self.folder / name, files[name])
        (shown,) = client.diagnostics(self.folder / name)
        self.assertEqual(shown["range"]["start"]["line"] + 1, line)
        return client

    def test_in_a_kernel(self):
        client = self.seen_from("k.cu", 1, {"k.cu": FILL + RUN, "main.cu": MAIN})
        client.change(self.folder / "k.cu", FILL + RUN.replace("4,", "3,"))
        self.assertEqual(client.diagnostics(self.folder / "k.cu"), [])

    def test_in_host_code(self):
        clear = "void run(float *d) {\n  cudaMemset(d, 0, 4096); }\n"
        self.seen_from("k.cu", 2, {"k.cu": clear, "main.cu": MAIN})

    def test_in_a_copy_the_wrong_way(self):
        copy = "void run(float *d, float *h) {\n  cudaMemcpy(d, h, 16, cudaMemcpyDeviceToHost); }\n"
        main = MAIN.replace("float *)", "float *, float *)").replace("run(d)", "float h[4]; run(d, h)")
        self.seen_from("k.cu", 2, {"k.cu": copy, "main.cu": main})

    def test_through_another_file(self):
        middle = "void run(float *);\nvoid step(float *d) { run(d); }\n"
        files = {"k.cu": FILL + RUN, "middle.cpp": middle, "main.cu": MAIN.replace("run", "step")}
        self.seen_from("k.cu", 1, files)

    def test_in_a_header(self):
        files = {"k.cuh": FILL, "k.cu": '#include "k.cuh"\n' + RUN, "main.cu": MAIN}
        self.seen_from("k.cuh", 1, files)

    def test_the_callers_other_findings_stay_its_own(self):
        self.write("k.cu", FILL + RUN)
        racy = "__global__ void last(int *p) { p[0] = blockIdx.x; }\nvoid f(int *p) { last<<<2, 1>>>(p); }\n"
        self.write("main.cu", racy + MAIN.replace("4000", "4096"))
        self.assertEqual(len(self.report(".")), 1)
        self.assertEqual(self.report("k.cu"), [])

    def test_what_hides_it_in_the_caller_hides_it_here(self):
        self.write("k.cu", FILL + RUN)
        self.write("main.cu", MAIN)
        self.cudalint("--write-baseline=known.json", ".")
        self.assertEqual(self.report("--baseline=known.json", "k.cu"), [])
        self.write("main.cu", MAIN.rstrip() + IGNORE)
        self.assertEqual(self.report("k.cu"), [])


class SpellingTest(ScratchTest):
    """However a definition or a call is spelled, the search for a named file finds it."""

    agreed, report = SameFindingsTest.agreed, SameFindingsTest.report
    BODY = "{ fill<<<4, 256>>>(d); }\n"

    def check(self, header, call, definition, expected=(("main.cu", "out-of-bounds"),), **more):
        self.setUp()
        main = '#include "api.h"\nint main() { float *d; cudaMalloc(&d, 4000); ' + call + "; }\n"
        files = {
            "api.h": header,
            "main.cu": main,
            "k.cu": '#include "api.h"\n' + FILL + definition.replace("@", self.BODY),
        }
        files.update(
            {name.replace("_", "."): text.replace("@", self.BODY) for name, text in more.items()}
        )
        self.assertEqual(self.agreed(files), list(expected), definition)

    def test_definitions(self):
        for definition in [
            "auto run(float *d) -> void @",
            "void (run)(float *d) @",
            "void run(float *d) noexcept(false) @",
            "void run(float *d) try @ catch (...) {}",
            "void run(float *d)\n#if 1\n@#endif\n",
            'const char *usage = R"(\ndata/*.bin\n)";\nvoid run(float *d) @',
            "#define DEFINE(name) void name(float *d) @DEFINE(run)",
        ]:
            self.check("void run(float *);\n", "run(d)", definition)
        self.check(
            "void run(float *);\n", "run(d)", '#include "run.inl"\n', run_inl="void run(float *d) @"
        )

    def test_operators_and_instances(self):
        self.check(
            "struct Run { void operator()(float *); };\n",
            "Run()(d)",
            "void Run::operator()(float *d) @",
        )
        self.check(
            "template <class T> void run(T *);\n",
            "run(d)",
            "template <> void run<float>(float *d) @",
        )
        self.check(
            "template <class T> struct Job { void run(T *); };\n",
            "Job<float>().run(d)",
            '#include "job.inl"\ntemplate struct Job<float>;\n',
            job_inl="template <class T> void Job<T>::run(T *d) @",
        )

    def test_the_only_caller_is_in_a_header(self):
        self.check(
            "void run(float *, int);\ninline void go(float *d) { run(d, 512); }\n",
            "go(d)",
            "void run(float *d, int n) { fill<<<(n + 255) / 256, 256>>>(d); }\n",
            expected=(),
        )

    def test_a_cpp_file_that_has_cuda_only_through_its_header(self):
        files = {
            "ok.cu": FILL,
            "buffer.h": "#include <cuda_runtime.h>\nstruct Buffer { int *p; Buffer(int n) { cudaMalloc(&p, n * 4); } };\n",
            "a.cpp": '#include "buffer.h"\nint main() { Buffer b(32); b.p[0] = 1; }\n',
        }
        self.assertEqual(self.agreed(files), [("a.cpp", "device-pointer-on-host")])

    def test_another_programs_global_lends_nothing(self):
        files = {
            "one/k.cu": FILL
            + "float *get(), *data = get();\nvoid start();\nint main() { start(); fill<<<4, 256>>>(data); }\n",
            "two/k.cu": "float *data;\nvoid start() { cudaMalloc(&data, 16); }\n",
        }
        self.assertEqual(self.agreed(files), [])

    def test_the_editor_checks_a_caller_again(self):
        (self.folder / ".git").mkdir()
        fitting = '#include "n.h"\n' + MAIN.replace("4000", "BYTES")
        main, callee = self.write("main.cu", fitting), self.write("k.cu", FILL + RUN)
        header = self.write("n.h", "#define BYTES 4096\n")
        for change in "callee", "header":
            client = Client(self.folder)
            self.addCleanup(client.close)
            client.open(callee, FILL + RUN)
            client.diagnostics(callee)
            client.open(main, fitting)
            self.assertEqual(client.diagnostics(main), [])
            if change == "callee":
                client.change(callee, FILL + RUN.replace("4,", "5,"))
            else:
                client.open(header, "#define BYTES 4000\n")
            self.assertEqual([each["code"] for each in client.diagnostics(main)], ["out-of-bounds"])
