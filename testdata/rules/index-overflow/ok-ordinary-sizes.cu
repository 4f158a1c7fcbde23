// Nothing says that the matrix is huge.
__global__ void clear(float *m, int cols) {
    for (int col = threadIdx.x; col < cols; col += blockDim.x)
        m[blockIdx.x * cols + col] = 0;
}
void run(int rows, int cols) {
    float *m;
    cudaMalloc(&m, rows * cols * sizeof(float));
    clear<<<rows, 256>>>(m, cols);
}
