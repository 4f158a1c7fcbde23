// Launches that a target refuses.
#pragma once

#include "lint/analysis/memory/analysis.h"

// Each says what is wrong with the launch, or returns NULL. The first takes the least that each
// extent can be, and the second the sizes of a run.
const char *launch_excess(Analysis *analysis, const Event *event);
const char *run_excess(Analysis *analysis, const KernelRun *run);
