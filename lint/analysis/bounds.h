// Accesses outside their object, and reads of shared memory that nothing wrote.
#pragma once

#include "lint/analysis/witness.h"

// A Witness for each object that is overrun, a write if there is one.
const GPtrArray *run_overruns(Analysis *analysis, KernelRun *run);
// A Witness for each shared object that is read where no thread of the block has written.
const GPtrArray *run_unset_reads(Analysis *analysis, KernelRun *run);
