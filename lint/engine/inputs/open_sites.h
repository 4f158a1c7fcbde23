// The ledger across files: the kernels and launches in a header's templates that no file of the
// run instantiates.
#pragma once

#include "lint/engine/config/run_state.h"

// Adds jobs that make instances for those of the inputs, each through a file that includes them.
void open_sites_add_jobs(Run *run);
