// What nvcc declares before a file's first line. Calls are modelled by name, so nothing here needs
// a body. clang's own wrapper is not used: it needs a toolkit and rejects much that nvcc accepts.
#define __CUDACC__ 1
#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ (__CUDALINT_TOOLKIT__ / 1000)
#define __CUDACC_VER_MINOR__ (__CUDALINT_TOOLKIT__ % 1000 / 10)
#define __CUDACC_VER_BUILD__ 0
#define __NV_NO_HOST_COMPILER_CHECK 1
#define _ALLOW_UNSUPPORTED_LIBCPP 1

#include <__clang_cuda_math_forward_declares.h>
#include <cmath>
#include <cstdlib>
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// The guards of the toolkit's headers that only nvcc can read. Ours take their place.
#define __COMMON_FUNCTIONS_H__
#define __DEVICE_FUNCTIONS_H__
#define __DEVICE_LAUNCH_PARAMETERS_H__
#define __MATH_FUNCTIONS_H__
#define __DEVICE_ATOMIC_FUNCTIONS_H__
#define __DEVICE_DOUBLE_FUNCTIONS_H__
#define __SM_20_ATOMIC_FUNCTIONS_H__
#define __SM_32_ATOMIC_FUNCTIONS_H__
#define __SM_35_ATOMIC_FUNCTIONS_H__
#define __SM_60_ATOMIC_FUNCTIONS_H__
#define __SM_20_INTRINSICS_H__
#define __SM_30_INTRINSICS_H__
#define __SM_32_INTRINSICS_H__
#define __SM_35_INTRINSICS_H__
#define __SM_61_INTRINSICS_H__
#define __TEXTURE_INDIRECT_FUNCTIONS_H__
#define __SURFACE_INDIRECT_FUNCTIONS_H__
#define __TEXTURE_FETCH_FUNCTIONS_H__
#define __SURFACE_FUNCTIONS_H__

#include <cuda_runtime.h>

#undef __managed__
#define __managed__ __attribute__((device, annotate("managed")))
#undef __grid_constant__
#define __grid_constant__
#undef __cluster_dims__
#undef __block_size__
#define __CUDALINT_TEXT(...) __attribute__((annotate(#__VA_ARGS__)))
#define __cluster_dims__(...) __CUDALINT_TEXT(cluster_dims(__VA_ARGS__))
#define __block_size__(...) __CUDALINT_TEXT(block_size(__VA_ARGS__))
#undef __launch_bounds__
template <class... T> constexpr long __cudalint_first(long first, T...) { return first; }
#define __launch_bounds__(...) \
    __attribute__((launch_bounds(sizeof(char[::__cudalint_first(__VA_ARGS__) + 1]) - 1)))
// What cudalint writes in place of words of the same length.
#define __ALIGN _Alignas
#define __SHARED__ __attribute__((annotate("shared")))

extern const __device__ uint3 threadIdx, blockIdx;
extern const __device__ dim3 blockDim, gridDim;
__device__ const int warpSize = 32;

extern "C" {
__host__ __device__ unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared = 0,
                                                         void *stream = 0);
#ifndef __CUDA_DEVICE_RUNTIME_API_H__
// From version 22, clang wants these for a launch that device code may make.
__device__ void *cudaGetParameterBuffer(size_t, size_t);
__device__ cudaError_t cudaLaunchDevice(void *, void *, dim3, dim3, unsigned, cudaStream_t);
#endif
__device__ int printf(const char *, ...);
__device__ void *malloc(size_t) __attribute__((nothrow));
__device__ void free(void *) __attribute__((nothrow));
__device__ void __assert_fail(const char *, const char *, unsigned, const char *)
    __attribute__((nothrow, noreturn));
}
namespace std {
using ::free;
using ::malloc;
} // namespace std

#pragma push_macro("CUDA_VERSION")
#define CUDA_VERSION 12000
#include <__clang_cuda_libdevice_declares.h>

#include <__clang_cuda_device_functions.h>

#include <__clang_cuda_math.h>

#include <__clang_cuda_cmath.h>
#pragma pop_macro("CUDA_VERSION")

#include <assert.h>
#include <new>

#include <cudalint/intrinsics.h>
#include <cudalint/math.h>
#include <cudalint/textures.h>
