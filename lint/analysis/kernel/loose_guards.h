// Guards that let spare threads through, whatever the sizes are.
#pragma once

#include "lint/analysis/kernel/bounds.h"

// The tests of several axes are joined with the wrong one of `and` and `or`.
bool find_loose_guard(Analysis *analysis, const KernelRun *run, const Access *access,
                      Overrun *overrun);
// The whole grid sweeps a buffer, and only the start of each pass is tested.
bool find_untested_sweep(Analysis *analysis, const KernelRun *run, const Access *access,
                         Overrun *overrun);
