// The allocator returns a one-based vector, which is freed as it is.
static float *vector1(int n) {
    float *v;
    cudaMalloc(&v, n * sizeof(float));
    return v - 1;
}
void run(int n) {
    float *v = vector1(n);
    cudaMemset(v + 1, 0, n * sizeof(float));
    cudaFree(v); // want pointer-drift
}
