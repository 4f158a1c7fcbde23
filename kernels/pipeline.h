// What the cases of Hopper's pipelines share.
#pragma once

#include "check.h"

#include <cuda/ptx>
#include <stdint.h>

namespace ptx = cuda::ptx;

// Traps after a few seconds, so that no fault can hang the GPU.
__device__ inline void await(uint64_t *barrier, uint32_t parity) {
    long long deadline = clock64() + 4000000000;
    while (!ptx::mbarrier_try_wait_parity(barrier, parity))
        if (clock64() > deadline)
            __trap();
}

__device__ inline void fetch(void *to, const void *from, uint32_t bytes, uint64_t *barrier) {
    ptx::cp_async_bulk(ptx::space_cluster, ptx::space_global, to, from, bytes, barrier);
}

__device__ inline void arrive_and_expect(uint64_t *barrier, uint32_t bytes) {
    ptx::mbarrier_arrive_expect_tx(ptx::sem_release, ptx::scope_cta, ptx::space_shared, barrier,
                                   bytes);
}
