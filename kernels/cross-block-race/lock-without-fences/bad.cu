// One thread of each block adds to a total under a lock.
#include "../../check.h"

const int BLOCKS = 1024;

__global__ void add_in_turn(int *lock, int *total) {
    while (atomicCAS(lock, 0, 1) != 0) {
    }
    // The atomics are relaxed: they order nothing but the lock itself.
    *total += 1;
    atomicExch(lock, 0);
}

int main() {
    int *lock, *total, got, want = BLOCKS;
    CHECK(cudaMalloc(&lock, sizeof(int)));
    CHECK(cudaMalloc(&total, sizeof(int)));
    CHECK(cudaMemset(lock, 0, sizeof(int)));
    CHECK(cudaMemset(total, 0, sizeof(int)));
    add_in_turn<<<BLOCKS, 1>>>(lock, total);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(&got, total, sizeof got, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(lock));
    CHECK(cudaFree(total));
    return compare(&got, &want, 1);
}
