// The common part of cuRAND.
#ifndef CURAND_H_
#define CURAND_H_

#include <cuda_runtime.h>

typedef enum curandStatus { CURAND_STATUS_SUCCESS } curandStatus_t;
typedef enum curandRngType {
    CURAND_RNG_PSEUDO_DEFAULT = 100, CURAND_RNG_PSEUDO_XORWOW, CURAND_RNG_PSEUDO_MRG32K3A = 121,
    CURAND_RNG_PSEUDO_MTGP32 = 141, CURAND_RNG_PSEUDO_MT19937, CURAND_RNG_PSEUDO_PHILOX4_32_10 = 161,
    CURAND_RNG_QUASI_DEFAULT = 200, CURAND_RNG_QUASI_SOBOL32, CURAND_RNG_QUASI_SCRAMBLED_SOBOL32,
    CURAND_RNG_QUASI_SOBOL64, CURAND_RNG_QUASI_SCRAMBLED_SOBOL64
} curandRngType_t;
typedef struct curandGenerator_st *curandGenerator_t;

#ifdef __cplusplus
extern "C" {
#endif
curandStatus_t curandCreateGenerator(curandGenerator_t *, curandRngType_t),
    curandCreateGeneratorHost(curandGenerator_t *, curandRngType_t),
    curandSetGeneratorOffset(curandGenerator_t, unsigned long long),
    curandSetQuasiRandomGeneratorDimensions(curandGenerator_t, unsigned),
    curandDestroyGenerator(curandGenerator_t), curandSetStream(curandGenerator_t, cudaStream_t),
    curandSetPseudoRandomGeneratorSeed(curandGenerator_t, unsigned long long),
    curandGenerate(curandGenerator_t, unsigned *, size_t),
    curandGenerateUniform(curandGenerator_t, float *, size_t),
    curandGenerateUniformDouble(curandGenerator_t, double *, size_t),
    curandGeneratePoisson(curandGenerator_t, unsigned *, size_t, double lambda),
    curandGenerateLogNormal(curandGenerator_t, float *, size_t, float mean, float deviation),
    curandGenerateNormalDouble(curandGenerator_t, double *, size_t, double mean, double deviation),
    curandGenerateNormal(curandGenerator_t, float *, size_t, float mean, float deviation);
#ifdef __cplusplus
}

typedef struct curandStateXORWOW { double state[6]; } curandStateXORWOW_t, curandState, curandState_t;
typedef struct curandStatePhilox4_32_10 { uint4 state[4]; } curandStatePhilox4_32_10_t;
template <class State>
__device__ void curand_init(unsigned long long seed, unsigned long long sequence,
                            unsigned long long offset, State *);
#define __CUDALINT_DRAW(T, name) template <class State> __device__ T name(State *);
__CUDALINT_DRAW(unsigned, curand)
__CUDALINT_DRAW(float, curand_uniform)
__CUDALINT_DRAW(float, curand_normal)
__CUDALINT_DRAW(float2, curand_normal2)
__CUDALINT_DRAW(float4, curand_uniform4)
__CUDALINT_DRAW(float4, curand_normal4)
__CUDALINT_DRAW(double, curand_uniform_double)
__CUDALINT_DRAW(double, curand_normal_double)
#endif

#endif
