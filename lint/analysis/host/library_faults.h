// Whether a library call gets what it needs.
#pragma once

#include "lint/analysis/memory/analysis.h"
#include "lint/analysis/memory/library_call.h"

typedef struct {
    bool is_found;
    Valuation sizes;  // numbers for the unknowns
    const char *text; // "m = 96, k = 192"; NULL if no size with a name is picked
} Sample;

// Looks for sizes at which the call happens and `condition` holds.
//   cublasSgemm(h, N, N, m, n, k, &alpha, a, k, ...); breaks lda >= m where k < m.
Sample library_sample(Analysis *analysis, const Event *event, Term *condition);
// Each is false where it cannot be told.
Term *extent_overruns(Analysis *analysis, const Extent *extent);
Term *extent_is_misaligned(Terms *terms, const Extent *extent);
