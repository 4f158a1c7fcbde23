// A per-thread default stream waits for no other.
// flags: --default-stream per-thread
__global__ void produce(int *v) { v[threadIdx.x] = 1; }
__global__ void consume(const int *v, int *out) { out[threadIdx.x] = v[threadIdx.x]; }
void run(int *out) {
    cudaStream_t stream;
    int *v;
    cudaStreamCreate(&stream);
    cudaMalloc(&v, 256);
    produce<<<1, 64, 0, stream>>>(v);
    consume<<<1, 64>>>(v, out); // want missing-sync
}
