#include <cub/cub.cuh>

void sort(unsigned *keys, int n) {
    void *storage = nullptr;
    size_t bytes = 0;
    cub::DeviceRadixSort::SortKeys(storage, bytes, keys, keys, n);
    cudaMalloc(&storage, bytes);
    cub::DeviceRadixSort::SortKeys(storage, bytes, keys, keys, n);
    cudaFree(storage);
}
