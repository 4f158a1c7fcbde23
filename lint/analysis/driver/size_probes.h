// Walks at sizes that the host fails to refuse, though nothing shows that it expects them.
#pragma once

#include "lint/analysis/driver/checker.h"

// The unknowns that decide which threads meet, how far on-chip arrays are indexed, and where
// vectors start. Adds them to `sizes`, and returns whether the kernel has any of these at all.
bool add_sizes_to_probe(Analysis *analysis, const KernelRun *run, GPtrArray *sizes);
// Returns the steps that it took.
int64_t walk_probes(Checker *checker, const HostWalk *host, Launch *launch, const GPtrArray *sizes,
                    bool takes_unseen);
