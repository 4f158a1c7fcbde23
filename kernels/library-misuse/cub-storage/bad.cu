// Sums an array with CUB.
#include "../../check.h"

#include <cub/device/device_reduce.cuh>

const int N = 1000;

int main() {
    int numbers[N], want = 0, got;
    for (int i = 0; i < N; i++)
        want += numbers[i] = i;

    int *values, *total;
    CHECK(cudaMalloc(&values, sizeof numbers));
    CHECK(cudaMalloc(&total, sizeof got));
    CHECK(cudaMemcpy(values, numbers, sizeof numbers, cudaMemcpyHostToDevice));
    CHECK(cudaMemset(total, 0, sizeof got));
    void *storage = nullptr;
    size_t bytes = 0;
    CHECK(cub::DeviceReduce::Sum(storage, bytes, values, total, N));
    CHECK(cub::DeviceReduce::Sum(storage, bytes, values, total, N));
    CHECK(cudaMemcpy(&got, total, sizeof got, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(storage));
    CHECK(cudaFree(total));
    CHECK(cudaFree(values));
    return compare(&got, &want, 1);
}
