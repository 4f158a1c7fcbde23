__global__ void fill(const int *offset, float *a, int n, int total) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        if (*offset + i >= total) return;
        a[i] = 0;
    }
}
