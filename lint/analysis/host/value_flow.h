// Whether what a buffer holds at one point of a host walk ever matters.
#pragma once

#include "lint/analysis/host/timeline.h"

// Some of an object, after an event.
typedef struct {
    Object *object;
    int64_t byte; // the one that is meant, or -1 for any
} Stain;

// Whether the stains, which the event at `index` made, reach the host's code, an address, unseen
// code or the entry point's caller. With `must_be_sure`, only a read in sight that no data guards
// counts.
bool reaches_a_use(Analysis *analysis, const HostWalk *walk, guint index, const GArray *stains,
                   bool must_be_sure);
// Whether the walk releases the object, and nothing reads it between the event at `index` and then.
bool is_released_unread(Analysis *analysis, const HostWalk *walk, guint index,
                        const Object *object);
// Whether a kernel indexes by what it loads, or has no effect that is followed.
bool launch_exposes_data(const Launch *launch);
