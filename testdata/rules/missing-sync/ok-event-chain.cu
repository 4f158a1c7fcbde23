// An event orders two streams, and the host waits for the second.
__global__ void bump(int *v) { *v += 1; }
int main() {
    cudaStream_t a, b;
    cudaEvent_t ready;
    int *v;
    cudaStreamCreate(&a);
    cudaStreamCreate(&b);
    cudaEventCreate(&ready);
    cudaMallocManaged(&v, sizeof(int));
    *v = 0;
    bump<<<1, 1, 0, a>>>(v);
    cudaEventRecord(ready, a);
    cudaStreamWaitEvent(b, ready, 0);
    bump<<<1, 1, 0, b>>>(v);
    cudaStreamSynchronize(b);
    return *v;
}
