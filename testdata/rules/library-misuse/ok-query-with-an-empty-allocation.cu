#include <cub/cub.cuh>
void total(const int *in, int *out, int n) {
    void *storage;
    size_t bytes = 0;
    cudaMalloc(&storage, bytes);
    cub::DeviceReduce::Sum(storage, bytes, in, out, n);
    cudaMalloc(&storage, bytes);
    cub::DeviceReduce::Sum(storage, bytes, in, out, n);
}
