#include <cublas_v2.h>
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>
#include <thrust/sequence.h>

float sums(int n) {
    float *fresh, *filled;
    cudaMalloc(&fresh, n * sizeof(float));
    cudaMalloc(&filled, n * sizeof(float));
    thrust::sequence(thrust::device, filled, filled + n);
    return thrust::reduce(thrust::device, filled, filled + n) +
           thrust::reduce(thrust::device, fresh, fresh + n); // want uninitialized-read
}

// With a beta of zero, the output is not read.
void products(cublasHandle_t blas, const float *a, float *result) {
    const float one = 1, zero = 0;
    float *c, *d;
    cudaMalloc(&c, 64 * sizeof(float));
    cudaMalloc(&d, 64 * sizeof(float));
    cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, 8, 8, 8, &one, a, 8, a, 8, &zero, c, 8);
    cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, 8, 8, 8, &one, a, 8, c, 8, &one, d, 8); // want uninitialized-read
    cudaMemcpy(result, d, 64 * sizeof(float), cudaMemcpyDeviceToHost);
}

// Nobody looks at what a benchmark computes.
int main() {
    cublasHandle_t blas;
    cublasCreate(&blas);
    const float two = 2;
    float *x;
    cudaMalloc(&x, 64 * sizeof(float));
    cublasSscal(blas, 64, &two, x, 1);
}
