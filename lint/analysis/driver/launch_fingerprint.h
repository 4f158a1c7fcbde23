// Tells when two launches have the same facts, so that the kernel is walked only once.
#pragma once

#include "lint/analysis/memory/analysis.h"

// Also sets the launch's `unknowns`, and its `reachable` in an order that is the same for launches
// with the same fingerprint.
uint64_t launch_fingerprint(Analysis *analysis, Launch *launch);
