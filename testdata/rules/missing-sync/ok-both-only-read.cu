// Two streams read one input.
__global__ void consume(const int *v, int *out) { out[threadIdx.x] = v[threadIdx.x]; }
void run(int *first, int *second) {
    cudaStream_t a, b;
    int *v;
    cudaStreamCreate(&a);
    cudaStreamCreate(&b);
    cudaMalloc(&v, 256);
    cudaMemset(v, 0, 256);
    consume<<<1, 64, 0, a>>>(v, first);
    consume<<<1, 64, 0, b>>>(v, second);
}
