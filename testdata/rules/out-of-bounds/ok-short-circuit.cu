// && and ?: guard the neighbours.
__global__ void peaks(const float *in, int *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    float right = i + 1 < n ? in[i + 1] : 0;
    out[i] = i > 0 && in[i] > in[i - 1] && in[i] > right;
}
void run(int *out, int n) {
    float *in;
    cudaMalloc(&in, n * sizeof(float));
    cudaMemset(in, 0, n * sizeof(float));
    peaks<<<(n + 127) / 128, 128>>>(in, out, n);
}
