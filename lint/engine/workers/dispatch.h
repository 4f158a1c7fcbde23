// Hands jobs to workers, and records what they answer.
#pragma once

#include "lint/engine/config/run_state.h"

// Parses the jobs that are new, and settles the inputs that they include. A job that is alone in
// its run is checked at once. See symbols_encode for `cuda_entries`.
void jobs_parse(Run *run, GHashTable *cuda_entries);
// Checks the parsed jobs that have to do with CUDA, each with the others in sight.
void jobs_check(Run *run);

// Whether a parsed job is CUDA code, or calls into some.
bool job_is_involved(const Job *job);
