int second_count(const int *counts, int n, cudaStream_t stream) {
    int *seen;
    cudaMallocHost(&seen, n * sizeof(int));
    cudaMemcpyAsync(seen, counts, n * sizeof(int), cudaMemcpyDeviceToHost, stream);
    return seen[1]; // want missing-sync
}

int beyond_the_copy(const int *counts, int n, cudaStream_t stream) {
    int *seen;
    cudaMallocHost(&seen, 2 * sizeof(int));
    if (n != 1)
        return 0;
    cudaMemcpyAsync(seen, counts, n * sizeof(int), cudaMemcpyDeviceToHost, stream);
    return seen[1] = 0;
}
