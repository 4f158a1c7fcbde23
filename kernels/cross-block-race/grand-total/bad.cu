// The sum of an array. Each block sums its share, then adds that to the total.
#include "../../check.h"

const int BLOCKS = 256, THREADS = 128, N = BLOCKS * THREADS;

__global__ void sum(const int *values, int *total) {
    __shared__ int subtotal;
    if (threadIdx.x == 0)
        subtotal = 0;
    __syncthreads();
    atomicAdd(&subtotal, values[blockIdx.x * THREADS + threadIdx.x]);
    __syncthreads();
    if (threadIdx.x == 0)
        *total += subtotal; // many blocks load the same old total
}

int main() {
    static int input[N];
    int got, want = 0;
    for (int i = 0; i < N; i++) {
        input[i] = i % 10;
        want += input[i];
    }

    int *values, *total;
    CHECK(cudaMalloc(&values, sizeof input));
    CHECK(cudaMalloc(&total, sizeof got));
    CHECK(cudaMemcpy(values, input, sizeof input, cudaMemcpyHostToDevice));
    CHECK(cudaMemset(total, 0, sizeof got));
    sum<<<BLOCKS, THREADS>>>(values, total);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(&got, total, sizeof got, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(values));
    CHECK(cudaFree(total));
    return compare(&got, &want, 1);
}
