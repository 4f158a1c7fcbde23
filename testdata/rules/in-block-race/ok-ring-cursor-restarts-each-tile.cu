// flags: -arch=sm_90a
// The fix of ring-cursor-restarts-each-tile.cu.
#include <cstdint>
constexpr int BLOCKS = 132, TILES = 3 * BLOCKS, WIDTH = 128, DEPTH = 12;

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

template <int Stages> struct Cursor {
    int index;
    uint32_t phase;
    __device__ void operator++() { if (++index == Stages) { index = 0; phase ^= 1; } }
};
template <int Stages> struct Ring {
    alignas(128) int data[Stages][WIDTH];
    uint64_t full[Stages], empty[Stages];
};

template <int Stages> __global__ void weighted_sums(const int *in, int *out) {
    __shared__ Ring<Stages> ring;
    if (threadIdx.x == 0) {
        for (int s = 0; s < Stages; s++) { bar_init(&ring.full[s], 1); bar_init(&ring.empty[s], WIDTH); }
        proxy_fence();
    }
    __syncthreads();
    Cursor<Stages> write{0, 1}, read{0, 0};
    for (int tile = blockIdx.x; tile < TILES; tile += gridDim.x) {
        if (threadIdx.x == WIDTH) {
            for (int k = 0; k < DEPTH; k++, ++write) {
                bar_wait(&ring.empty[write.index], write.phase);
                bar_expect(&ring.full[write.index], sizeof ring.data[0]);
                bulk_load(ring.data[write.index], in + (tile * DEPTH + k) * WIDTH, sizeof ring.data[0], &ring.full[write.index]);
            }
        } else if (threadIdx.x < WIDTH) {
            int sum = 0;
            for (int k = 0; k < DEPTH; k++, ++read) {
                bar_wait(&ring.full[read.index], read.phase);
                sum += ring.data[read.index][threadIdx.x] * (k + 1);
                proxy_fence();
                bar_arrive(&ring.empty[read.index]);
            }
            out[tile * WIDTH + threadIdx.x] = sum;
        }
    }
}

void run(const int *in, int *out) { weighted_sums<4><<<BLOCKS, WIDTH + 32>>>(in, out); }
