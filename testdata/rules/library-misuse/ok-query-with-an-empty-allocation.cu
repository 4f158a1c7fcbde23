#include <cub/cub.cuh>
void total(const int *in, int *out, int n) {
    void *storage;
    size_t bytes = 0;
    cudaMalloc(&storage, bytes);
    cub::DeviceReduce::Sum(storage, bytes, in, out, n);
    cudaMalloc(&storage, bytes);
    cub::DeviceReduce::Sum(storage, bytes, in, out, n);
}

struct Sorter {
    size_t bytes = 0;
    void *storage = nullptr;
    Sorter(int *in, int *out, int n) {
        cub::DeviceRadixSort::SortKeys(nullptr, bytes, in, out, n);
        cudaMalloc(&storage, bytes);
    }
    void sort(int *in, int *out, int n);
};
void Sorter::sort(int *in, int *out, int n) { cub::DeviceRadixSort::SortKeys(storage, bytes, in, out, n); }
