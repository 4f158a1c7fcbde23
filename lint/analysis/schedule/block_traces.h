// Chooses the blocks that a schedule runs, and walks each for its trace.
#pragma once

#include "lint/analysis/memory/analysis.h"
#include "lint/analysis/memory/trace.h"

typedef struct {
    KernelRun shape; // the run, with the grid and the block of the schedule
    TraceSetting setting;
    GPtrArray *traces; // of Trace, by cluster and then by rank; empty if no block can be run
    int cluster_size;
    bool uses_values; // of memory
    int64_t steps;    // of the walks
    int64_t budget;   // for those of one cluster
} BlockTraces;

// All that it makes is in `arena`.
BlockTraces *trace_blocks(Analysis *analysis, const KernelRun *run, int64_t budget, Arena *arena);
