// Adds one to each element, with a block size that comes from a line of settings.
#include "../../check.h"

const int N = 4096;

__global__ void increment(int *values, int n) {
    for (int i = threadIdx.x; i < n; i += blockDim.x)
        values[i]++;
}

int main() {
    int numbers[N], want[N];
    for (int i = 0; i < N; i++) {
        numbers[i] = i;
        want[i] = i + 1;
    }
    int threads;
    sscanf("threads = 2048", "threads = %d", &threads);

    int *values;
    CHECK(cudaMalloc(&values, sizeof numbers));
    CHECK(cudaMemcpy(values, numbers, sizeof numbers, cudaMemcpyHostToDevice));
    increment<<<1, threads>>>(values, N);
    if (cudaGetLastError() != cudaSuccess) {
        printf("cannot launch %d threads, so using 256\n", threads);
        increment<<<1, 256>>>(values, N);
        CHECK(cudaGetLastError());
    }
    CHECK(cudaDeviceSynchronize());
    CHECK(cudaMemcpy(numbers, values, sizeof numbers, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(values));
    return compare(numbers, want, N);
}
