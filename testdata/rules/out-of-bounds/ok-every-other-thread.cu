__global__ void evens(const float *in, float *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && i % 2 == 0)
        out[i] = in[i];
}

void run(const float *in, float *out) {
    const int n = 1025;
    evens<<<n / 256 + (n % 256 != 0), 256>>>(in, out, n);
}
