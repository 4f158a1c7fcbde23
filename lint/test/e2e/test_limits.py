"""Input past the limits is refused, a dead worker costs only its file, and Ctrl-C is clean."""

import os
import resource
import signal
import subprocess
import time

from harness import CLEAN, CUDALINT, FAULTY, ScratchTest, environment, live_processes

# It keeps the preprocessor busy until a limit stops it.
ENDLESS = "#define M0 0+\n" + "".join(
    f"#define M{i} M{i - 1} M{i - 1}\n" for i in range(1, 41)
) + "#include <stdio.h>\n#ifdef EOF\n#if M40 0\n#endif\n#endif\n"


def cap_memory():
    resource.setrlimit(resource.RLIMIT_AS, (4 << 30, 4 << 30))


def kernel(expression):
    return f"__global__ void k(int *a, int x) {{ a[threadIdx.x] = {expression}; }}\n"


def processor_time():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


class RefusalTest(ScratchTest):
    def lint_beside_a_faulty_file(self, content, *arguments):
        self.write("big.cu", content)
        self.write("small.cu", FAULTY)
        start = processor_time()
        run = self.cudalint("--format=concise", *arguments, ".", preexec_fn=cap_memory)
        self.assertLess(processor_time() - start, 30)
        self.assertRegex(run.stdout, r"(?m)^small.cu:5:.*\[host-pointer\]")
        return run

    def assert_refused(self, content, cause, *arguments):
        run = self.lint_beside_a_faulty_file(content, *arguments)
        self.assertRegex(run.stdout + run.stderr, rf"big\.cu.*({cause})")
        self.assertEqual(run.returncode, 1 if "[incomplete-analysis]" in run.stdout else 2)
        self.assertNotIn("crashed", run.stderr)

    def test_nested_parentheses(self):
        self.assert_refused(kernel("(" * 20000 + "x" + ")" * 20000), "nest")

    def test_nested_blocks(self):
        self.assert_refused("__global__ void k(int x) {" + "if (x) {" * 20000 + "}" * 20001, "nest")

    def test_nesting_without_brackets(self):
        self.assert_refused(kernel("- " * 500000 + "x"), "nest|operators")

    def test_nested_statements(self):
        self.assert_refused("__global__ void k(int x) {" + "if (x) " * 200000 + ";}", "nest")

    def test_long_sum(self):
        self.assert_refused(kernel("+".join(["x"] * 200000)), "operators")

    def test_long_sum_from_a_macro(self):
        self.assert_refused("#define T " + "x+" * 1000 + "\n" + kernel("T " * 200 + "x"), "nest|long")

    def test_stack_overflow_is_named(self):
        self.assert_refused(kernel("(int)" * 1000000 + "x"), "nest")

    def test_file_that_includes_itself(self):
        self.assert_refused('#include "big.cu"\n' + kernel("x"), "nest|itself")

    def test_file_that_includes_itself_twice(self):
        self.assert_refused('#include "big.cu"\n' * 2 + kernel("x"), "nest|itself")

    def test_endless_template_recursion(self):
        template = "template <int N> __device__ int f() { return f<N + 1>(); }\n"
        self.assert_refused(template + kernel("f<0>()"), "recurs|nest")

    def test_endless_recursion_ends(self):
        function = "__host__ __device__ int f(int x) { return f(x + 1) + f(x + 2); }\n"
        main = "int main() { int *a; cudaMalloc(&a, 128); k<<<1, 32>>>(a, f(0)); }\n"
        run = self.lint_beside_a_faulty_file(function + kernel("f(x)") + main)
        self.assertEqual(run.returncode, 1)

    def test_huge_file(self):
        self.assert_refused(b"// padding\n" * 10_000_000, "large|MiB")

    def test_time_limit(self):
        self.lint_beside_a_faulty_file(CLEAN)  # fills the cache, so that small.cu is quick
        self.assert_refused(ENDLESS, "took too long", "--time-limit=2")

    def test_memory_limit(self):
        table = ENDLESS.replace("0+", "0,").replace("#if M40 0\n#endif", "int table[] = {M40};")
        self.assert_refused(table, "out of memory", "--memory-limit=300")

    def test_memory_limit_in_the_analysis(self):
        steps = "".join(f"x = (x >> 3) + x / {i + 3} + y; y = y % {i + 7} + x;\n" for i in range(200))
        source = "__device__ unsigned seed;\n"
        source += f"__device__ unsigned mix(unsigned x, unsigned y) {{ {steps} return x + seed; }}\n"
        calls = "x = mix(x, a[0]); " * 200
        for i in range(40):
            source += f"__global__ void k{i}(unsigned *a) {{ unsigned x = threadIdx.x + {i};\n"
            source += calls + "a[1] = x; }\n"
        self.assert_refused(source, "out of memory", "--memory-limit=300")


