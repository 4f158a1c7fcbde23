__global__ void clear(float *cells, int nx, int ny) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, y = i / nx, x = i - y * nx;
    if (x >= nx && y >= ny)
        return;
    cells[i] = 0; // miss out-of-bounds
}

__global__ void clear_both(float *rows, float *columns, int nx, int ny) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= nx && i >= ny)
        return;
    if (i < nx)
        columns[i] = 0;
    if (i < ny)
        rows[i] = 0;
}
