#include <cuda_runtime.h>

__global__ void pair_gaps(const float *marks, float *gaps, int count) {
    __shared__ float mine[128];
    int step = gridDim.x * blockDim.x;
    for (int at = blockIdx.x * blockDim.x + threadIdx.x; __any_sync(0xffffffff, at < count); at += step) {
        mine[threadIdx.x] = at < count ? marks[at] : 0; // want in-block-race
        float gap = mine[threadIdx.x] - mine[threadIdx.x ^ 1];
        __syncwarp();
        if (at < count)
            gaps[at] = gap;
    }
}

void measure(const float *marks, float *gaps) { pair_gaps<<<4, 128>>>(marks, gaps, 1000); }
