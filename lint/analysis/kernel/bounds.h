// Accesses outside their object.
#pragma once

#include "lint/analysis/kernel/witness.h"

// A Witness for each object that is overrun, a write if there is one.
const GPtrArray *run_overruns(Analysis *analysis, KernelRun *run);
