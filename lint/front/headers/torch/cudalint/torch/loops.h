// PyTorch's grid-stride loop. Many projects have their own of the same name.
#pragma once
#pragma clang system_header

#include <cudalint/torch/core.h>

// The counter is 64 bits wide whatever the type of the index.
#define CUDA_KERNEL_LOOP_TYPE(index, count, Index)                                                 \
    for (int64_t index##_wide = blockDim.x * (int64_t)blockIdx.x + threadIdx.x;                    \
         index##_wide < (count); index##_wide += gridDim.x * blockDim.x)                           \
        if (Index index = index##_wide; true)
#define CUDA_KERNEL_LOOP(index, count) CUDA_KERNEL_LOOP_TYPE(index, count, int)
namespace at::cuda::detail {
constexpr int CUDA_NUM_THREADS = 1024;
int GET_BLOCKS(int64_t count, int64_t threads = CUDA_NUM_THREADS);
}
