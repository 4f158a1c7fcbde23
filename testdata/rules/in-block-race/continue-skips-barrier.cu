#include <cuda_runtime.h>

__global__ void weigh(const float *weights, float *totals, int length) {
    __shared__ float tile[128];
    float total = 0;
    for (int start = 0; start < length; start += 128) {
        tile[threadIdx.x] = weights[start + threadIdx.x]; // want in-block-race
        __syncthreads();
        bool is_empty = true;
        for (int i = threadIdx.x % 32; i < 128; i += 32)
            is_empty &= tile[i] == 0;
        if (__all_sync(0xffffffff, is_empty)) {
            continue;
        }
        total += tile[127 - threadIdx.x];
        __syncthreads();
    }
    totals[threadIdx.x] = total;
}

void weigh_all(const float *weights, float *totals, int tiles) {
    weigh<<<1, 128>>>(weights, totals, tiles * 128);
}
