// The legacy default stream waits for blocking streams.
__global__ void produce(int *v) { v[threadIdx.x] = 1; }
int main() {
    cudaStream_t stream;
    int *v, host[64];
    cudaStreamCreate(&stream);
    cudaMalloc(&v, sizeof host);
    produce<<<1, 64, 0, stream>>>(v);
    cudaMemcpy(host, v, sizeof host, cudaMemcpyDeviceToHost);
    return host[0];
}
