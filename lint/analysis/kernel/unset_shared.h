// Reads of shared memory that no thread of the block has written.
#pragma once

#include "lint/analysis/kernel/witness.h"

// Whether one of `writes` may cover the byte while `condition` holds. Unknown tests are presumed
// to let a write through.
bool may_be_written(Analysis *analysis, const GPtrArray *writes, Term *condition, int64_t byte);

// A Witness for each shared object that is read where no thread of the block has written.
//   if (t < 64) s[t] = x; __syncthreads(); y = s[t]; in a block of 128.
const GPtrArray *run_unset_reads(Analysis *analysis, KernelRun *run);
