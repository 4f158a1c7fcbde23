"""The header cache never changes a result, whatever has happened to it or to the headers."""

import os
import resource
import shutil
import signal
import subprocess
import time

from harness import CUDALINT, FAULTY, NO_TOOLKIT, ROOT, ScratchTest, environment
from test_projects import STORE, ReadingTest

LIBRARY = "#pragma once\n#ifdef WIDE\nenum { VALUE = 64 };\n#else\nenum { VALUE = 32 };\n#endif\n"


class CacheTest(ReadingTest):
    def setUp(self):
        super().setUp()
        self.cache = self.folder / "cache/cudalint/headers"
        self.env = {"XDG_CACHE_HOME": str(self.folder / "cache"), **NO_TOOLKIT}
        self.write("system/library.h", LIBRARY)
        self.write("project/common.h", "#include <vector>\n#include <library.h>\n")
        self.write("project/a.cu", '#include "common.h"\n' + STORE)

    def value(self, *arguments, file="project/a.cu", **options):
        options = {"env": self.env, **options}
        return self.stored("-isystem", "system", *arguments, file, **options)

    def layers(self):
        return sorted(self.cache.glob("*.pch"))

    def test_cold_warm_and_uncached_agree(self):
        self.write("faulty.cu", "#include <vector>\n" + FAULTY)
        env = {"XDG_CACHE_HOME": self.env["XDG_CACHE_HOME"]}
        for command in ["faulty.cu"], ["--dump-ir", ROOT / "testdata/front/accepted/old-sdk.cu"]:
            shutil.rmtree(self.folder / "cache", ignore_errors=True)
            uncached = self.cudalint("--no-cache", *command, env=env).stdout
            self.assertFalse(self.cache.exists())
            self.assertRegex(uncached, "host-pointer|kernel shade")
            for _ in "cold", "warm":
                self.assertEqual(self.cudalint(*command, env=env).stdout, uncached)

    def test_files_share_the_headers_behind_their_own(self):
        self.assertEqual(self.value(), [32])
        layers = self.layers()
        self.assertEqual(len(layers), 3)
        self.write("other/b.cu", "#define UNRELATED 1\n#include <library.h>\n#include <vector>\n" + STORE)
        self.assertEqual(self.value("-DANOTHER", "-Iother", file="other/b.cu"), [32])
        self.assertEqual(self.layers(), layers)

    def test_a_changed_header(self):
        self.assertEqual(self.value(), [32])
        header = self.folder / "system/library.h"
        before = header.stat()
        header.write_text(LIBRARY.replace("32", "16"))
        os.utime(header, ns=(before.st_atime_ns, before.st_mtime_ns))
        self.assertEqual(self.value(), [16])

    def test_a_new_header_earlier_on_the_path(self):
        (self.folder / "first").mkdir()
        arguments = ["-isystem", "first", "-isystem", "system", "project/a.cu"]
        self.assertEqual(self.stored(*arguments, env=self.env), [32])
        self.write("first/library.h", LIBRARY.replace("32", "8"))
        self.assertEqual(self.stored(*arguments, env=self.env), [8])

    def test_macros_that_a_header_tests(self):
        self.assertEqual(self.value(), [32])
        self.assertEqual(self.value("-DWIDE"), [64])
        include = "#include <library.h>\n"
        for text, value in [
            ("#define WIDE\n" + include, 64),
            (include + "#define WIDE\n", 32),
            ("#define WIDE\n#undef WIDE\n" + include, 32),
            ("#if INT_MAX > 0\n#define WIDE\n#endif\n" + include, 64),
            ("#ifndef INT_MAX\n#define WIDE\n#endif\n" + include, 32),
        ]:
            with self.subTest(text):
                self.write("b.cu", text + STORE)
                self.assertEqual(self.value(file="b.cu"), [value])

    def test_no_name_that_the_file_did_not_include(self):
        self.assertEqual(self.value(), [32])
        for text in "", "#ifndef INT_MAX\n#include <library.h>\n#endif\n":
            self.write("b.cu", text + STORE)
            self.assertIn("undeclared identifier 'VALUE'", self.dump("-isystem", "system", "b.cu", env=self.env))

    def test_a_library_that_includes_the_projects_header(self):
        self.write("system/library.h", "#pragma once\n#include <settings.h>\n")
        for value in 1, 2:
            self.write("project/settings.h", f"#define VALUE {value}\n")
            self.assertEqual(self.value("-Iproject"), [value])

    def test_damage(self):
        def flip(data):
            middle = len(data) // 2
            return data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1 :]

        self.assertEqual(self.value(), [32])
        for pattern, damage in ("*.pch", flip), ("*.pch", lambda data: data[:100]), ("?" * 32, flip):
            for file in self.cache.glob(pattern):
                file.write_bytes(damage(file.read_bytes()))
            self.assertEqual(self.value(), [32])

    def test_a_folder_that_cannot_be_used(self):
        self.write("cache", "a file, where a folder should be")
        self.assertEqual(self.value(), [32])

    def test_a_full_disk(self):
        def allow_only_small_files():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 20, 1 << 20))

        scratch = self.folder / "tmp"
        scratch.mkdir()
        env = {**self.env, "TMPDIR": str(scratch)}
        self.assertEqual(self.value(env=env, preexec_fn=allow_only_small_files), [32])
        self.assertEqual(list(scratch.iterdir()) + list(self.cache.glob("*.pch*")), [])
        self.assertEqual(self.value(), [32])

    def start(self):
        command = [CUDALINT, "--dump-ir", "-isystem", "system", "project/a.cu"]
        options = {"stdout": subprocess.PIPE, "text": True, "start_new_session": True}
        return subprocess.Popen(command, cwd=self.folder, env=environment(**self.env), **options)

    def test_parallel_runs_build_each_layer_once(self):
        for run in [self.start() for _ in range(4)]:
            self.assertIn("out[0 x4] = 32", run.communicate()[0])
        self.assertEqual(len(self.layers()), 3)

    def test_a_kill_in_mid_write(self):
        run = self.start()
        while run.poll() is None and not any(self.cache.glob("*.pch*")):
            time.sleep(0.001)
        if run.poll() is None:
            os.killpg(run.pid, signal.SIGKILL)
        run.communicate()
        self.assertEqual(self.value(), [32])

    def test_size_is_bounded(self):
        self.write("cache/cudalint/headers/left-by-a-killed-run", bytes(8 << 20))
        self.assertEqual(self.value(env={**self.env, "CUDALINT_CACHE_MIB": "8"}), [32])
        self.assertEqual(len(self.layers()), 3)
        self.assertLessEqual(sum(file.stat().st_size for file in self.cache.iterdir()), 8 << 20)
        self.assertEqual(self.value("-DWIDE", env={**self.env, "CUDALINT_CACHE_MIB": "1"}), [64])
        self.assertLessEqual(sum(file.stat().st_size for file in self.cache.iterdir()), 1 << 20)


