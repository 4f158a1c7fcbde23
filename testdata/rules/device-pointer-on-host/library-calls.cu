#include <cublas_v2.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>

void sides(int n) {
    thrust::device_vector<int> a(n), b(n);
    int *raw = thrust::raw_pointer_cast(a.data());
    thrust::sort(thrust::device, raw, raw + n);
    thrust::sort(thrust::device_pointer_cast(raw), thrust::device_pointer_cast(raw) + n);
    thrust::sort(raw, raw + n);                     // want device-pointer-on-host
    thrust::sort(thrust::host, b.begin(), b.end()); // want device-pointer-on-host
}

void scalars(cublasHandle_t callers, const float *x) {
    cublasHandle_t blas;
    cublasCreate(&blas);
    float *norm;
    cudaMalloc(&norm, sizeof(float));
    cublasSnrm2(callers, 8, x, 1, norm);
    cublasSnrm2(blas, 8, x, 1, norm); // want device-pointer-on-host
    cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_DEVICE);
    cublasSnrm2(blas, 8, x, 1, norm);
}
