// A second walk of a launch, for questions about which values its sizes may have.
#pragma once

#include "lint/analysis/memory/analysis.h"

// Has the shape of `run` and lives as long, but the kernel's arguments keep their free sizes.
const KernelRun *kernel_walk_unpicked(Analysis *analysis, const KernelRun *run);
