// An in-place transpose where one triangle does the swapping.
__global__ void transpose(float *m, int n) {
    int col = blockIdx.x * 16 + threadIdx.x, row = blockIdx.y * 16 + threadIdx.y;
    if (row < n && col < row) {
        float kept = m[row * n + col];
        m[row * n + col] = m[col * n + row];
        m[col * n + row] = kept;
    }
}
void run(float *m, int n) { transpose<<<dim3((n + 15) / 16, (n + 15) / 16), dim3(16, 16)>>>(m, n); }
