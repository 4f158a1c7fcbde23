// Counts the warps of a block.
#include "../../check.h"

__global__ void count_warps(int *count) {
    if (threadIdx.x & 31 == 0)
        atomicAdd(count, 1);
}

int main() {
    int *count, got, want = 8;
    CHECK(cudaMalloc(&count, sizeof got));
    CHECK(cudaMemset(count, 0, sizeof got));
    count_warps<<<1, 256>>>(count);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(&got, count, sizeof got, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(count));
    return compare(&got, &want, 1);
}
