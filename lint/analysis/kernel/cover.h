// Launches that are meant to cover a range, and leave part of it undone.
#pragma once

#include "lint/analysis/kernel/witness.h"

typedef enum {
    COVER_WHOLE,
    COVER_ROUNDED_DOWN,
    COVER_TOO_FEW_THREADS,
    COVER_GAPS,          // the indices leave out values between them
    COVER_BLOCK_IGNORED, // no access depends on the block's index
    COVER_CAPPED,        // and no loop strides over the rest
    COVER_AXES_SWAPPED,
    COVER_EARLY_RETURN, // from a stride loop
    COVER_POINTER_ADVANCED,
} CoverFault;

typedef struct {
    CoverFault fault;
    int64_t work, per_block; // the items that are meant, and those that a block takes
    int64_t covered;
    const Access *access; // that leaves elements out; may be NULL
    Span cause;           // the division, the guard, the return or the loop
    int axis;
    const char *pointer; // that is advanced
} Undone;

//   k<<<n / 256, 256>>>(a, n); never gets to the last n % 256 elements.
Undone run_undone_work(Analysis *analysis, KernelRun *run);
// A grid that is rounded down to no block at all, so that there is no run to ask.
//   k<<<100 / 256, 256>>>(a);
Undone launch_rounded_to_nothing(const HostWalk *host, const Launch *launch);

// unreached_items.c. With `is_any_size`, also for a size that the launch does not follow at all.
//   i = blockIdx.x * 512 + threadIdx.x; if (i < n) a[i] = 0; in blocks of 256.
Undone find_unreached_items(Analysis *analysis, const KernelRun *run, bool is_any_size);
// if (threadIdx.x < n) a[threadIdx.x] = 0, in a block of 256 threads whatever `n` is.
Undone run_uncovered_size(Analysis *analysis, KernelRun *run);
