#ifndef _CUDA_PIPELINE_PRIMITIVES_H_
#define _CUDA_PIPELINE_PRIMITIVES_H_

#include <cuda_runtime.h>

__device__ void __pipeline_memcpy_async(void *to, const void *from, size_t, size_t zeros = 0);
__device__ void __pipeline_commit(), __pipeline_wait_prior(size_t);

#endif
