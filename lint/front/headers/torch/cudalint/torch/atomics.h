// PyTorch's atomics, for every type of element.
#pragma once
#pragma clang system_header

#include <cudalint/torch/core.h>

#ifdef __CUDACC__
#define __CUDALINT_TORCH_ATOMIC(name) template <class T> __device__ T name(T *, std::common_type_t<T>);
__CUDALINT_TORCH_ATOMIC(gpuAtomicAdd) __CUDALINT_TORCH_ATOMIC(gpuAtomicAddNoReturn)
__CUDALINT_TORCH_ATOMIC(gpuAtomicMul) __CUDALINT_TORCH_ATOMIC(gpuAtomicMax)
__CUDALINT_TORCH_ATOMIC(gpuAtomicMin)
__device__ at::Half atomicAdd(at::Half *, at::Half);
__device__ at::BFloat16 atomicAdd(at::BFloat16 *, at::BFloat16);
__device__ void atomicAdd(uint8_t *, uint8_t), atomicAdd(int8_t *, int8_t), atomicAdd(int16_t *, int16_t),
    atomicAdd(int64_t *, int64_t), atomicAdd(bool *, bool);
namespace at::native {
template <class T, class Index> __device__ void fastAtomicAdd(T *, Index index, Index count, T, bool);
}
#endif
