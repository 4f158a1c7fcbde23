"""What barriers alone do not decide is never proved."""

import json

from harness import ScratchTest

KERNEL = """\
__global__ void k(int *out) {
    __shared__ alignas(128) int tile[128];
    unsigned at = __cvta_generic_to_shared(tile);
    tile[threadIdx.x] = 1;
    STATEMENT;
    out[threadIdx.x] = 2;
}
void run(int *out) { LAUNCH; }
"""
PLAIN = "k<<<1, 128>>>(out)"
DEPENDENT = """cudaLaunchAttribute early;
    early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
    early.val.programmaticStreamSerializationAllowed = 1;
    cudaLaunchConfig_t config = {dim3(1), dim3(128), 0, 0, &early, 1};
    cudaLaunchKernelEx(&config, k, out)"""
SHARED_STORE, GLOBAL_STORE = 4, 6


class OrderingVerdictTest(ScratchTest):
    def is_proved(self, line, statement="", launch=PLAIN):
        self.write("a.cu", KERNEL.replace("STATEMENT", statement).replace("LAUNCH", launch))
        run = self.cudalint("--format=json", "--coverage", "-arch=sm_90a", "a.cu")
        (kernel,) = json.loads(run.stdout)["coverage"]["kernels"]
        (access,) = [each for each in kernel["accesses"] if each["line"] == line]
        return access["races"]["verdict"] == "proved"

    def test_the_plain_kernel_is_proved(self):
        self.assertTrue(self.is_proved(SHARED_STORE))
        self.assertTrue(self.is_proved(GLOBAL_STORE))

    def test_an_instruction_with_no_model(self):
        self.assertFalse(self.is_proved(SHARED_STORE, 'asm("future.b32 [%0+4];" ::"r"(at))'))
        self.assertFalse(self.is_proved(SHARED_STORE, 'asm("future.b32 [%0];" ::"r"(at ^ 16))'))
        self.assertFalse(self.is_proved(GLOBAL_STORE, 'asm("future.b32 [%0];" ::"l"(out))'))

    def test_a_warpgroup_multiply(self):
        multiply = """float d; unsigned long tiles = (at & 0x3ffff) >> 4;
            asm("wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {%0, %0, %0, %0}, %1, %1, "
                "0, 1, 1, 0, 0;" : "=f"(d) : "l"(tiles))"""
        self.assertFalse(self.is_proved(SHARED_STORE, multiply))

    def test_a_bulk_copy(self):
        copy = 'asm("cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], 512;" ::"l"(out), "r"(at))'
        self.assertFalse(self.is_proved(SHARED_STORE, copy))
        self.assertFalse(self.is_proved(GLOBAL_STORE, copy))

    def test_a_dependent_launch(self):
        self.assertFalse(self.is_proved(GLOBAL_STORE, launch=DEPENDENT))
        self.assertTrue(self.is_proved(SHARED_STORE, launch=DEPENDENT))
