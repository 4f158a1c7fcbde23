// Sizes that nothing refuses, and at which a 32-bit index in a kernel overflows.
#pragma once

#include "lint/analysis/host/admitted_inputs.h"

// Of Admission. The caller frees the array.
//   a[row * cols + col] with rows * cols past INT_MAX.
GArray *find_wrapped_indices(Analysis *analysis, const KernelRun *run);
