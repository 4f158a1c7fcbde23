// Launches that a target refuses.
#pragma once

#include "lint/analysis/memory/analysis.h"

typedef enum {
    LIMIT_SHAPE,
    LIMIT_SWAPPED,
    LIMIT_EMPTY,
    LIMIT_CLUSTER,
    LIMIT_OPT_IN,  // of shared memory, which an opt-in would lift
    LIMIT_CEILING, // of shared memory, which none would
} Limit;

typedef struct {
    const char *fault; // what is wrong with the launch; NULL if nothing is
    Limit limit;
    const char *sizes; // "n = 12288"; NULL if it is wrong at any
} Excess;

// The first takes the least that each extent can be, and the second the sizes of a run.
//   k<<<1, 2048>>>();
Excess launch_excess(Analysis *analysis, const Launch *launch);
Excess run_excess(Analysis *analysis, const KernelRun *run);
// The part of the first that is about shared memory.
//   k<<<1, 32, 64 * 1024>>>(); with no cudaFuncSetAttribute.
Excess shared_excess(Analysis *analysis, const Launch *launch);

// "n = 12288", for the named sizes in `term`; NULL if it has none.
const char *sizes_in(Analysis *analysis, const Model *model, Term *term);
