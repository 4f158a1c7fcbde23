// Uses of memory that cannot race, whichever sizes a launch is given.
#pragma once

#include "lint/analysis/memory/kernel_run.h"

// `accesses` are all that the run makes to one object.
bool is_race_free_at_any_size(const KernelRun *run, const GPtrArray *accesses);
