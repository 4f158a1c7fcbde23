#include <cub/cub.cuh>

void never_allocated(const int *in, int *out, int n) {
    void *storage = nullptr;
    size_t bytes = 0;
    cub::DeviceReduce::Sum(storage, bytes, in, out, n);
    cub::DeviceReduce::Sum(storage, bytes, in, out, n); // want library-misuse
}

void allocated_too_early(const int *in, int *out, int n) {
    void *storage;
    size_t bytes = 0;
    cudaMalloc(&storage, bytes);
    cub::DeviceScan::InclusiveSum(storage, bytes, in, out, n); // miss library-misuse
}

void shared_with_a_sort(int *in, int *out, int n, cudaStream_t stream) {
    void *storage = nullptr;
    size_t bytes = 0;
    cub::DeviceScan::ExclusiveSum(storage, bytes, in, in, n, stream);
    cudaMalloc(&storage, bytes);
    cub::DeviceScan::ExclusiveSum(storage, bytes, in, in, n, stream);
    cub::DeviceRadixSort::SortKeys(storage, bytes, in, out, n, 0, 32, stream); // want library-misuse
}

void largest_of_two(int *in, int *out, int n) {
    void *storage = nullptr;
    size_t scan = 0, sort = 0;
    cub::DeviceScan::ExclusiveSum(storage, scan, in, in, n);
    cub::DeviceRadixSort::SortKeys(storage, sort, in, out, n);
    size_t bytes = scan > sort ? scan : sort;
    cudaMalloc(&storage, bytes);
    cub::DeviceScan::ExclusiveSum(storage, bytes, in, in, n);
    cub::DeviceRadixSort::SortKeys(storage, bytes, in, out, n);
}

void asked_for_fewer(int *in, int *out, int n) {
    void *storage = nullptr;
    size_t bytes = 0;
    cub::DeviceRadixSort::SortKeys(storage, bytes, in, out, n);
    cudaMalloc(&storage, bytes);
    cub::DeviceRadixSort::SortKeys(storage, bytes, in, out, n / 2);
    cub::DeviceRadixSort::SortKeys(storage, bytes, in, out, 2 * n); // want library-misuse
}

void double_buffered(int *current, int *alternate, int n) {
    cub::DoubleBuffer<int> keys(current, alternate);
    void *storage = nullptr;
    size_t bytes = 0;
    for (int pass = 0; pass < 2; pass++) {
        cub::DeviceRadixSort::SortKeys(storage, bytes, keys, n);
        if (!storage)
            cudaMalloc(&storage, bytes);
    }
}