class SharedLayersTest(ScratchTest):
    def layers_after(self, name, text):
        self.write(name, text)
        found = self.findings(name, env={"XDG_CACHE_HOME": str(self.folder / "cache")})
        return len(list(self.folder.glob("cache/cudalint/headers/*.pch"))), found

    def test_lists_that_differ_a_little(self):
        usual = ["string", "map", "memory", "mutex", "set"]
        counts = [
            self.layers_after(f"{other}.cu", "".join(f"#include <{h}>\n" for h in [*usual, other]))
            for other in ("deque", "random", "iosfwd")
        ]
        self.assertEqual(counts, [counts[0]] * 3)

    def test_a_macro_that_the_compiler_defines_costs_no_layer(self):
        count, _ = self.layers_after("a.cu", "#include <string>\n")
        guard = "#ifndef _GNU_SOURCE\n#define _GNU_SOURCE\n#endif\n"
        self.assertEqual(self.layers_after("b.cu", guard + "#include <string>\n")[0], count)

    def test_the_host_side_takes_the_layers_of_the_device(self):
        fill = "#include <string>\n__global__ void k(int *p) { p[threadIdx.x] = 1; }\n"
        count, _ = self.layers_after("a.cu", fill)
        host = "int main() { int *d;\n#ifdef __CUDA_ARCH__\nint n = 64;\n#else\nint n = 32;\n#endif\n"
        later, found = self.layers_after(
            "b.cu", fill + host + "cudaMalloc(&d, n * 4); k<<<1, 64>>>(d); }\n"
        )
        self.assertEqual((later, [each.rule for each in found]), (count, ["out-of-bounds"]))
