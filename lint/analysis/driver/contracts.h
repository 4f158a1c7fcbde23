// What an entry point needs of its callers.
#pragma once

#include "lint/analysis/memory/analysis.h"

// Adds a clause to the coverage for each buffer among `arguments` that the root's kernels use.
void state_contract(Analysis *analysis, const HostWalk *host, Term *const *arguments);
