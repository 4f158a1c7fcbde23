// How much else a run reads for the sake of the files that were named. It counts source text, so
// that neither the machine nor the cache changes what is read.
#pragma once

#include "lint/engine/config/run_state.h"

// Whether the file may be read, in which case it is paid for; else it is noted as left out. One
// that `is_urgent` may overdraw the budget.
bool budget_admits(Run *run, const char *file, bool is_urgent);
