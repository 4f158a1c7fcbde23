#ifndef CU_COMPLEX_H_
#define CU_COMPLEX_H_

#include <cuda_runtime.h>

typedef float2 cuFloatComplex, cuComplex;
typedef double2 cuDoubleComplex;

#define __CUDALINT_COMPLEX(C, Real, f)                                                             \
    __host__ __device__ C make_##C(Real, Real), cuConj##f(C), cuCadd##f(C, C), cuCsub##f(C, C),    \
        cuCmul##f(C, C), cuCdiv##f(C, C), cuCfma##f(C, C, C);                                      \
    __host__ __device__ Real cuCreal##f(C), cuCimag##f(C), cuCabs##f(C);
__CUDALINT_COMPLEX(cuFloatComplex, float, f)
__CUDALINT_COMPLEX(cuDoubleComplex, double, )
__host__ __device__ cuComplex make_cuComplex(float, float);

#endif
