// flags: --enable=unchecked-size
#include <cassert>
extern "C" __global__ void weighted(const float *weights, float *out, int count) {
    __shared__ float own[64];
    assert(count <= 64);
    for (int i = threadIdx.x; i < count; i += blockDim.x)
        own[i] = weights[i];
    __syncthreads();
    out[blockIdx.x * blockDim.x + threadIdx.x] = own[0];
}

extern "C" __global__ void warp_sums(const float *a, float *sum, int n) {
    for (int i = threadIdx.x; i - threadIdx.x < n; i += blockDim.x) {
        float v = i < n ? a[i] : 0;
        v += __shfl_xor_sync(0xffffffff, v, 16);
        atomicAdd(sum, v);
    }
}
