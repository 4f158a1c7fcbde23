// Programs that are written for GPUs which can reach pageable memory.
#pragma once

#include "lint/analysis/memory/analysis.h"

// Whether the walk's code asks the runtime about that, and so is presumed to rely on it at `span`.
//   if (properties.pageableMemoryAccess) k<<<1, 32>>>(from_malloc);
bool relies_on_pageable_access(Analysis *analysis, const HostWalk *walk, Span span);
