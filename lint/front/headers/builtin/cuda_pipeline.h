#ifndef _CUDA_PIPELINE_PRIMITIVES_H_
#define _CUDA_PIPELINE_PRIMITIVES_H_

#include <cuda_runtime.h>

__device__ void __pipeline_memcpy_async(void *to, const void *from, size_t, size_t zeros = 0);
__device__ void __pipeline_commit(), __pipeline_wait_prior(size_t);

typedef unsigned long __mbarrier_t, __mbarrier_token_t;
__device__ void __pipeline_arrive_on(__mbarrier_t *), __mbarrier_init(__mbarrier_t *, unsigned),
    __mbarrier_inval(__mbarrier_t *);
__device__ __mbarrier_token_t __mbarrier_arrive(__mbarrier_t *),
    __mbarrier_arrive_and_drop(__mbarrier_t *);
__device__ bool __mbarrier_test_wait(__mbarrier_t *, __mbarrier_token_t),
    __mbarrier_test_wait_parity(__mbarrier_t *, bool),
    __mbarrier_try_wait(__mbarrier_t *, __mbarrier_token_t, unsigned nanoseconds),
    __mbarrier_try_wait_parity(__mbarrier_t *, bool, unsigned nanoseconds);

#endif
