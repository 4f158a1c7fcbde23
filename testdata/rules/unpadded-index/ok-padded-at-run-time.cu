// Rows are padded by the same rounding as the grid.
__global__ void label(int *a, int stride) { a[blockIdx.y * stride + blockIdx.x * 32 + threadIdx.x] = blockIdx.y; }
void run(int w, int h) {
    int blocks = (w + 31) / 32, *a;
    cudaMalloc(&a, blocks * 32 * h * sizeof(int));
    label<<<dim3(blocks, h), 32>>>(a, blocks * 32);
}
