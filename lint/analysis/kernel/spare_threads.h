// Threads and passes beyond the size that they were rounded up over, in memory of unknown size.
#pragma once

#include "lint/analysis/kernel/bounds.h"

// Whether the offset depends on a rounded-up index, and no known test of that index comes first.
bool may_involve_spares(Analysis *analysis, KernelRun *run, const Access *access);
// Whether spare threads or passes reach further into the object than the others do. Returns FAULTY
// with `*overrun` filled in, PROVED if there is nothing to say, or the presumption that excuses it.
Verdict find_spare_reach(Analysis *analysis, KernelRun *run, const Access *access,
                         Overrun *overrun);
