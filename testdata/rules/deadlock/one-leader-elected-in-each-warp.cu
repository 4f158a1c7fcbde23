// flags: -arch=sm_90a
// elect.sync picks a thread in every warp, so four leaders each fetch a slice and arrive, while the
// mbarrier counts on one. The first slice ends phase 0 and the rest are read too soon; later slices
// flip the parity again and can strand a waiter.
#include <cstdint>
constexpr int BLOCKS = 264, WARPS = 4, WIDTH = 32 * WARPS;

__device__ uint32_t smem(const void *p) { return (uint32_t)__cvta_generic_to_shared(p); }
__device__ void proxy_fence() { asm volatile("fence.proxy.async.shared::cta;" ::: "memory"); }
__device__ void bar_init(uint64_t *bar, uint32_t count) {
    asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(smem(bar)), "r"(count) : "memory");
}
__device__ void bar_expect(uint64_t *bar, uint32_t bytes) {
    asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(smem(bar)), "r"(bytes) : "memory");
}
__device__ void bar_wait(uint64_t *bar, uint32_t parity) {
    long long deadline = clock64() + 1000000000;
    for (uint32_t done = 0; !done;) {
        asm volatile("{ .reg .pred p; mbarrier.try_wait.parity.shared::cta.b64 p, [%1], %2; selp.u32 %0, 1, 0, p; }" // want deadlock
                     : "=r"(done) : "r"(smem(bar)), "r"(parity) : "memory");
        if (!done && clock64() > deadline) __trap();
    }
}
__device__ void bulk_load(void *to, const void *from, uint32_t bytes, uint64_t *bar) {
    asm volatile("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1], %2, [%3];"
                 ::"r"(smem(to)), "l"(from), "r"(bytes), "r"(smem(bar)) : "memory");
}
__device__ bool elect_one() {
    uint32_t chosen;
    asm volatile("{ .reg .pred p; elect.sync _|p, 0xffffffff; selp.u32 %0, 1, 0, p; }" : "=r"(chosen));
    return chosen;
}

__global__ void reverse_rows(const int *in, int *out) {
    __shared__ alignas(128) int row[WIDTH];
    __shared__ uint64_t landed;
    int warp = __shfl_sync(0xffffffff, threadIdx.x / 32, 0);
    if (warp == 0 && elect_one()) {
        bar_init(&landed, 1);
        proxy_fence();
    }
    __syncthreads();
    __nanosleep(10000 * warp);
    if (elect_one()) {
        bar_expect(&landed, 32 * sizeof(int));
        bulk_load(row + 32 * warp, in + blockIdx.x * WIDTH + 32 * warp, 32 * sizeof(int), &landed);
    }
    bar_wait(&landed, 0);
    out[blockIdx.x * WIDTH + threadIdx.x] = row[WIDTH - 1 - threadIdx.x];
}

void run(const int *in, int *out) { reverse_rows<<<BLOCKS, WIDTH>>>(in, out); }
