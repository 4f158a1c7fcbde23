// One element, and a quarter of the buffer in bytes.
void read_parts(float *last, float *quarter) {
    const int n = 1024;
    float *v;
    cudaMalloc(&v, n * sizeof(float));
    cudaMemset(v, 0, n * sizeof(float));
    cudaMemcpy(last, v + n - 1, sizeof *last, cudaMemcpyDeviceToHost);
    cudaMemcpy(quarter, v, n / 4 * sizeof(float), cudaMemcpyDeviceToHost);
}
