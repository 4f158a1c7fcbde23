#include <algorithm>
__global__ void one_each(float *a, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) a[i] = 0;
}
void wrong_divisor(float *a, int n) { one_each<<<(n + 511) / 512, 256>>>(a, n); } // want launch-config
void capped(float *a, int n) {
    int blocks = (n + 255) / 256;
    if (blocks > 1024) blocks = 1024;
    one_each<<<blocks, 256>>>(a, n); // want launch-config
}
void capped_by_device(float *a, int n, const cudaDeviceProp &device) {
    one_each<<<std::min((n + 255) / 256, device.multiProcessorCount * 8), 256>>>(a, n); // want launch-config
}

__global__ void no_block(float *a, int n) {
    for (int i = threadIdx.x; i < n; i += blockDim.x * gridDim.x) a[i] = 0;
}
void run_no_block(float *a, int n) { no_block<<<64, 256>>>(a, n); } // want launch-config

__global__ void skips(const int *kind, float *a, int n) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) {
        if (kind[i] < 0) return; // want launch-config
        a[i] = 0;
    }
}
void run_skips(const int *kind, float *a, int n) { skips<<<std::min((n + 255) / 256, 4096), 256>>>(kind, a, n); }

__global__ void drifts(float *a, int n) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) {
        a += 3 * i; // want launch-config
        a[0] = 0;
    }
}
void run_drifts(float *a, int n) { drifts<<<std::min((n + 255) / 256, 4096), 256>>>(a, n); }

__global__ void block_each(float *a, int rows) {
    if (blockIdx.x < rows) a[blockIdx.x * 32 + threadIdx.x] = 0;
}
void capped_rows(float *a, int rows) { block_each<<<std::min(rows, 65535), 32>>>(a, rows); } // want launch-config

__global__ void row_each(float *a, int cols) {
    int row = threadIdx.x, col = blockIdx.y * blockDim.y + threadIdx.y;
    if (col < cols) a[row * cols + col] = 0;
}
void run_rows(float *a, int rows, int cols) { row_each<<<dim3(rows, (cols + 63) / 64), dim3(1, 64)>>>(a, cols); } // want launch-config
