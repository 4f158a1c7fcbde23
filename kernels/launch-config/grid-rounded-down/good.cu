// Doubles every element of an array.
#include "../../check.h"

const int N = 1000, THREADS = 256;

__global__ void twice(int *values, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        values[i] *= 2;
}

int main() {
    int numbers[N], want[N];
    for (int i = 0; i < N; i++) {
        numbers[i] = i;
        want[i] = 2 * i;
    }

    int *values;
    CHECK(cudaMalloc(&values, sizeof numbers));
    CHECK(cudaMemcpy(values, numbers, sizeof numbers, cudaMemcpyHostToDevice));
    int blocks = (N + THREADS - 1) / THREADS;
    twice<<<blocks, THREADS>>>(values, N);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(numbers, values, sizeof numbers, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(values));
    return compare(numbers, want, N);
}
