__global__ void first_row(const float *slice, float *out, int n) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    if (x < n) out[x] = slice[x];
}
void run(float *out, int n, int widest, int rows) {
    float *slice;
    size_t pitch;
    cudaMallocPitch(&slice, &pitch, widest * sizeof(float), rows);
    cudaMemset2D(slice, pitch, 0, widest * sizeof(float), rows);
    first_row<<<(n + 63) / 64, 64>>>(slice, out, n);
}
