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
typedef enum { CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE } cublasPointerMode_t;
typedef enum { CUBLAS_FILL_MODE_LOWER, CUBLAS_FILL_MODE_UPPER, CUBLAS_FILL_MODE_FULL } cublasFillMode_t;
typedef enum { CUBLAS_DIAG_NON_UNIT, CUBLAS_DIAG_UNIT } cublasDiagType_t;
typedef enum { CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT } cublasSideMode_t;
typedef enum { CUBLAS_DEFAULT_MATH, CUBLAS_TENSOR_OP_MATH, CUBLAS_TF32_TENSOR_OP_MATH = 3 } cublasMath_t;
typedef enum { CUBLAS_GEMM_DEFAULT = -1, CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99 } cublasGemmAlgo_t;
typedef enum {
    CUBLAS_COMPUTE_16F = 64, CUBLAS_COMPUTE_32F = 68, CUBLAS_COMPUTE_64F = 70,
    CUBLAS_COMPUTE_32F_FAST_16F = 74, CUBLAS_COMPUTE_32F_FAST_16BF, CUBLAS_COMPUTE_32F_FAST_TF32 = 77
} cublasComputeType_t;

#ifdef __cplusplus
extern "C" {
#endif
#define __H cublasHandle_t
#define __OP cublasOperation_t
#define __ANY const void *, cudaDataType, int
const char *cublasGetStatusString(cublasStatus_t), *cublasGetStatusName(cublasStatus_t);
cublasStatus_t cublasCreate(__H *), cublasDestroy(__H), cublasSetStream(__H, cudaStream_t),
    cublasGetStream(__H, cudaStream_t *), cublasSetMathMode(__H, cublasMath_t),
    cublasSetPointerMode(__H, cublasPointerMode_t), cublasGetPointerMode(__H, cublasPointerMode_t *),
    cublasSetWorkspace(__H, void *, size_t),
    cublasSetVector(int, int size, const void *, int, void *, int),
    cublasGetVector(int, int size, const void *, int, void *, int),
    cublasSetMatrix(int, int, int size, const void *, int, void *, int),
    cublasGetMatrix(int, int, int size, const void *, int, void *, int),
    cublasSetVectorAsync(int, int size, const void *, int, void *, int, cudaStream_t),
    cublasGetVectorAsync(int, int size, const void *, int, void *, int, cudaStream_t),
    cublasSetMatrixAsync(int, int, int size, const void *, int, void *, int, cudaStream_t),
    cublasGetMatrixAsync(int, int, int size, const void *, int, void *, int, cudaStream_t),
    cublasGemmEx(__H, __OP, __OP, int, int, int, const void *, __ANY, __ANY, const void *, void *,
                 cudaDataType, int, int compute, cublasGemmAlgo_t),
    cublasGemmStridedBatchedEx(__H, __OP, __OP, int, int, int, const void *, __ANY, long long, __ANY,
                               long long, const void *, void *, cudaDataType, int, long long,
                               int count, int compute, cublasGemmAlgo_t),
    cublasGemmBatchedEx(__H, __OP, __OP, int, int, int, const void *, const void *const *,
                        cudaDataType, int, const void *const *, cudaDataType, int, const void *,
                        void *const *, cudaDataType, int, int count, int compute, cublasGemmAlgo_t);

#define __CUDALINT_PRODUCTS(name, T)                                                               \
    cublasStatus_t name##gemm(__H, __OP, __OP, int, int, int, const T *, const T *, int,           \
                              const T *, int, const T *, T *, int),                                \
        name##gemmBatched(__H, __OP, __OP, int, int, int, const T *, const T *const *, int,        \
                          const T *const *, int, const T *, T *const *, int, int count),           \
        name##gemmStridedBatched(__H, __OP, __OP, int, int, int, const T *, const T *, int,        \
                                 long long, const T *, int, long long, const T *, T *, int,        \
                                 long long, int count);
#define __CUDALINT_BLAS(name, T)                                                                   \
    __CUDALINT_PRODUCTS(name, T)                                                                   \
    cublasStatus_t name##axpy(__H, int, const T *, const T *, int, T *, int),                      \
        name##scal(__H, int, const T *, T *, int), name##copy(__H, int, const T *, int, T *, int), \
        name##swap(__H, int, T *, int, T *, int),                                                  \
        name##gemv(__H, __OP, int, int, const T *, const T *, int, const T *, int, const T *, T *, \
                   int),                                                                           \
        name##geam(__H, __OP, __OP, int, int, const T *, const T *, int, const T *, const T *,     \
                   int, T *, int),                                                                 \
        name##dgmm(__H, cublasSideMode_t, int, int, const T *, int, const T *, int, T *, int),     \
        name##syrk(__H, cublasFillMode_t, __OP, int, int, const T *, const T *, int, const T *,    \
                   T *, int),                                                                      \
        name##symm(__H, cublasSideMode_t, cublasFillMode_t, int, int, const T *, const T *, int,   \
                   const T *, int, const T *, T *, int),                                           \
        name##trsv(__H, cublasFillMode_t, __OP, cublasDiagType_t, int, const T *, int, T *, int),  \
        name##trsm(__H, cublasSideMode_t, cublasFillMode_t, __OP, cublasDiagType_t, int, int,      \
                   const T *, const T *, int, T *, int),                                           \
        name##getrfBatched(__H, int, T *const *, int, int *, int *, int count),                    \
        name##getriBatched(__H, int, const T *const *, int, const int *, T *const *, int, int *,   \
                           int count);
#define __CUDALINT_REAL_BLAS(name, index, T)                                                       \
    __CUDALINT_BLAS(name, T)                                                                       \
    cublasStatus_t name##dot(__H, int, const T *, int, const T *, int, T *),                       \
        name##nrm2(__H, int, const T *, int, T *), name##asum(__H, int, const T *, int, T *),      \
        index##amax(__H, int, const T *, int, int *), index##amin(__H, int, const T *, int, int *), \
        name##ger(__H, int, int, const T *, const T *, int, const T *, int, T *, int);
__CUDALINT_REAL_BLAS(cublasS, cublasIs, float)
__CUDALINT_REAL_BLAS(cublasD, cublasId, double)
__CUDALINT_BLAS(cublasC, cuComplex)
__CUDALINT_BLAS(cublasZ, cuDoubleComplex)
#ifdef __cplusplus
__CUDALINT_PRODUCTS(cublasH, __half)
}
#endif
#undef __H
#undef __OP
#undef __ANY

#endif
