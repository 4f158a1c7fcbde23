#include <cmath>
#include <limits>

// Each count is cleared with no barrier before the others add to it.
__global__ void count_unmasked(const float *scores, int *counts) {
    __shared__ int count;
    if (threadIdx.x == 0)
        count = 0; // want in-block-race
    if (scores[threadIdx.x] > -INFINITY)
        atomicAdd(&count, 1);
    __syncthreads();
    if (threadIdx.x == 0)
        counts[blockIdx.x] = count;
}

__global__ void count_set(const float *scores, int *counts) {
    __shared__ int count;
    if (threadIdx.x == 0)
        count = 0; // want in-block-race
    if (scores[threadIdx.x] != std::numeric_limits<float>::lowest())
        atomicAdd(&count, 1);
    __syncthreads();
    if (threadIdx.x == 0)
        counts[blockIdx.x] = count;
}
