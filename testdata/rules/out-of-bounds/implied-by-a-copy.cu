__global__ void steps(const float *in, float *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = in[i + 1] - in[i]; // want out-of-bounds
}
void run(const float *host, float *in, float *out, int n) {
    cudaMemcpy(in, host, n * sizeof(float), cudaMemcpyHostToDevice);
    steps<<<(n + 255) / 256, 256>>>(in, out, n);
}
