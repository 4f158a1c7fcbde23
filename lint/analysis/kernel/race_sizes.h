// Numbers for the unknowns in two addresses, where the code shows what kind of number each is.
#pragma once

#include "lint/analysis/memory/kernel_run.h"

// Of Valuation: a race counts if it happens with each of them. Empty if the code shows nothing.
// The caller frees it.
GArray *stated_race_sizes(Terms *terms, const KernelRun *run, const Access *write,
                          const Access *other);
