// Guards that join the tests of several axes with the wrong one of `and` and `or`.
#pragma once

#include "lint/analysis/kernel/bounds.h"

bool find_loose_guard(Analysis *analysis, const KernelRun *run, const Access *access,
                      Overrun *overrun);
