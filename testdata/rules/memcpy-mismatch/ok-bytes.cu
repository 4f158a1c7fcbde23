// For bytes, the count is the size.
void upload(const unsigned char *host, int n) {
    unsigned char *v;
    cudaMalloc(&v, n * sizeof(unsigned char));
    cudaMemcpy(v, host, n, cudaMemcpyHostToDevice);
}
