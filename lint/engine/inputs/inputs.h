// Turns the request's paths into the files to check.
#pragma once

#include "lint/engine/config/run_state.h"

// Fills the run's `inputs`, in the order of their paths, and its `host_files`.
void inputs_collect(Run *run);
