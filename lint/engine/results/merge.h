// Makes the run's result from what its jobs found, less what comments silence.
#pragma once

#include "lint/engine/config/run_state.h"

void merge_jobs(Run *run);
// The set of the files whose comments would be called dead, if the run ended now.
GHashTable *merge_find_dead_comments(const Run *run);
