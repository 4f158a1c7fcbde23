// Reverses an array through dynamic shared memory.
#include "../../check.h"

const int N = 512;

__global__ void reverse(int *values) {
    extern __shared__ int staged[];
    staged[threadIdx.x] = values[threadIdx.x];
    __syncthreads();
    values[threadIdx.x] = staged[N - 1 - threadIdx.x];
}

int main() {
    int numbers[N], want[N];
    for (int i = 0; i < N; i++)
        numbers[i] = want[N - 1 - i] = i;

    int *values;
    CHECK(cudaMalloc(&values, sizeof numbers));
    CHECK(cudaMemcpy(values, numbers, sizeof numbers, cudaMemcpyHostToDevice));
    reverse<<<1, N, N * sizeof(int)>>>(values);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(numbers, values, sizeof numbers, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(values));
    return compare(numbers, want, N);
}
