// Memory that is used while queued work on it is unfinished.
#pragma once

#include "lint/analysis/host/timeline.h"

typedef struct {
    const Event *queued, *use;
    Object *object;      // NULL where the use reads the time of an event that follows the work
    bool is_queued_read; // the queued work has yet to read it, and the use writes
    bool is_written;     // by the use
} Hazard;

// One Hazard for each object and pair of places. The caller frees the array.
//   cudaMemcpyAsync(pinned, a, bytes, kind, s); x = pinned[0];
GArray *find_hazards(Analysis *analysis, const HostWalk *walk);

// An event is recorded in one of a caller's streams, then in another, and only then waited for.
typedef struct {
    const Event *lost, *record, *wait;
} LostRecord;

// The caller frees the array.
//   cudaEventRecord(e, s1); cudaEventRecord(e, s2); cudaStreamWaitEvent(s3, e);
GArray *find_lost_records(Analysis *analysis, const HostWalk *walk);
