// Memory that a benchmark stores to only so that the compiler keeps the work.
#pragma once

#include "lint/analysis/memory/kernel_run.h"

// Whether the whole program is in sight and nothing in it reads what the write stores.
//   sink[0] = x; in every thread, where the host never reads `sink`.
bool is_sink(const KernelRun *run, const Access *write);
