// Reads of device memory that nothing has written since it was allocated.
#pragma once

#include "lint/analysis/witness.h"

// Whether one of `writes` may cover the byte while `condition` holds. Unknown tests are presumed
// to let a write through.
bool may_be_written(Analysis *analysis, const GPtrArray *writes, Term *condition, int64_t byte);

typedef struct {
    const Launch *launch;
    const Object *object;
    Witness witness;
    bool is_partly_written;
} UnwrittenRead;

// The first UnwrittenRead of each object. The caller frees the array.
GArray *find_unwritten_reads(Analysis *analysis, const HostWalk *walk);
