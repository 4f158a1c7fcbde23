// Accesses outside their object.
#pragma once

#include "lint/analysis/kernel/witness.h"

// A Witness for each object that is overrun, a write if there is one.
const GPtrArray *run_overruns(Analysis *analysis, KernelRun *run);

// The first and the last byte that the access may touch. False if they are not known.
bool access_byte_range(Analysis *analysis, const Access *access, int64_t *first, int64_t *last);
