__global__ void fill(int *v) { v[threadIdx.x] = 1; }

void freed_elsewhere(cudaStream_t work, cudaStream_t other) {
    int *v;
    cudaMallocAsync(&v, 256, work);
    fill<<<1, 64, 0, work>>>(v);
    cudaFreeAsync(v, other); // want missing-sync
}

void used_elsewhere(cudaStream_t work, cudaStream_t other) {
    int *v;
    cudaMallocAsync(&v, 256, other);
    fill<<<1, 64, 0, work>>>(v); // want missing-sync
}

void freed_at_once(cudaStream_t work) {
    int *v;
    cudaMallocAsync(&v, 256, work);
    fill<<<1, 64, 0, work>>>(v);
    cudaFree(v); // want missing-sync
}

void handed_over(cudaStream_t work, cudaStream_t other, cudaEvent_t done) {
    int *v;
    cudaMallocAsync(&v, 256, work);
    fill<<<1, 64, 0, work>>>(v);
    cudaEventRecord(done, work);
    cudaStreamWaitEvent(other, done);
    cudaFreeAsync(v, other);
}
