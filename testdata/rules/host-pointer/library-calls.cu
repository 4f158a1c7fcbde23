#include <cub/cub.cuh>
#include <cublas_v2.h>
#include <curand.h>
#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/reduce.h>
#include <vector>

float reduce_host_memory() {
    std::vector<float> values(100), others(100);
    return thrust::reduce(others.begin(), others.end()) +
           thrust::reduce(thrust::device, values.data(), values.data() + 100); // want host-pointer
}

void capture_host_memory(float *out) {
    float table[4] = {1, 2, 3, 4};
    const float *entries = table;
    auto first = thrust::make_counting_iterator(0);
    thrust::for_each_n(first, 64, [=] __device__(int i) { out[i] = entries[i % 4]; }); // want host-pointer
}

void result_on_the_stack(const int *in, void *storage, size_t bytes) {
    int total;
    cub::DeviceReduce::Sum(storage, bytes, in, &total, 100); // want host-pointer
}

void scalars(float *x) {
    cublasHandle_t blas;
    cublasCreate(&blas);
    float two = 2, norm, on_host[8] = {};
    cublasSscal(blas, 8, &two, x, 1);
    cublasSscal(blas, 8, &two, on_host, 1); // want host-pointer
    cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_DEVICE);
    cublasSnrm2(blas, 8, x, 1, &norm); // want host-pointer
}

void table_of_batches(cublasHandle_t blas, float *a, float **b, float **c) {
    float one = 1, *as[2] = {a, a + 16};
    cublasSgemmBatched(blas, CUBLAS_OP_N, CUBLAS_OP_N, 4, 4, 4, &one, as, 4, b, 4, &one, c, 4, 2); // want host-pointer
}

void generators() {
    curandGenerator_t on_host, on_device;
    curandCreateGeneratorHost(&on_host, CURAND_RNG_PSEUDO_DEFAULT);
    curandCreateGenerator(&on_device, CURAND_RNG_PSEUDO_DEFAULT);
    float values[64];
    curandGenerateUniform(on_host, values, 64);
    curandGenerateUniform(on_device, values, 64); // want host-pointer
}
