"""A file with many heavy kernels is checked by several workers, with the findings of one."""

import subprocess
import time

from harness import CUDALINT, NO_TOOLKIT, ScratchTest, environment, live_processes

KERNEL_COUNT = 7
HEAVY = """\
template <int K> __global__ void sum#(float *out) {
    __shared__ float s[256 + 200];
    for (int gap = 1 << 30; gap > 0; gap /= 2) {
        s[threadIdx.x + (K == 0) * 201] = gap;
        __syncthreads();
        for (int i = 0; i < 8; i++) out[threadIdx.x] += s[K % 200 + 1 + i];
        __syncthreads();
    }
}
template <int K> void run#(float *out) {
    if constexpr (K > 0) run#<K - 1>(out);
    sum#<K><<<1, 256>>>(out);
}
void all#(float *out) { run#<100>(out); }
"""
# The host's fault shows only to a share that knows what the kernel touches.
LAST = """\
__global__ void fill(float *out) { out[threadIdx.x] = 1; }
void refill() {
    float *data;
    cudaMalloc(&data, 128);
    cudaFree(data);
    fill<<<1, 32>>>(data);
}
__global__ void unlaunched(float *out) { __shared__ float s[4]; s[4] = 1; *out = s[4]; }
"""


class SharesTest(ScratchTest):
    def setUp(self):
        super().setUp()
        heavy = "".join(HEAVY.replace("#", str(i)) for i in range(KERNEL_COUNT))
        self.write("heavy.cu", heavy + LAST)

    def test_every_kernel_is_checked_once(self):
        found = self.findings("-j3", "heavy.cu")
        lines = HEAVY.count("\n")
        end = KERNEL_COUNT * lines
        self.assertEqual(
            [(finding.line, finding.rule) for finding in found],
            [(i * lines + 4, "out-of-bounds") for i in range(KERNEL_COUNT)]
            + [(end + 6, "use-after-free"), (end + 8, "out-of-bounds")],
        )
        self.assertEqual(self.findings("-j3", "heavy.cu"), found)

    def test_cores_are_used_and_change_nothing(self):
        arguments = ["--no-cache", "--coverage", "--format=json", "heavy.cu"]
        with self.write("report.json", "").open("w") as report:
            run = subprocess.Popen(
                [CUDALINT, "-j3", *arguments],
                cwd=self.folder,
                env=environment(**NO_TOOLKIT),
                stdout=report,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
            most_workers = 0
            while run.poll() is None:
                most_workers = max(most_workers, len(live_processes(run.pid)) - 1)
                time.sleep(0.02)
        self.assertGreaterEqual(most_workers, 3)
        alone = self.cudalint("-j1", *arguments, env=NO_TOOLKIT)
        self.assertEqual((self.folder / "report.json").read_text(), alone.stdout)
