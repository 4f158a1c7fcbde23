__global__ void fill(float *a) {
    a[blockIdx.x * blockDim.x + threadIdx.x] = 0; // miss out-of-bounds
}
// Callers pass any size.
void run(float *a, int n, int warps, int rows, int columns) {
    int threads = 32 * warps + rows * columns;
    fill<<<(n + threads - 1) / threads, threads>>>(a);
}
