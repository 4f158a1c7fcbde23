// Launches that are meant to cover a range, and leave part of it undone.
#pragma once

#include "lint/analysis/kernel/witness.h"

typedef enum {
    COVER_WHOLE,
    COVER_ROUNDED_DOWN,
    COVER_TOO_FEW_THREADS,
} CoverFault;

typedef struct {
    CoverFault fault;
    int64_t work, per_block; // the items that are meant, and those that a block takes
    int64_t covered;
    const Access *access; // that leaves elements out; may be NULL
    Span cause;           // the division or the guard
} Undone;

Undone run_undone_work(Analysis *analysis, const KernelRun *run);
// A grid that is rounded down to no block at all, so that there is no run to ask.
Undone launch_rounded_to_nothing(const HostWalk *host, const Launch *launch);
