// What a kernel's own tests and indices say about its buffers. This needs no launch.
#pragma once

#include "lint/analysis/kernel/bounds.h"

// Whether the access contradicts what the kernel states elsewhere. If so, fills in `*overrun`.
//   if (i < n) x = in[i]; out[i] = x;
bool contradicts_stated_extent(Analysis *analysis, const KernelRun *run, const Access *access,
                               Overrun *overrun);

// best = row[threadIdx.x]; for (i = threadIdx.x; i < n; i += 256) best = max(best, row[i]);
// Whether the access, of a symbolic run, takes a loop's first element without the loop's test.
bool skips_test_of_first_item(Analysis *analysis, const KernelRun *run, const Access *access,
                              Overrun *overrun);
