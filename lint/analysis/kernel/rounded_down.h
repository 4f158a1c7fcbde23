// Grids that a division rounds down, so that the last items get no thread.
#pragma once

#include "lint/analysis/kernel/cover.h"

Undone find_rounding_down(Analysis *analysis, const KernelRun *run, const Calculation *division,
                          int axis);

// A grid that is rounded down to no block at all, so that there is no run to ask.
Undone launch_rounded_to_nothing(const HostWalk *host, const Launch *launch);
