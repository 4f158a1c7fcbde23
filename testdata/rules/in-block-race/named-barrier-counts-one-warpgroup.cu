// flags: -arch=sm_90a
// Two consumer warpgroups swap results across a named barrier whose count is that of one warpgroup.
// Any four warps open it, so the quick group reads before the slow one has written. Each of the
// eight warps arrives once, so it cannot hang.
#include <cstdint>
constexpr int BLOCKS = 264, GROUP = 128, CONSUMERS = 2 * GROUP, THREADS = CONSUMERS + 32;

template <int Id, int Threads> struct Meeting {
    static __device__ void sync() { asm volatile("bar.sync %0, %1;" ::"n"(Id), "n"(Threads) : "memory"); }
    static __device__ void arrive() { asm volatile("bar.arrive %0, %1;" ::"n"(Id), "n"(Threads) : "memory"); }
};
using Loaded = Meeting<1, THREADS>;
using Swapped = Meeting<2, GROUP>;

__global__ void swap_halves(const int *in, int *out) {
    __shared__ int raw[CONSUMERS], tripled[CONSUMERS];
    int t = threadIdx.x;
    if (t >= CONSUMERS) {
        for (int j = 0; j < CONSUMERS / 32; j++) raw[j * 32 + t % 32] = in[blockIdx.x * CONSUMERS + j * 32 + t % 32];
        Loaded::arrive();
    } else {
        Loaded::sync();
        if (t >= GROUP) __nanosleep(20000);
        tripled[t] = 3 * raw[t]; // want in-block-race
        __syncwarp();
        Swapped::sync();
        out[blockIdx.x * CONSUMERS + t] = tripled[t ^ GROUP];
    }
    __syncthreads();
}

void run(const int *in, int *out) { swap_halves<<<BLOCKS, THREADS>>>(in, out); }
