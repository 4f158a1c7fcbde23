// The event is recorded before the work that it should cover.
__global__ void produce(int *v) { v[threadIdx.x] = 1; }
__global__ void consume(const int *v, int *out) { out[threadIdx.x] = v[threadIdx.x]; }
void run(int *out) {
    cudaStream_t a, b;
    cudaEvent_t ready;
    int *v;
    cudaStreamCreate(&a);
    cudaStreamCreate(&b);
    cudaEventCreate(&ready);
    cudaMalloc(&v, 64 * sizeof(int));
    cudaEventRecord(ready, a);
    produce<<<1, 64, 0, a>>>(v);
    cudaStreamWaitEvent(b, ready, 0);
    consume<<<1, 64, 0, b>>>(v, out); // want missing-sync
}
