// j = ids[i]; if (j >= 0) a[j] = 1; b[j] = 2;
// A loaded index may take any value that the kernel itself compares it with.
#pragma once

#include "lint/analysis/kernel/bounds.h"

// The comparisons of each loaded value in the run.
GHashTable *comparisons_of_loads(Terms *terms, const KernelRun *run);
// Whether such a value gets to the access and puts it out of bounds. `size` may be NULL.
bool find_compared_overrun(Analysis *analysis, const KernelRun *run, GHashTable *comparisons,
                           const Access *access, Term *size, Overrun *overrun);
