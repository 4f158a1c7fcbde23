// Value and size have changed places.
void clear(int n) {
    int *v;
    cudaMalloc(&v, n * sizeof(int));
    cudaMemset(v, n * sizeof(int), 0); // want memcpy-mismatch
}
