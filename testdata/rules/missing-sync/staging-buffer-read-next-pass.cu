// The next pass reads a pinned buffer that a queued download has yet to write.
__global__ void produce(int *v, int frame) { v[threadIdx.x] = frame; }
long run(cudaStream_t stream) {
    int *v, *staging;
    long total = 0;
    cudaMalloc(&v, 256);
    cudaMallocHost(&staging, 256);
    staging[0] = 0;
    for (int frame = 0; frame < 100; frame++) {
        total += staging[0]; // want missing-sync
        produce<<<1, 64, 0, stream>>>(v, frame);
        cudaMemcpyAsync(staging, v, 256, cudaMemcpyDeviceToHost, stream);
    }
    return total;
}
