__global__ void clear(float *cells, int width) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    if (x < width)
        cells[blockIdx.y * width + x] = 0;
}

void clear_rows(float *cells, int width, int height) {
    int blocks = (width + 255) / 256;
    int threads = (width + blocks - 1) / blocks;
    clear<<<dim3(blocks, height), threads>>>(cells, width);
}
