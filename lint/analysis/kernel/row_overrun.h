// Spare threads of a rounded-up grid that run on into the next row.
#pragma once

#include "lint/analysis/kernel/witness.h"

typedef struct Spill {
    Witness witness;
    int axis;
    int64_t width, covered; // the row's elements, and the threads along the axis
} Spill;

// Sets the run's `spill` to the first one that does harm. The spare threads are then taken out of
// every guard, so that the races which remain are faults of their own.
//   a[y * 31 + x] = 0; with 32 threads along x.
void run_set_spill_aside(Analysis *analysis, KernelRun *run);
