// The kernel of extension.cu on cudaMalloc, for the benchmark.
#include <stdint.h>

__global__ void scale(const float *x, float *y, float factor, int64_t n) {
    int64_t i = blockIdx.x * (int64_t)blockDim.x + threadIdx.x;
    if (i < n)
        y[i] = factor * x[i];
}

float *scaled(const float *x, double factor, int64_t n, cudaStream_t stream) {
    float *y;
    cudaMalloc(&y, n * sizeof(float));
    scale<<<(n + 255) / 256, 256, 0, stream>>>(x, y, factor, n);
    return cudaGetLastError() == cudaSuccess ? y : nullptr;
}
