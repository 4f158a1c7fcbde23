// The block is the whole of a small problem, or else what the device likes best.
__global__ void negate(float *data, size_t n) {
    size_t i = blockIdx.x * blockDim.x + threadIdx.x;
    data[i] = -data[i]; // want out-of-bounds
}

void run(float *data, size_t n) {
    int least_grid, best;
    cudaOccupancyMaxPotentialBlockSize(&least_grid, &best, negate);
    size_t half = n / 2;
    unsigned block = half <= best ? half : best;
    negate<<<(half + block - 1) / block, block>>>(data, half);
}
