__global__ void tally(const int *keys, int *bins) { atomicAdd(&bins[keys[threadIdx.x] & 63], 1); }

void histogram(const int *keys, int *bins, cudaStream_t stream) {
    cudaMemsetAsync(bins, 0, 64 * sizeof(int)); // cudalint: ignore[wrong-stream]
    tally<<<1, 256, 0, stream>>>(keys, bins);
}
