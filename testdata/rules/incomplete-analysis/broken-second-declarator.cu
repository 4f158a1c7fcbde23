__global__ void fill(float *out, int width) {
    int x = threadIdx.x, y = blockIdx.y + .y; // want incomplete-analysis
    out[y * width + x] = 0;
}
