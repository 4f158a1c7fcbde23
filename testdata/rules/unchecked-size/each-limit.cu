// flags: --enable=hardening
__global__ void nothing(int n) {}
__global__ void cells(float *a, int rows, int cols) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < rows) a[i * cols] = 0;
}
void wide_block(int n) { nothing<<<1, n>>>(n); } // want unchecked-size, empty-launch
void much_shared(int n) { nothing<<<1, 32, n * sizeof(float)>>>(n); } // want unchecked-size
void narrowed(size_t n) { nothing<<<1, 32>>>(n); } // want unchecked-size
void product(float *a, int rows, int cols) {
    if (rows > 0) cells<<<(rows + 255) / 256, 256>>>(a, rows, cols); // want unchecked-size
}
void allocation(float **a, int rows, int cols) { cudaMalloc(a, rows * cols * sizeof(float)); } // want unchecked-size
void widened_first(float **a, int rows, int cols) { cudaMalloc(a, sizeof(float) * rows * cols); }
void refused(size_t n) { if (n < 1 << 30) nothing<<<1, 32>>>(n); }
