__global__ void fill(float *a) {
    a[blockIdx.x * blockDim.x + threadIdx.x] = 0;
}
// Callers choose the three so that the block divides `n`.
void run(float *a, int n, int warps, int rows, int columns) {
    int threads = 32 * warps + rows * columns;
    fill<<<(n + threads - 1) / threads, threads>>>(a);
}
