// Hands jobs to workers, and records what they answer.
#pragma once

#include "lint/engine/config/run_state.h"

// Parses the jobs that are new, and settles the inputs that they include.
void jobs_parse(Run *run);
// Checks the parsed jobs that have to do with CUDA, each with the others in sight. One that has
// been checked is checked again if newer jobs would tell it something else.
void jobs_check(Run *run);
