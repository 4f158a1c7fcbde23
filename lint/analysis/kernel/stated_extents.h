// What a kernel's own tests and indices say about its buffers. This needs no launch.
#pragma once

#include "lint/analysis/kernel/bounds.h"

// Whether the access contradicts what the kernel states elsewhere. If so, fills in `*overrun`.
//   if (i < n) x = in[i]; out[i] = x;
bool contradicts_stated_extent(Analysis *analysis, const KernelRun *run, const Access *access,
                               Overrun *overrun);
