// Grids that are rounded up over a caller's buffers, with guards that are absent or wrong.
#include <math.h>
__global__ void by_one(float *a, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i > n) return;
    a[i] = 0; // want out-of-bounds
}
void run_by_one(float *a, int n) { by_one<<<(n + 255) / 256, 256>>>(a, n); }

__global__ void both(float *a, int w, int h) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= w && y >= h) return;
    a[y * w + x] = 0; // want out-of-bounds
}
void run_both(float *a, int w, int h) { both<<<dim3((w - 1) / 16 + 1, (h - 1) / 16 + 1), dim3(16, 16)>>>(a, w, h); }

__global__ void early(const int *kind, float *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int k = kind[i]; // want out-of-bounds
    if (i < n) out[i] = k;
}
void run_early(const int *kind, float *out, int n) { early<<<(int)ceil(n / 128.0), 128>>>(kind, out, n); }

__global__ void warp_rows(const float *in, float *out, int cols) {
    int row = blockIdx.x * 8 + threadIdx.x / 32;
    for (int c = threadIdx.x % 32; c < cols; c += 32)
        out[row * cols + c] = 1; // want out-of-bounds
}
void run_rows(const float *in, float *out, int rows, int cols) { warp_rows<<<rows / 8 + (rows % 8 != 0), 256>>>(in, out, cols); }

__global__ void taken_apart(float *out, int w) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i / w * w * 2 + i % w] = 0; // want out-of-bounds
}
void run_apart(float *out, int w, int h) { taken_apart<<<(w * h + 255) / 256, 256>>>(out, w); }

__global__ void fixed_size(float *a) { a[blockIdx.x * blockDim.x + threadIdx.x] = 0; } // want out-of-bounds
void run_fixed(float *a) { int n = 1000; fixed_size<<<(n + 255) / 256, 256>>>(a); }

__global__ void pool(float *out) { out[blockIdx.x * blockDim.x + threadIdx.x] = 0; } // want out-of-bounds
void run_pool(float *out, int in, int pad, int width, int stride) {
    int outputs = (in + 2 * pad - width) / stride + 1;
    pool<<<(outputs + 63) >> 6, 64>>>(out);
}

__global__ void wrong_size(float *a, int w, int h) {
    int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
    if (x < w && y < w) a[y * w + x] = 0; // want out-of-bounds
}
void run_wrong_size(float *a, int w, int h) { wrong_size<<<dim3((w + 15) / 16, (h + 15) / 16), dim3(16, 16)>>>(a, w, h); }

__global__ void small_block(float *a) { a[blockIdx.x * blockDim.x + threadIdx.x] = 0; } // want out-of-bounds
void run_small_block(float *first, float *last) {
    int n = last - first, block = n < 512 ? n : 512;
    small_block<<<(n + block - 1) / block, block>>>(first);
}
