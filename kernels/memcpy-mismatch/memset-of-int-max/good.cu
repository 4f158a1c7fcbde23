// Finds the least of some numbers.
#include "../../check.h"

#include <limits.h>

__global__ void find_least(int *least) {
    atomicMin(least, 5 + threadIdx.x);
}

int main() {
    int *least, got, want = 5;
    CHECK(cudaMalloc(&least, sizeof got));
    CHECK(cudaMemset(least, 0x7f, sizeof got));
    find_least<<<1, 32>>>(least);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(&got, least, sizeof got, cudaMemcpyDeviceToHost));

    CHECK(cudaFree(least));
    return compare(&got, &want, 1);
}
