// needs: toolkit
#include <cub/cub.cuh>

int count_runs(const int *keys, int *lengths);

// There is one key, so there is at most one run.
void scan_runs(const int *keys, int *starts, void *scratch, size_t bytes) {
    int *lengths;
    cudaMalloc(&lengths, sizeof(int));
    int runs = count_runs(keys, lengths);
    cub::DeviceScan::ExclusiveSum(scratch, bytes, lengths, starts, runs);
}
