#include <cublas_v2.h>
#include <thrust/execution_policy.h>
#include <thrust/fill.h>

float scale_managed(bool waits) {
    cublasHandle_t blas;
    cublasCreate(&blas);
    float *x, two = 2, norm;
    cudaMallocManaged(&x, 64 * sizeof(float));
    cublasSscal(blas, 64, &two, x, 1);
    cublasSnrm2(blas, 64, x, 1, &norm);
    norm += x[0];
    cublasSscal(blas, 64, &two, x, 1);
    return norm + x[0]; // want missing-sync
}

int fill_managed() {
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    int *values;
    cudaMallocManaged(&values, 64 * sizeof(int));
    thrust::fill_n(thrust::cuda::par.on(stream), values, 64, 1);
    int first = values[0];
    thrust::fill_n(thrust::cuda::par_nosync.on(stream), values, 64, 2);
    return first + values[0]; // want missing-sync
}
