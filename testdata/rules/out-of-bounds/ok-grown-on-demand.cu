// The buffer grows before each use.
__global__ void fill(float *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        v[i] = 0;
}
void run(const int *sizes, int batches) {
    float *scratch = nullptr;
    int capacity = 0;
    for (int b = 0; b < batches; b++) {
        int n = sizes[b];
        if (n > capacity) {
            cudaFree(scratch);
            cudaMalloc(&scratch, (capacity = n) * sizeof(float));
        }
        fill<<<(n + 127) / 128, 128>>>(scratch, n);
    }
}
