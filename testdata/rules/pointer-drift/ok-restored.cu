// The adjustment is undone after each launch.
__global__ void fill(float *x) { x[threadIdx.x + 1] = 0; }
void run(int steps) {
    float *x;
    cudaMalloc(&x, 64 * sizeof(float));
    for (int t = 0; t < steps; t++) {
        --x;
        fill<<<1, 64>>>(x);
        ++x;
    }
    cudaFree(x);
}