class InterruptionTest(ScratchTest):
    def wait_until(self, condition):
        deadline = time.monotonic() + 60
        while not (value := condition()):
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.005)
        return value

    def start(self, *arguments, **env):
        """Returns the process and its first worker."""
        process = subprocess.Popen(
            [CUDALINT, "--format=concise", *arguments],
            cwd=self.folder,
            env=environment(**env),
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        workers = self.wait_until(
            lambda: [pid for pid, up in live_processes(process.pid).items() if up == process.pid]
        )
        return process, workers[0]

    def test_a_dead_worker_costs_only_its_file(self):
        self.write("a.cu", ENDLESS)
        for number, other in ((signal.SIGSEGV, FAULTY), (signal.SIGKILL, CLEAN)):
            self.write("b.cu", other)
            process, worker = self.start("-j1", ".")
            os.kill(worker, number)
            output, errors = process.communicate()
            self.assertEqual(process.returncode, 2)
            self.assertRegex(errors, r"a\.cu: not checked: its worker (crashed|was killed)")
            self.assertIn("Checked 1 file", errors)
            self.assertEqual("[host-pointer]" in output, other == FAULTY)

    def test_a_run_that_is_stopped_keeps_its_parses(self):
        self.write("a.cu", CLEAN)
        self.write("b.cu", ENDLESS)
        time.sleep(0.05)
        process, _ = self.start("-j1", ".", XDG_CACHE_HOME=str(self.folder / ".cache"))
        self.wait_until(lambda: list(self.folder.glob(".cache/cudalint/results/*")))
        self.assertIsNone(process.poll())

    def test_no_worker_outlives_its_parent(self):
        self.write("a.cu", ENDLESS)
        self.write("b.cu", ENDLESS)
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGKILL):
            process, _ = self.start("-j2", ".")
            process.send_signal(number)
            self.assertEqual(process.wait(), -number)
            self.wait_until(lambda: not live_processes(process.pid))

    def test_ctrl_c_leaves_no_partial_file(self):
        self.write("src/a.cu", "#include <iostream>\n" + FAULTY)
        cache, temporary = self.folder / "cache", self.folder / "tmp"
        temporary.mkdir()
        env = {"XDG_CACHE_HOME": str(cache), "TMPDIR": str(temporary)}
        self.write("src/b.cu", ENDLESS)
        for delay in (0, 0.1, 0.2, 0.4, 0.8):
            process, _ = self.start("-j2", "--write-baseline=known", "src", **env)
            time.sleep(delay)
            os.killpg(process.pid, signal.SIGINT)
            self.assertEqual(process.wait(), -signal.SIGINT)
            self.wait_until(lambda: not live_processes(process.pid))
            left = [*temporary.iterdir(), *self.folder.glob("known*"), *cache.rglob("*tmp*")]
            self.assertEqual(left, [])
        self.assertEqual(len(self.findings("src/a.cu", env=env)), 1)


class LongSwitchTest(ScratchTest):
    def rules(self, last_case):
        cases = "".join(f"case {c}: a[i] += {c}.5f; break;\n" for c in range(500))
        self.write(
            "a.cu",
            "__global__ void k(float *a, const int *op, int n) {\n"
            "int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
            f"if (i >= n) return;\nswitch (op[0]) {{\n{cases}default: {last_case}\n}} }}\n"
            "void run(float *a, int *op, int n) { k<<<(n + 255) / 256, 256>>>(a, op, n); }\n",
        )
        return {finding.rule for finding in self.findings("a.cu")}

    def test_it_is_checked_in_full(self):
        self.assertEqual(self.rules("a[i] = 0;"), set())

    def test_a_race_in_its_last_case_is_found(self):
        rules = self.rules("a[i / 2] = i;")
        self.assertTrue(rules and all("race" in rule for rule in rules), rules)
