// The kernel does not wait for the copy stream.
__global__ void consume(const int *v, int *out) { out[threadIdx.x] = v[threadIdx.x]; }
void run(int *out) {
    cudaStream_t copy, compute;
    int *host, *v;
    cudaStreamCreate(&copy);
    cudaStreamCreate(&compute);
    cudaMallocHost(&host, 256);
    cudaMalloc(&v, 256);
    for (int i = 0; i < 64; i++)
        host[i] = i;
    cudaMemcpyAsync(v, host, 256, cudaMemcpyHostToDevice, copy);
    consume<<<1, 64, 0, compute>>>(v, out); // want missing-sync
}
