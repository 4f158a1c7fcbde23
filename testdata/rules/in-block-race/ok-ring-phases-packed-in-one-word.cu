// flags: -arch=sm_90a
// A ring of three keeps one phase bit for each mbarrier in a word, and its length differs by block.
// The producer's first lap passes on fresh barriers, one lane releases for each warp, and the proxy
// fence is on the producer's side, after its wait.
#include <cstdint>
constexpr int BLOCKS = 264, WIDTH = 128, STAGES = 3, LONGEST = 11;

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
    asm volatile("{\n.reg .pred p;\n.reg .s64 now;\nAGAIN:\nmbarrier.try_wait.parity.shared::cta.b64 p, [%0], %1;\n@p bra READY;\n"
                 "mov.u64 now, %%clock64;\nsetp.lt.s64 p, now, %2;\n@p bra AGAIN;\ntrap;\nREADY:\n}"
                 ::"r"(smem(bar)), "r"(parity), "l"(clock64() + 1000000000) : "memory");
}
__device__ void bulk_load(void *to, const void *from, uint32_t bytes, uint64_t *bar) {
    asm volatile("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1], %2, [%3];"
                 ::"r"(smem(to)), "l"(from), "r"(bytes), "r"(smem(bar)) : "memory");
}
__device__ void wait_and_flip(uint64_t *bar, uint32_t &phases, int bit) {
    bar_wait(bar, phases >> bit & 1);
    phases ^= 1u << bit;
}

__global__ void ragged_sums(const int *in, int *out) {
    __shared__ alignas(128) int slot[STAGES][WIDTH];
    __shared__ uint64_t full[STAGES], empty[STAGES];
    if (threadIdx.x < STAGES) {
        bar_init(&full[threadIdx.x], 1);
        bar_init(&empty[threadIdx.x], WIDTH / 32);
        asm volatile("fence.mbarrier_init.release.cluster;" ::: "memory");
    }
    __syncthreads();
    uint32_t phases = 0xffff0000;  // low half: full; high half: empty
    int steps = blockIdx.x % (LONGEST + 1), sum = 0;
    for (int k = 0, s = 0; k < steps; k++, s = s + 1 == STAGES ? 0 : s + 1) {
        if (threadIdx.x == WIDTH) {
            wait_and_flip(&empty[s], phases, 16 + s);
            proxy_fence();
            bar_expect(&full[s], sizeof slot[s]);
            bulk_load(slot[s], in + (blockIdx.x * LONGEST + k) * WIDTH, sizeof slot[s], &full[s]);
        } else if (threadIdx.x < WIDTH) {
            wait_and_flip(&full[s], phases, s);
            __nanosleep(threadIdx.x / 32 * 1000);
            sum += slot[s][WIDTH - 1 - threadIdx.x] * (k + 1);
            __syncwarp();
            if (threadIdx.x % 32 == 0) bar_arrive(&empty[s]);
        }
    }
    if (threadIdx.x < WIDTH) out[blockIdx.x * WIDTH + threadIdx.x] = sum;
}

void run(const int *in, int *out) { ragged_sums<<<BLOCKS, WIDTH + 32>>>(in, out); }
