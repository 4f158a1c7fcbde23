// How far an access reaches into memory of unknown size, as the size behind a grid changes.
#pragma once

#include "lint/analysis/kernel/bounds.h"

// Stands for a number that was not picked, such as a stride.
enum { SAMPLE_NUMBER = 64 };

// k<<<(n + 255) / 256, 256>>>(a), and in the kernel a[i] = 0 with no test of i.
// Where the grid is full, the access's reach shows what the buffer must hold. Returns FAULTY, with
// `*overrun` filled in, if it goes beyond that at the run's sizes; PROVED if there is nothing to
// say; or the presumption that excuses it.
Verdict find_spare_reach(Analysis *analysis, KernelRun *run, const Access *access,
                         Overrun *overrun);
// Whether the offset depends on a rounded-up block index, and no known test of that comes first.
bool may_involve_spares(Analysis *analysis, KernelRun *run, const Access *access);

// The part of a comparison that differs between threads or iterations.
Term *varying_part(Terms *terms, Term *comparison);
// The conditions on a symbolic run's block indices that its grid sets.
Term *within_grid(Terms *terms, const KernelRun *symbolic);
// out[i] = i < n ? in[i] : 0 is meant for the threads beyond `size`.
bool value_fills_tail(Terms *terms, Term *value, const Term *size);
// A symbolic run's accesses to the same memory from the same place. The caller frees the list.
GPtrArray *counterparts(const KernelRun *symbolic, const Access *access);
// The iterations of a loop whose test is `counter < count` or `step * counter < size`; NULL for any
// other test.
Term *loop_count(Terms *terms, Term *test, Term **counter);
