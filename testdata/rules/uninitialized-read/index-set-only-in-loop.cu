#include <cuda_runtime.h>

__global__ void tally(const float *values, float *sums, int length, int span) {
    float sum = 0;
    int slot;
    for (int start = 0; start + 32 <= length; start += 32) {
        slot = (start + threadIdx.x) / span;
        sum += values[start + threadIdx.x];
    }
    atomicAdd(sums + slot, sum); // want uninitialized-read
}

void tally_all(const float *values, float *sums, int length, int span) {
    tally<<<1, 32>>>(values, sums, length, span);
}
