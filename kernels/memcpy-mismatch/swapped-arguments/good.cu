// Computes the first triangular numbers.
#include "../../check.h"

const int N = 256;

__global__ void triangular(int *numbers) {
    numbers[threadIdx.x] = threadIdx.x * (threadIdx.x + 1) / 2;
}

int main() {
    int got[N] = {}, want[N] = {};
    for (int i = 1; i < N; i++)
        want[i] = want[i - 1] + i;

    int *numbers;
    CHECK(cudaMalloc(&numbers, sizeof got));
    triangular<<<1, N>>>(numbers);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(got, numbers, sizeof got, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(numbers));
    return compare(got, want, N);
}
