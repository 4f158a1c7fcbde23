// Each stream has its own part of the buffers.
__global__ void produce(int *v) { v[threadIdx.x] = 1; }
int main() {
    cudaStream_t streams[4];
    int *v, *host;
    cudaMalloc(&v, 1024);
    cudaMallocHost(&host, 1024);
    for (int s = 0; s < 4; s++) {
        cudaStreamCreate(&streams[s]);
        produce<<<1, 64, 0, streams[s]>>>(v + s * 64);
    }
    for (int s = 0; s < 4; s++)
        cudaMemcpyAsync(host + s * 64, v + s * 64, 256, cudaMemcpyDeviceToHost, streams[s]);
    for (int s = 0; s < 4; s++)
        cudaStreamSynchronize(streams[s]);
    return host[255];
}
