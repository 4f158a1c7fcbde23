// Tensors that may be strided, and that a kernel indexes as if they were dense.
#pragma once

#include "lint/analysis/host/timeline.h"

// The access by which the launch indexes the memory so, or NULL.
//   k<<<grid, block>>>(x.data_ptr<float>()); with no test of x.is_contiguous().
const Access *find_dense_use(Analysis *analysis, const Event *launch, const Use *use);
