void run(const float *host, int n) {
    float *unset, *null = nullptr;
    cudaMemset(unset, 0, n * sizeof(float));                           // want memcpy-mismatch
    cudaMemcpy(null, host, n * sizeof(float), cudaMemcpyHostToDevice); // want memcpy-mismatch
    cudaMemcpy(null, host, 0, cudaMemcpyHostToDevice);
}
