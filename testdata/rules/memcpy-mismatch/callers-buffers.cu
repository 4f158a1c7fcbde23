__global__ void add(float *x, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        x[i] += 1;
}

void pointers_not_swapped(float *there, float *here, int n) {
    cudaMemcpy(there, here, n * sizeof(float), cudaMemcpyHostToDevice);
    cudaMemcpy(there, here, n * sizeof(float), cudaMemcpyDeviceToHost); // want memcpy-mismatch
}

void fetches_a_quarter(float *there, float *here, int n) {
    cudaMemcpy(there, here, n * sizeof(float), cudaMemcpyHostToDevice);
    cudaMemcpy(here, there, n, cudaMemcpyDeviceToHost); // want memcpy-mismatch
}

void clears_a_quarter(float *x, int n) {
    cudaMemset(x, 0, n); // want memcpy-mismatch
    add<<<(n + 255) / 256, 256>>>(x, n);
}

void counts_bytes(float *x, size_t bytes) {
    int n = bytes / sizeof(float);
    cudaMemset(x, 0, bytes);
    add<<<(n + 255) / 256, 256>>>(x, n);
}
