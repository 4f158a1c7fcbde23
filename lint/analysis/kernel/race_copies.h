// An asynchronous copy may land at any time until its thread waits for it.
#pragma once

#include "lint/analysis/kernel/race_pair.h"

// The same thread in iterations of its own.
Substitution *other_iterations(Terms *terms, const KernelRun *run);
// When the copy has been started and not waited for, at a step of the same thread. `rename` gives
// that step its own iterations.
//   __pipeline_memcpy_async(&s[t], &g[i], 4); x = s[t]; with no wait between.
Need copy_is_pending(Terms *terms, const KernelRun *run, const Access *copy, Progress progress,
                     int order, Substitution *rename);
// Adds a write for each barrier that a copy may outlast, in the phase after that barrier.
void add_late_copies(Analysis *analysis, KernelRun *run, GPtrArray *accesses);
