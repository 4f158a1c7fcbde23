"""How much was decided, as the closing line, the listing and JSON say it."""

import json

from harness import ScratchTest

KERNEL = """\
__global__ void gather(float *out, const float *in, const int *index) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int from = index[i];
    float value = in[from];
    out[i] = value;
}
"""
PROGRAM = """\
#include "gather.cuh"
int main() {
    float *out, *in; int *index;
    cudaMalloc(&out, BYTES); cudaMalloc(&in, 4096); cudaMalloc(&index, 4096);
    cudaMemset(in, 0, 4096); void shuffle(int *); shuffle(index);
    gather<<<4, 256>>>(out, in, index);
}
"""


class CoverageTest(ScratchTest):
    def setUp(self):
        super().setUp()
        self.write("gather.cuh", KERNEL)
        self.write("a.cu", PROGRAM.replace("BYTES", "4096"))

    def coverage(self, *arguments):
        return json.loads(self.cudalint("--format=json", *arguments).stdout)["coverage"]

    def test_json_counts_each_place_once(self):
        self.write("b.cu", PROGRAM.replace("BYTES", "8192"))
        coverage = self.coverage(".")
        self.assertEqual(list(coverage), ["bounds", "races"])
        for counts in coverage.values():
            self.assertEqual(set(counts), {"proved", "presumed", "unknown", "faulty"})
            self.assertEqual(sum(counts.values()), 3)
        self.assertIn(" 3 accesses: ", self.cudalint(".").stderr)

    def test_listing_has_launches_that_reach_no_kernel(self):
        self.write("b.cu", "__global__ void absent();\nvoid run() { absent<<<1, 1>>>(); }\n")
        listing = self.cudalint("--coverage", "b.cu").stdout
        self.assertIn("followed to no kernel\n  b.cu:2:14: a kernel whose body was not found", listing)

    def test_json_in_detail(self):
        (kernel,) = self.coverage("--coverage", ".")["kernels"]
        self.assertEqual((kernel["name"], kernel["launches"][0]["line"]), ("gather", 6))
        store = kernel["accesses"][-1]
        self.assertEqual(
            (store["line"], store["buffer"], store["size"], store["index"]),
            (5, "out", "4096 bytes", "0 to 1023"),
        )

    def test_listing(self):
        listing = self.cudalint("--coverage", ".").stdout
        self.assertIn("kernel `gather` at gather.cuh:1:17\n", listing)
        self.assertIn("  launched at a.cu:6:5 with 4 blocks of 256 threads\n", listing)
        self.assertIn("  races: 3 proved, 0 presumed, 0 unknown, 0 faulty\n", listing)

    def test_sarif_stays_whole(self):
        run = self.cudalint("--coverage", "--format=sarif", ".")
        self.assertEqual(json.loads(run.stdout)["version"], "2.1.0")
        self.assertIn("kernel `gather`", run.stderr)

    def test_picture_of_an_overrun(self):
        self.write("a.cu", PROGRAM.replace("BYTES", "3072"))
        picture = (
            "  | `out`    [========================]          768 elements\n"
            "  | threads   ------------------------ !!!!!!!!  reach 0 to 1023, 256 past the end\n"
        )
        self.assertIn(picture, self.cudalint(".").stdout)
