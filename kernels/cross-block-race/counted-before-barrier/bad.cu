// The last block to finish adds up what all the threads have stored.
#include "../../check.h"

const int BLOCKS = 8, THREADS = 128;
__device__ unsigned finished;

__global__ void sum_parts(volatile int *parts, int *total) {
    // Later warps have more to do.
    for (int step = 0; step < threadIdx.x / 32 * 100; step++)
        __nanosleep(1000);
    parts[blockIdx.x * THREADS + threadIdx.x] = 1;
    __threadfence();
    if (threadIdx.x == 0) {
        bool is_last = atomicInc(&finished, BLOCKS) == BLOCKS - 1;
        for (int i = 0; is_last && i < BLOCKS * THREADS; i++)
            *total += parts[BLOCKS * THREADS - 1 - i];
    }
}

int main() {
    int *parts, *total, got, want = BLOCKS * THREADS;
    CHECK(cudaMalloc(&parts, want * sizeof(int)));
    CHECK(cudaMalloc(&total, sizeof(int)));
    CHECK(cudaMemset(parts, 0, want * sizeof(int)));
    CHECK(cudaMemset(total, 0, sizeof(int)));
    sum_parts<<<BLOCKS, THREADS>>>(parts, total);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(&got, total, sizeof got, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(parts));
    CHECK(cudaFree(total));
    return compare(&got, &want, 1);
}
