// The common part of cuBLAS.
#ifndef CUBLAS_V2_H_
#define CUBLAS_V2_H_

#include <cuComplex.h>
#include <cuda_fp16.h>

typedef struct cublasContext *cublasHandle_t;
typedef enum {
    CUBLAS_STATUS_SUCCESS, CUBLAS_STATUS_NOT_INITIALIZED, CUBLAS_STATUS_ALLOC_FAILED = 3,
    CUBLAS_STATUS_INVALID_VALUE = 7, CUBLAS_STATUS_ARCH_MISMATCH, CUBLAS_STATUS_MAPPING_ERROR = 11,
    CUBLAS_STATUS_EXECUTION_FAILED = 13, CUBLAS_STATUS_INTERNAL_ERROR, CUBLAS_STATUS_NOT_SUPPORTED
} cublasStatus_t;
typedef enum { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C } cublasOperation_t;
typedef enum { CUBLAS_DEFAULT_MATH, CUBLAS_TENSOR_OP_MATH, CUBLAS_TF32_TENSOR_OP_MATH = 3 } cublasMath_t;
typedef enum { CUBLAS_GEMM_DEFAULT = -1, CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99 } cublasGemmAlgo_t;
typedef enum {
    CUBLAS_COMPUTE_16F = 64, CUBLAS_COMPUTE_32F = 68, CUBLAS_COMPUTE_64F = 70,
    CUBLAS_COMPUTE_32F_FAST_16F = 74, CUBLAS_COMPUTE_32F_FAST_16BF, CUBLAS_COMPUTE_32F_FAST_TF32 = 77
} cublasComputeType_t;

#ifdef __cplusplus
extern "C" {
#endif
const char *cublasGetStatusString(cublasStatus_t);
cublasStatus_t cublasCreate(cublasHandle_t *), cublasDestroy(cublasHandle_t),
    cublasSetStream(cublasHandle_t, cudaStream_t), cublasSetMathMode(cublasHandle_t, cublasMath_t),
    cublasSetVector(int, int size, const void *, int, void *, int),
    cublasGetVector(int, int size, const void *, int, void *, int),
    cublasSetMatrix(int, int, int size, const void *, int, void *, int),
    cublasGetMatrix(int, int, int size, const void *, int, void *, int),
    cublasGemmEx(cublasHandle_t, cublasOperation_t, cublasOperation_t, int, int, int, const void *,
                 const void *, cudaDataType, int, const void *, cudaDataType, int, const void *,
                 void *, cudaDataType, int, int compute, cublasGemmAlgo_t);
#define __CUDALINT_BLAS(name, T)                                                                   \
    cublasStatus_t name##axpy(cublasHandle_t, int, const T *, const T *, int, T *, int),           \
        name##scal(cublasHandle_t, int, const T *, T *, int),                                      \
        name##copy(cublasHandle_t, int, const T *, int, T *, int),                                 \
        name##dot(cublasHandle_t, int, const T *, int, const T *, int, T *),                       \
        name##nrm2(cublasHandle_t, int, const T *, int, T *),                                      \
        name##gemv(cublasHandle_t, cublasOperation_t, int, int, const T *, const T *, int,         \
                   const T *, int, const T *, T *, int),                                           \
        name##gemm(cublasHandle_t, cublasOperation_t, cublasOperation_t, int, int, int, const T *, \
                   const T *, int, const T *, int, const T *, T *, int),                           \
        name##gemmStridedBatched(cublasHandle_t, cublasOperation_t, cublasOperation_t, int, int,   \
                                 int, const T *, const T *, int, long long, const T *, int,        \
                                 long long, const T *, T *, int, long long, int count);
__CUDALINT_BLAS(cublasS, float)
__CUDALINT_BLAS(cublasD, double)
#ifdef __cplusplus
}
#endif

#endif
