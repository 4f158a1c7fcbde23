// Guards that test the first of a thread's elements and not the rest, in memory of unknown size.
#pragma once

#include "lint/analysis/kernel/bounds.h"

bool find_partial_guard(Analysis *analysis, KernelRun *run, const Access *access, Overrun *overrun);
