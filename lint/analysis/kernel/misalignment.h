// Accesses whose address is no multiple of what their instruction needs.
#pragma once

#include "lint/analysis/kernel/alignment_need.h"
#include "lint/analysis/kernel/witness.h"

typedef enum {
    MISALIGNED_OFFSET, // at the program's own numbers, or at any
    MISALIGNED_ROW,    // at sizes that the kernel has a scalar tail for
    MISALIGNED_REGION, // after a region of the same buffer, whose size is free
    MISALIGNED_ARRAY,  // a shared array starts at an odd place
} MisalignmentCause;

typedef struct {
    Witness witness;
    MisalignmentCause cause;
    int64_t alignment;
    SharedPlace place;
    const char *sizes; // "cols = 65"; NULL if the witness picks none
} Misalignment;

// Whether any address of the launch could be misaligned, as far as casts and arguments show.
bool launch_may_misalign(Analysis *analysis, const KernelRun *run);
// Of Misalignment. Sizes are free in `run`, and `picks` has numbers for those that do not matter.
//   *(float4 *)(a + row * cols) with cols = 65.
GPtrArray *run_misalignments(Analysis *analysis, const KernelRun *run, Substitution *picks);
