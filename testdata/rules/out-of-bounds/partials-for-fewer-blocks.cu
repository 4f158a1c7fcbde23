// The partial sums are sized by rounding down, the grid by rounding up.
__global__ void mark(int *partial) {
    if (threadIdx.x == 0)
        partial[blockIdx.x] = 1; // want out-of-bounds
}
void run(int n) {
    int *partial;
    cudaMalloc(&partial, n / 256 * sizeof(int));
    mark<<<(n + 255) / 256, 256>>>(partial);
}
