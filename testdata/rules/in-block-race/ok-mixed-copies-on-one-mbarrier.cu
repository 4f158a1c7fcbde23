// flags: -arch=sm_90a
// One mbarrier tracks each thread's cp.async and two bulk copies. cp.async.mbarrier.arrive without
// .noinc adds nothing to the count; the bytes are announced in two parts, the second after its copy
// has started, which is safe because the announcer has not yet arrived.
#include <cstdint>
constexpr int BLOCKS = 264, WIDTH = 128, N = BLOCKS * WIDTH;

__device__ uint32_t smem(const void *p) { return (uint32_t)__cvta_generic_to_shared(p); }
__device__ void proxy_fence() { asm volatile("fence.proxy.async.shared::cta;" ::: "memory"); }
__device__ void bar_init(uint64_t *bar, uint32_t count) {
    asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(smem(bar)), "r"(count) : "memory");
}
__device__ void bar_arrive(uint64_t *bar) { asm volatile("mbarrier.arrive.shared::cta.b64 _, [%0];" ::"r"(smem(bar)) : "memory"); }
__device__ void bar_expect(uint64_t *bar, uint32_t bytes) {
    asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(smem(bar)), "r"(bytes) : "memory");
}
__device__ void bar_wait(uint64_t *bar, uint32_t parity) {
    long long deadline = clock64() + 1000000000;
    for (uint32_t done = 0; !done;) {
        asm volatile("{ .reg .pred p; mbarrier.try_wait.parity.shared::cta.b64 p, [%1], %2; selp.u32 %0, 1, 0, p; }"
                     : "=r"(done) : "r"(smem(bar)), "r"(parity) : "memory");
        if (!done && clock64() > deadline) __trap();
    }
}
__device__ void bulk_load(void *to, const void *from, uint32_t bytes, uint64_t *bar) {
    asm volatile("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1], %2, [%3];"
                 ::"r"(smem(to)), "l"(from), "r"(bytes), "r"(smem(bar)) : "memory");
}

__global__ void multiply_add(const int *x, const int *y, const int *z, int *out) {
    __shared__ alignas(16) int xs[WIDTH];
    __shared__ alignas(16) int ys[WIDTH];
    __shared__ int zs[WIDTH];
    __shared__ uint64_t landed;
    int base = blockIdx.x * WIDTH, t = threadIdx.x;
    if (t == 0) {
        bar_init(&landed, WIDTH);
        proxy_fence();
    }
    __syncthreads();
    asm volatile("cp.async.ca.shared.global [%0], [%1], 4;" ::"r"(smem(&zs[t])), "l"(z + base + t) : "memory");
    asm volatile("cp.async.mbarrier.arrive.shared::cta.b64 [%0];" ::"r"(smem(&landed)) : "memory");
    if (t == 0) {
        asm volatile("mbarrier.expect_tx.relaxed.cta.shared::cta.b64 [%0], %1;" ::"r"(smem(&landed)), "n"(sizeof xs) : "memory");
        bulk_load(xs, x + base, sizeof xs, &landed);
        bulk_load(ys, y + base, sizeof ys, &landed);
        __nanosleep(5000);
        bar_expect(&landed, sizeof ys);
    } else {
        bar_arrive(&landed);
    }
    bar_wait(&landed, 0);
    out[base + t] = xs[t] * ys[t] + zs[WIDTH - 1 - t];
}

void run(const int *in, int *out) { multiply_add<<<BLOCKS, WIDTH>>>(in, in + N, in + 2 * N, out); }
