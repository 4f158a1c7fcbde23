// What holds of a launch whatever its sizes are.
#pragma once

#include "lint/analysis/memory/analysis.h"

// The guard less what is loaded, which seldom bounds an index, with the host's tests of its sizes.
Term *facts_at_access(Terms *terms, const KernelRun *run, const Access *access);
// Fills in the launch's proofs and demands from a run in which no size was picked.
//   cudaMalloc(&a, n * 4); ... if (i < n) a[i] = 0; is in bounds whatever n is.
void conclude_for_all_sizes(Analysis *analysis, const KernelRun *run, Launch *launch);
bool is_in_bounds_at_all_sizes(const Launch *launch, const Access *access);
bool are_race_free_at_all_sizes(const Launch *launch, const GPtrArray *accesses);
