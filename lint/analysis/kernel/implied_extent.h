// What the host's copies and fills say of the size of memory that it did not allocate.
#pragma once

#include "lint/analysis/memory/analysis.h"

typedef struct {
    int64_t bytes; // the most that is copied or filled; 0 if nothing is known
    bool is_whole; // all agree on it, and it grows with the sizes as a whole buffer does
    Span span;
} ImpliedExtent;

//   cudaMemset(a, 0, n * 4); says that the caller's `a` has n floats.
ImpliedExtent implied_extent(Analysis *analysis, const KernelRun *run, const Object *object);
// n = splits.size(0), and no other size of `splits` is asked for. Its bytes are 0 if nothing is
// implied.
ImpliedExtent extent_by_shape(const KernelRun *run, const Object *object);
