// The common part of cuFFT.
#ifndef _CUFFT_H_
#define _CUFFT_H_

#include <cuComplex.h>
#include <cuda_runtime.h>

#define CUFFT_FORWARD -1
#define CUFFT_INVERSE 1

typedef int cufftHandle;
typedef float cufftReal;
typedef double cufftDoubleReal;
typedef cuComplex cufftComplex;
typedef cuDoubleComplex cufftDoubleComplex;
typedef enum cufftResult_t {
    CUFFT_SUCCESS, CUFFT_INVALID_PLAN, CUFFT_ALLOC_FAILED, CUFFT_INVALID_TYPE, CUFFT_INVALID_VALUE,
    CUFFT_INTERNAL_ERROR, CUFFT_EXEC_FAILED, CUFFT_SETUP_FAILED, CUFFT_INVALID_SIZE,
    CUFFT_UNALIGNED_DATA
} cufftResult;
typedef enum cufftType_t {
    CUFFT_C2C = 0x29, CUFFT_R2C, CUFFT_C2R = 0x2c, CUFFT_Z2Z = 0x69, CUFFT_D2Z, CUFFT_Z2D = 0x6c
} cufftType;

#ifdef __cplusplus
extern "C" {
#endif
cufftResult cufftCreate(cufftHandle *), cufftDestroy(cufftHandle),
    cufftSetStream(cufftHandle, cudaStream_t), cufftPlan1d(cufftHandle *, int, cufftType, int batch),
    cufftPlan2d(cufftHandle *, int, int, cufftType), cufftPlan3d(cufftHandle *, int, int, int, cufftType),
    cufftPlanMany(cufftHandle *, int rank, int *, int *, int, int, int *, int, int, cufftType, int batch),
    cufftMakePlan1d(cufftHandle, int, cufftType, int batch, size_t *),
    cufftMakePlan2d(cufftHandle, int, int, cufftType, size_t *),
    cufftMakePlan3d(cufftHandle, int, int, int, cufftType, size_t *),
    cufftMakePlanMany(cufftHandle, int rank, int *, int *, int, int, int *, int, int, cufftType,
                      int batch, size_t *),
    cufftExecC2C(cufftHandle, cufftComplex *, cufftComplex *, int direction),
    cufftExecR2C(cufftHandle, cufftReal *, cufftComplex *),
    cufftExecC2R(cufftHandle, cufftComplex *, cufftReal *),
    cufftExecZ2Z(cufftHandle, cufftDoubleComplex *, cufftDoubleComplex *, int direction),
    cufftExecD2Z(cufftHandle, cufftDoubleReal *, cufftDoubleComplex *),
    cufftExecZ2D(cufftHandle, cufftDoubleComplex *, cufftDoubleReal *);
#ifdef __cplusplus
}
#endif

#endif
