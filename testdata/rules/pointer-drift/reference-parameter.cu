// The offset is taken through a reference, so it sticks.
__global__ void fill(float *a, int lda) { a[threadIdx.x + 1 + (blockIdx.x + 1) * lda] = 0; }
void clear(float *&a, int lda) {
    a -= 1 + lda;
    fill<<<8, 32>>>(a, lda); // want pointer-drift
}
void run(int steps) {
    float *a;
    cudaMalloc(&a, 32 * 8 * sizeof(float));
    for (int t = 0; t < steps; t++)
        clear(a, 32);
}
