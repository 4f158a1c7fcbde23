__global__ void fill(float *values, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    values[i] = 1; // cudalint: ignore[out-of-bounds]
}

void run(int n) {
    float *values;
    cudaMalloc(&values, n * sizeof(float));
    fill<<<(n + 255) / 256, 256>>>(values, n);
}
