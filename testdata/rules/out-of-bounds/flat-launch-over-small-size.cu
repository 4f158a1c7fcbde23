// The size is checked to be small, and scaled before the grid is rounded up.
__global__ void fill(int *v) {
    v[blockIdx.x * blockDim.x + threadIdx.x] = 0; // want out-of-bounds
}
void run(int n) {
    if (n < 2 || n > 14)
        return;
    int *v;
    cudaMalloc(&v, n * 8 * sizeof(int));
    fill<<<(n * 8 - 1) / 24 + 1, 24>>>(v);
}
