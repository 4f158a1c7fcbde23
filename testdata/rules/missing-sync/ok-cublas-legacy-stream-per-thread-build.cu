// flags: -arch=sm_90 --default-stream per-thread
#include <cublas_v2.h>

__global__ void slow_ones(float *values) {
    for (int i = 0; i < 200; i++) __nanosleep(100000);
    values[threadIdx.x] = 1;
}

#ifndef LIBRARY
int main() {
    float *values, factor = 4, first = 0;
    cudaStream_t blocking;
    cublasHandle_t blas;
    cudaStreamCreate(&blocking);
    cublasCreate(&blas);
    cudaMalloc(&values, 64 * sizeof(float));
    for (int round = 0; round < 2; round++) { // the first round also loads the kernels
        slow_ones<<<1, 64, 0, blocking>>>(values);
        cublasSscal(blas, 64, &factor, values, 1);
        if (cudaDeviceSynchronize() != cudaSuccess) return 2;
    }
    cudaMemcpy(&first, values, sizeof first, cudaMemcpyDeviceToHost);
    return first != 4;
}
#endif
