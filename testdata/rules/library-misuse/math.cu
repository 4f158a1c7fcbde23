#include <cublas_v2.h>
#include <cufft.h>
#include <curand.h>

const float ONE = 1, ZERO = 0;

// Row-major C = A B is column-major C' = B' A'.
void row_major(cublasHandle_t blas, const float *a, const float *b, float *c, int m, int n, int k) {
    cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &ONE, b, n, a, k, &ZERO, c, n);
    cublasSgemm(blas, CUBLAS_OP_T, CUBLAS_OP_T, m, n, k, &ONE, a, k, b, n, &ZERO, c, m);
    cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &ONE, a, k, b, n, &ZERO, c, n); // want library-misuse
}

void square_only(cublasHandle_t blas, const float *a, float *c, int m, int k, int lead) {
    cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, m, m, k, &ONE, a, lead, a, lead, &ZERO, c, lead);
    if (m == k)
        cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, m, m, k, &ONE, a, k, a, m, &ZERO, c, k);
}

void in_place(cublasHandle_t blas, float *a, float *x, int n) {
    cublasSgemv(blas, CUBLAS_OP_N, n, n, &ONE, a, n, x, 1, &ZERO, x, 1); // want library-misuse
    cublasSgeam(blas, CUBLAS_OP_N, CUBLAS_OP_N, n, n, &ONE, a, n, &ZERO, nullptr, 1, a, n);
}

void plan_of_other_type(cufftComplex *spectrum, float *signal) {
    cufftHandle plan;
    cufftPlan1d(&plan, 256, CUFFT_R2C, 1);
    cufftExecR2C(plan, signal, spectrum);
    cufftExecC2R(plan, spectrum, signal); // want library-misuse
}

void odd_normals(float *values) {
    curandGenerator_t pseudo, quasi;
    curandCreateGenerator(&pseudo, CURAND_RNG_PSEUDO_DEFAULT);
    curandCreateGenerator(&quasi, CURAND_RNG_QUASI_SOBOL32);
    curandSetPseudoRandomGeneratorSeed(pseudo, 7);
    curandGenerateUniform(pseudo, values, 101);
    curandGenerateNormal(quasi, values, 101, 0, 1);
    curandGenerateNormal(pseudo, values, 101, 0, 1); // want library-misuse
}

void scale_types(cublasHandle_t blas, const __half *a, __half *c) {
    const __half one = 1.0f, zero = 0.0f;
    const cublasOperation_t as_is = CUBLAS_OP_N;
    const cudaDataType type = CUDA_R_16F;
    cublasGemmEx(blas, as_is, as_is, 8, 8, 8, &one, a, type, 8, a, type, 8, &zero, c, type, 8,
                 CUBLAS_COMPUTE_16F, CUBLAS_GEMM_DEFAULT);
    cublasGemmEx(blas, as_is, as_is, 8, 8, 8, &ONE, a, type, 8, a, type, 8, &ZERO, c, type, 8,
                 CUBLAS_COMPUTE_32F_FAST_16F, CUBLAS_GEMM_DEFAULT);
    cublasGemmEx(blas, as_is, as_is, 8, 8, 8, &one, a, type, 8, a, type, 8, &zero, c, type, 8, // want library-misuse
                 CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
}
