// Two arrays share an allocation, and the second is freed.
void run(int n) {
    float *x;
    cudaMalloc(&x, 2 * n * sizeof(float));
    float *y = x + n;
    cudaMemset(y, 0, n * sizeof(float));
    cudaFree(y); // want pointer-drift
}
