// What the host's own tests on the way to a launch let a witness choose.
#pragma once

#include "lint/analysis/memory/analysis.h"

// The tests of `path` that bear on the unknowns in `term`. False if one of them was not followed,
// since that may be what rules a value out.
//   if (n % 256 == 0) k<<<n / 256, 256>>>(a); rules out n = 1000.
Term *conditions_on(Terms *terms, Term *path, Term *term);
// Those of the launch, at the run's sizes.
Term *host_conditions_on(Analysis *analysis, const KernelRun *run, Term *term);
bool host_allows(Analysis *analysis, const KernelRun *run, Term *unknown, Term *value);
