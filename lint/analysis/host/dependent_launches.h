// A kernel that may start before its predecessor has ended, and uses that one's results too soon.
#pragma once

#include "lint/analysis/kernel/witness.h"

typedef struct {
    const Event *predecessor; // NULL if there is no fault
    const Access *write;      // of the predecessor
    const Witness *early;
} EarlyUse;

// `index` is that of a launch among the host's events, and `use` is one of its own.
//   x = in[i]; cudaGridDependencySynchronize();
EarlyUse find_early_use(Analysis *analysis, const HostWalk *host, guint index, const Use *use);
