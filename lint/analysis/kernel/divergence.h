// Barriers and collectives that some of their threads skip.
#pragma once

#include "lint/analysis/kernel/witness.h"

typedef struct {
    ThreadId caller, absent;
    bool is_outside_mask; // the caller's own mask leaves it out, and nobody is absent
    bool has_left;        // the absent thread has left the kernel
    Term *cause;          // the same for barriers with one fault
} Divergence;

// Whether a size that was picked may decide which lanes reach a collective.
//   if (i < n) v = __shfl_down_sync(~0u, v, 1);
bool run_may_split_warps(const KernelRun *run);
// v += __shfl_down_sync(0xffffffff, v, 16) in a block of 40 threads. Sets `caller` alone.
bool find_lane_beyond_block(Analysis *analysis, const KernelRun *run, const Barrier *barrier,
                            Divergence *divergence);
//   if (threadIdx.x < 16) __syncthreads();
// With `takes_any_size`, also at any bound that a kernel with no launch is given.
bool find_divergence(Analysis *analysis, KernelRun *run, const Barrier *barrier,
                     bool takes_any_size, Divergence *divergence);
