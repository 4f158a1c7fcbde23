// row * n + col passes 2^31 in a 50,000-square matrix.
__global__ void diagonal(float *m, int n) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row < n)
        m[row * n + row] = 1; // want index-overflow
}
int main() {
    int n = 50000;
    float *m;
    cudaMalloc(&m, (size_t)n * n * sizeof(float));
    diagonal<<<(n + 255) / 256, 256>>>(m, n);
}
