// What a kernel and its host say about the values that a free size may have.
#pragma once

#include "lint/analysis/memory/analysis.h"

// Whether the code works in whole vectors of `size`, and so takes it to be a multiple of one.
//   if (i < n / 4) ((float4 *)a)[i] = v;
bool size_counts_vectors(Terms *terms, const KernelRun *run, Term *size);
// Whether narrower accesses to the object of `wide` finish what is left of `size` past a multiple.
//   for (j = n / 4 * 4; j < n; j++) a[j] = 0;
bool size_has_tail(Analysis *analysis, const KernelRun *run, const Access *wide, int64_t alignment,
                   Term *size);
// Whether the code divides the object of `wide` into regions, by `size`.
//   float4 *b = (float4 *)(shared + n);
bool size_carves(Terms *terms, const KernelRun *run, const Access *wide, int64_t alignment,
                 const Term *size);
