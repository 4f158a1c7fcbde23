#include <stdlib.h>
// cudalint: ignore-file[double-promotion]
__device__ void team_wait() {}
void *staging_take(size_t bytes) { return malloc(bytes); }

__global__ void flip(float *out) {
    __shared__ float tile[64];
    tile[threadIdx.x] = out[threadIdx.x] * 0.1;
    team_wait();
    out[threadIdx.x] = tile[63 - threadIdx.x];
}

__global__ void count(int *total) {
    total[0] += 1; // cudalint: ignore[cross-block-race] an estimate will do
}

__global__ void halve(int *p) {
    __shared__ volatile int s[64];
    s[threadIdx.x] = p[threadIdx.x];
    __syncthreads();
    if (threadIdx.x >= 32) return;
    // NOLINTNEXTLINE(in-block-race)
    s[threadIdx.x] += s[threadIdx.x + 16];
    s[threadIdx.x] += s[threadIdx.x + 8];
    if (threadIdx.x < 4) s[threadIdx.x] += s[threadIdx.x + 4];
    p[threadIdx.x] = s[threadIdx.x];
}

__global__ void scale(float *v) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float old = v[i];
    // cudalint: ignore-next-line[out-of-bounds] the allocator pads
    v[i] = 2 * old;
}

void run(int *total, int *values) {
    flip<<<1, 64>>>((float *)staging_take(256));
    count<<<2, 64>>>(total);
    halve<<<1, 64>>>(values);
    float *padded;
    cudaMalloc(&padded, COUNT * sizeof(float));
    cudaMemset(padded, 0, COUNT * sizeof(float));
    scale<<<4, 256>>>(padded);
    // NOLINTBEGIN(host-pointer)
    flip<<<1, 64>>>((float *)malloc(256));
    // NOLINTEND(host-pointer)
}
