// The copy starts halfway and keeps the full size.
void upload(const float *host, cudaStream_t stream) {
    float *v;
    cudaMalloc(&v, 128 * sizeof(float));
    cudaMemcpyAsync(v + 64, host, 128 * sizeof(float), cudaMemcpyHostToDevice, stream); // want memcpy-mismatch
}
