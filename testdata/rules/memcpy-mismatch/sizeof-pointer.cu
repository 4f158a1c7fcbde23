// The size is that of the pointer.
void upload(const float *host) {
    float *v;
    cudaMalloc(&v, 100 * sizeof(float));
    cudaMemcpy(v, host, sizeof(host), cudaMemcpyHostToDevice); // want memcpy-mismatch
}
