// PyTorch's wrappers of the warp's functions. Many projects have their own of the same names.
#pragma once
#pragma clang system_header

#include <cudalint/torch/core.h>

#ifdef __CUDACC__
#define WARP_SYNC(...) __syncwarp(__VA_ARGS__)
#define ACTIVE_MASK() __activemask()
__device__ unsigned WARP_BALLOT(int, unsigned mask = ~0u);
#define __CUDALINT_TORCH_SHUFFLE(name) template <class T> __device__ T name(T, int, int width = 32, unsigned mask = ~0u);
__CUDALINT_TORCH_SHUFFLE(WARP_SHFL) __CUDALINT_TORCH_SHUFFLE(WARP_SHFL_XOR)
__CUDALINT_TORCH_SHUFFLE(WARP_SHFL_UP) __CUDALINT_TORCH_SHUFFLE(WARP_SHFL_DOWN)
template <class T> __device__ T doLdg(const T *);
#endif
