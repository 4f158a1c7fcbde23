// Pointers that are null, or were never set, where memory is expected.
#pragma once

#include "lint/analysis/host/timeline.h"
#include "lint/analysis/kernel/witness.h"

// If `object` stands for what a local pointer points to before anything is stored in it, the
// variable. Else NULL.
//   float *a; k<<<1, 32>>>(a);
const IrVariable *unset_variable(Analysis *analysis, const HostWalk *walk, const Event *event,
                                 const Object *object);
// Whether a transfer that moves some bytes is given null for that side.
//   float *a = nullptr; cudaMemset(a, 0, 64);
bool is_null_side(const HostWalk *walk, const Event *event, bool is_destination);
// Whether one of the run's null accesses is sure to be made, and by which thread.
//   k<<<1, 32>>>(nullptr);
bool find_null_access(Analysis *analysis, const KernelRun *run, const Access *access,
                      Witness *witness);
