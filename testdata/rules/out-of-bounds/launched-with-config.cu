template <int Step> __global__ void fill(float *values, long n, float value) {
    long i = Step * (blockIdx.x * blockDim.x + threadIdx.x);
    if (i <= n)
        values[i] = value; // want out-of-bounds
}

void run(int n, bool skips) {
    float *values;
    cudaMalloc(&values, n * sizeof(float));
    cudaLaunchConfig_t config = {0};
    config.gridDim = dim3((n + 255) / 256);
    config.blockDim = dim3(256);
    cudaLaunchKernelEx(&config, skips ? fill<2> : fill<1>, values, n, 1);
}
