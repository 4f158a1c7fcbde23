// flags: -arch=sm_90a
// The fix of mbarrier-used-before-init.cu.
#include <cstdio>
#include <cstdlib>
#include <unistd.h>
#define CK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { \
    fprintf(stderr, "%s at line %d\n", cudaGetErrorName(e_), __LINE__); exit(2); } } while (0)

__device__ unsigned sharedAddress(const void *p) { return (unsigned)__cvta_generic_to_shared(p); }
__device__ void gateInit(unsigned gate, unsigned count) {
    asm volatile("mbarrier.init.shared.b64 [%0], %1;" ::"r"(gate), "r"(count) : "memory");
}
__device__ unsigned long long gateArrive(unsigned gate) {
    unsigned long long token;
    asm volatile("mbarrier.arrive.shared.b64 %0, [%1];" : "=l"(token) : "r"(gate) : "memory");
    return token;
}
__device__ void gateWait(unsigned gate, unsigned long long token) {
    for (unsigned open = 0; !open;)
        asm volatile("{ .reg .pred p; mbarrier.try_wait.shared.b64 p, [%1], %2; selp.u32 %0, 1, 0, p; }"
                     : "=r"(open) : "r"(gate), "l"(token) : "memory");
}

__global__ void flipTiles(const float *in, const float *gains, float *out) {
    __shared__ float tile[32][33], gain;
    __shared__ unsigned long long gate;
    size_t at = (size_t)blockIdx.x * 1024 + threadIdx.y * 32 + threadIdx.x;
    if (threadIdx.x == 0 && threadIdx.y == 0) {
        gain = gains[blockIdx.x];
        gateInit(sharedAddress(&gate), 1024);
    }
    __syncthreads();
    tile[threadIdx.y][threadIdx.x] = in[at];
    gateWait(sharedAddress(&gate), gateArrive(sharedAddress(&gate)));
    out[at] = gain * tile[threadIdx.x][threadIdx.y];
}

void transposeBatch(const float *in, const float *gains, float *out, int tiles) {
    flipTiles<<<tiles, dim3(32, 32)>>>(in, gains, out);
    CK(cudaGetLastError());
}
