#include <cuda_fp16.h>

__global__ void clear(__half *values) {
    values[threadIdx.x] = 0.0f; // want out-of-bounds
}

void run() {
    __half *values;
    cudaMalloc(&values, 64);
    clear<<<1, 64>>>(values);
}
