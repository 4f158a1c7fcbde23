// The size uses a wider type than the allocation.
void clear(int n) {
    float *v;
    cudaMalloc(&v, n * sizeof(float));
    cudaMemset(v, 0, n * sizeof(double)); // want memcpy-mismatch
}
