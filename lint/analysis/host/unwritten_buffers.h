// Reads of device memory that nothing has written since it was allocated.
#pragma once

#include "lint/analysis/kernel/witness.h"

typedef struct {
    const Launch *launch;
    const Object *object;
    Witness witness;
    bool is_partly_written;
} UnwrittenRead;

// The first UnwrittenRead of each object. The caller frees the array.
GArray *find_unwritten_reads(Analysis *analysis, const HostWalk *walk);
