// Every pass leaves the same border unwritten.
__global__ void interior(float *v) {
    if (threadIdx.x > 0)
        v[threadIdx.x] = 1;
}
__global__ void one_row(float *v, int row) { v[(row + 50) % 100 * 64 + threadIdx.x] = 1; }

void repeated(float *result, int passes) {
    float *v;
    cudaMalloc(&v, 256);
    for (int pass = 0; pass < passes; pass++)
        interior<<<1, 64>>>(v);
    cudaMemcpy(result, v, 256, cudaMemcpyDeviceToHost); // want uninitialized-read
}

void row_by_row(float *result) {
    float *v;
    cudaMalloc(&v, 25600);
    for (int row = 0; row < 100; row++)
        one_row<<<1, 64>>>(v, row);
    cudaMemcpy(result, v, 25600, cudaMemcpyDeviceToHost);
}
