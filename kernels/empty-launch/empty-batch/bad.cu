// Doubles a batch whose length comes from a line of input.
#include "../../check.h"

__global__ void twice(int *values, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        values[i] *= 2;
}

int main() {
    int numbers[4] = {1, 2, 3, 4}, want[4] = {1, 2, 3, 4}, n;
    if (sscanf("length = 0", "length = %d", &n) != 1 || n < 0 || n > 4)
        return 3;

    int *values;
    CHECK(cudaMalloc(&values, sizeof numbers));
    CHECK(cudaMemcpy(values, numbers, sizeof numbers, cudaMemcpyHostToDevice));
    twice<<<(n + 255) / 256, 256>>>(values, n);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(numbers, values, sizeof numbers, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(values));
    return compare(numbers, want, 4);
}
