// Walks a kernel under the facts of one launch.
#pragma once

#include "lint/analysis/driver/scenario.h"

typedef struct {
    int64_t steps;
    const char *unchecked; // why some of the kernel could not be followed; NULL if all was
    Span unchecked_span;
} KernelOutcome;

// `run` has its shape and sizes, and `path` is what the host guarantees.
KernelOutcome kernel_walk(Analysis *analysis, KernelRun *run, Term *path);
// What the run does to each object, as Use records that outlive it.
GPtrArray *kernel_uses(Analysis *analysis, const KernelRun *run);
