// Which launches and kernels of the source have been checked together, in any instance.
#pragma once

#include "lint/analysis/memory/analysis.h"

typedef GHashTable CheckedLaunches;

CheckedLaunches *checked_launches_new(Arena *arena);
void checked_launches_add(CheckedLaunches *checked, const Launch *launch);
bool checked_launches_hold(CheckedLaunches *checked, const Launch *launch);
// Whether any of the functions has a launch, or names a kernel, that is not among them.
bool checked_launches_miss_among(CheckedLaunches *checked, const GPtrArray *functions);
// Whether the function's own body has such a launch.
bool checked_launches_miss_own(CheckedLaunches *checked, const IrFunction *function);
