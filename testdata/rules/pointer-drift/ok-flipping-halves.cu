// The pointer moves back and forth between two halves.
__global__ void fill(float *half) { half[threadIdx.x] = 0; }
void run(int steps) {
    float *base;
    cudaMalloc(&base, 128 * sizeof(float));
    float *half = base;
    int move = 64;
    for (int t = 0; t < steps; t++) {
        fill<<<1, 64>>>(half);
        half += move;
        move = -move;
    }
    cudaFree(base);
}
