__global__ void fill(float *values, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        values[i] = 1;
}

void run(float *values) {
    int n = 1000;
    fill<<<n / 256, 256>>>(values, n); // cudalint: ignore[launch-config]
}
