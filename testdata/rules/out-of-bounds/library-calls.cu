#include <cub/cub.cuh>
#include <cublas_v2.h>
#include <cufft.h>
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/fill.h>
#include <thrust/scan.h>

template <class T> T *zeros(size_t count) {
    T *values;
    cudaMalloc(&values, count * sizeof(T));
    cudaMemset(values, 0, count * sizeof(T));
    return values;
}

void thrust_ranges(int n) {
    thrust::device_vector<int> counts(n), starts(n - 1), ends(n);
    thrust::exclusive_scan(counts.begin(), counts.end(), starts.begin()); // want out-of-bounds
    thrust::inclusive_scan(counts.begin(), counts.end(), ends.begin());
    int last = ends[n - 1];
    last += ends[n]; // want out-of-bounds
    float *values = zeros<float>(n);
    thrust::fill_n(thrust::device, values, n * sizeof(float), last); // want out-of-bounds
}

void matrices(cublasHandle_t blas, int m, int n, int k) {
    const float one = 1;
    float *a = zeros<float>(m * k), *b = zeros<float>(k * n), *c = zeros<float>(m * n);
    float *small = zeros<float>(m * k), *x = zeros<float>(k), *y = zeros<float>(m);
    cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &one, a, m, b, k, &one, c, m);
    cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &one, a, m, b, k, &one, small, m); // want out-of-bounds
    cublasSgemv(blas, CUBLAS_OP_N, m, k, &one, a, m, x, 1, &one, y, 1);
    cublasSgemv(blas, CUBLAS_OP_T, m, k, &one, a, m, y, 1, &one, x, 1);
    cublasSscal(blas, k, &one, a + m - 1, m);
    cublasSscal(blas, k, &one, x, 2); // want out-of-bounds
}

void spectrum(int rows, int columns) {
    cufftHandle plan;
    cufftPlan2d(&plan, 64, 128, CUFFT_R2C);
    float *image = zeros<float>(64 * 128);
    cufftComplex *whole = zeros<cufftComplex>(64 * 65), *half = zeros<cufftComplex>(64 * 64);
    cufftExecR2C(plan, image, whole);
    cufftExecR2C(plan, image, half); // want out-of-bounds
}

void into_an_empty_vector(const thrust::device_vector<int> &all, int n) {
    thrust::device_vector<int> never, later, appended;
    later.resize(n);
    appended.push_back(1);
    thrust::copy_n(all.begin(), n, later.begin());
    thrust::copy_n(all.begin(), 1, appended.begin());
    thrust::copy_n(all.begin(), n, never.begin()); // want out-of-bounds
}
