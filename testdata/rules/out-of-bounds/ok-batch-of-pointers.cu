// Each vector of the batch has `rows` elements, and the grid is rounded up over them.
__global__ void scale(float *const *vectors, const float *factors, int rows) {
    float *vector = vectors[blockIdx.x];
    int row = blockIdx.y * 64 + threadIdx.x;
    if (row < rows) vector[row] *= factors[blockIdx.x];
}

void run(float *const *vectors, const float *factors, int batch, int rows) {
    scale<<<dim3(batch, (rows + 63) / 64), 64>>>(vectors, factors, rows);
}
