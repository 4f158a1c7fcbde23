// Gathers the coverage of a run's files. A place takes its worst verdict.
#pragma once

#include "lint/engine/config/run_coverage.h"

typedef struct CoverageMerger CoverageMerger;

// The merger, and the coverage that it gives, live as long as the arena.
CoverageMerger *coverage_merger_new(Arena *arena);
// Copies what stands at the places that are wanted.
void coverage_merger_add(CoverageMerger *merger, const Coverage *coverage,
                         bool (*is_wanted)(const void *context, Span span), const void *context);
RunCoverage coverage_merger_finish(CoverageMerger *merger);
