// Walks a kernel under the facts of one launch.
#pragma once

#include "lint/analysis/driver/scenario.h"

typedef struct {
    int64_t steps;
    const char *unchecked; // why some of the kernel could not be followed; NULL if all was
    Span unchecked_span;
} KernelOutcome;

// The factor for the limits past which a kernel is left unchecked. It is 1 but for kernels made of
// thousands of functions, as CuTe's are, whose parse takes far longer than their walks.
int kernel_allowance(Analysis *analysis, const IrFunction *kernel);

// `run` has its shape and sizes, and `path` is what the host guarantees.
KernelOutcome kernel_walk(Analysis *analysis, KernelRun *run, Term *path);
// What the run does to each object, as Use records that outlive it.
GPtrArray *kernel_uses(Analysis *analysis, const KernelRun *run);
