// Makes the run's result from what its jobs found, less what comments silence.
#pragma once

#include "lint/engine/config/run_state.h"

void merge_jobs(Run *run);
