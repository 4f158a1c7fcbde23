// flags: -arch=sm_90a
// The fix of multicast-mask-misses-blocks.cu.
#include <cstdint>
constexpr int CLUSTERS = 64, SIZE = 4, WIDTH = 256, SLICE = WIDTH / SIZE;

__device__ uint32_t smem(const void *p) { return (uint32_t)__cvta_generic_to_shared(p); }
__device__ void bar_init(uint64_t *bar, uint32_t count) {
    asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(smem(bar)), "r"(count) : "memory");
}
__device__ void bar_expect(uint64_t *bar, uint32_t bytes) {
    asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(smem(bar)), "r"(bytes) : "memory");
}
__device__ void bar_wait(uint64_t *bar, uint32_t parity) {
    asm volatile("{\n\t.reg .pred open, patient;\n\t.reg .s64 now;\n"
                 "POLL:\n\tmbarrier.try_wait.parity.acquire.cluster.shared::cta.b64 open, [%0], %1;\n\t@open bra PASSED;\n\t"
                 "mov.u64 now, %%clock64;\n\tsetp.lt.s64 patient, now, %2;\n\t@patient bra POLL;\n\ttrap;\nPASSED:\n}"
                 ::"r"(smem(bar)), "r"(parity), "l"(clock64() + 1000000000) : "memory");
}
__device__ void cluster_sync() { asm volatile("barrier.cluster.arrive;\nbarrier.cluster.wait;" ::: "memory"); }
__device__ void multicast(void *to, const void *from, uint32_t bytes, uint64_t *bar, uint16_t mask) {
    asm volatile("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes.multicast::cluster [%0], [%1], %2, [%3], %4;"
                 ::"r"(smem(to)), "l"(from), "r"(bytes), "r"(smem(bar)), "h"(mask) : "memory");
}

__global__ void __cluster_dims__(SIZE, 1, 1) scale_by_rank(const int *in, int *out) {
    __shared__ alignas(128) int tile[WIDTH];
    __shared__ uint64_t landed;
    int rank = blockIdx.x % SIZE;
    if (threadIdx.x == 0) {
        bar_init(&landed, 1);
        bar_expect(&landed, sizeof tile);
        asm volatile("fence.mbarrier_init.release.cluster;\nfence.proxy.async;" ::: "memory");
    }
    cluster_sync();
    if (threadIdx.x == 0) {
        uint16_t everyone = (1 << SIZE) - 1;
        multicast(tile + rank * SLICE, in + blockIdx.x * SLICE, SLICE * sizeof(int), &landed, everyone);
    }
    bar_wait(&landed, 0);
    out[blockIdx.x * WIDTH + threadIdx.x] = tile[threadIdx.x] * (rank + 1);
    cluster_sync();
}

void run(const int *in, int *out) { scale_by_rank<<<CLUSTERS * SIZE, WIDTH>>>(in, out); }
