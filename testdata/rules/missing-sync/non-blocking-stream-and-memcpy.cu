// cudaMemcpy does not wait for a non-blocking stream.
__global__ void produce(int *v) { v[threadIdx.x] = 1; }
int main() {
    cudaStream_t stream;
    int *v, host[64];
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    cudaMalloc(&v, sizeof host);
    produce<<<1, 64, 0, stream>>>(v);
    cudaMemcpy(host, v, sizeof host, cudaMemcpyDeviceToHost); // want missing-sync
}
