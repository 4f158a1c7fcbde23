// Reverses an array through shared memory, and adds a constant.
#include "../../check.h"

const int N = 12288;

__global__ void reverse(int *values, int bonus) {
    extern __shared__ int staged[];
    __shared__ int added;
    if (threadIdx.x == 0)
        added = bonus;
    for (int i = threadIdx.x; i < N; i += blockDim.x)
        staged[i] = values[i];
    __syncthreads();
    for (int i = threadIdx.x; i < N; i += blockDim.x)
        values[i] = staged[N - 1 - i] + added;
}

int main() {
    static int numbers[N], want[N];
    for (int i = 0; i < N; i++) {
        numbers[i] = i;
        want[N - 1 - i] = i + 7;
    }

    int *values;
    CHECK(cudaMalloc(&values, sizeof numbers));
    CHECK(cudaMemcpy(values, numbers, sizeof numbers, cudaMemcpyHostToDevice));
    reverse<<<1, 256, sizeof numbers>>>(values, 7);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(numbers, values, sizeof numbers, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(values));
    return compare(numbers, want, N);
}
