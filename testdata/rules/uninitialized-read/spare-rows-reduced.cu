// Rows past the last reduce garbage, which matters only if their result is stored.
__global__ void pool(const float *in, float *out, int rows) {
    __shared__ float part[8][32];
    int row = blockIdx.x * 8 + threadIdx.y;
    if (row < rows) part[threadIdx.y][threadIdx.x] = in[row * 32 + threadIdx.x];
    __syncthreads();
    for (int step = 16; step > 0; step /= 2) {
        if (threadIdx.x < step) part[threadIdx.y][threadIdx.x] += part[threadIdx.y][threadIdx.x + step]; // want uninitialized-read
        __syncthreads();
    }
    if (threadIdx.x == 0 && row < rows) out[row] = part[7][0];
}

void run(const float *in, float *out) { pool<<<2, dim3(32, 8)>>>(in, out, 12); }
