// Memory that is used while queued work on it is unfinished.
#pragma once

#include "lint/analysis/host/timeline.h"

typedef struct {
    const Event *queued, *use;
    Object *object;
    bool is_queued_read; // the queued work has yet to read it, and the use writes
} Hazard;

// The first Hazard of each object. The caller frees the array.
GArray *find_hazards(Analysis *analysis, const HostWalk *walk);
