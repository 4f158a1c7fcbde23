// Whether what a buffer holds at one point of a host walk ever matters.
#pragma once

#include "lint/analysis/host/timeline.h"

// Some of an object, after an event.
typedef struct {
    Object *object;
    int64_t byte; // the one that is meant, or -1 for any
} Stain;

typedef enum {
    USE_SURE,     // only a read in sight that no data guards
    USE_POSSIBLE, // also an address, unseen code, and the entry point's caller
    USE_OR_KEPT,  // also any memory that the walk does not release
} UseKind;

// Whether the stains, which the event at `index` made, reach a use.
//   k<<<1, 32>>>(unset, out); cudaFree(out); as a warm-up does not.
bool reaches_a_use(Analysis *analysis, const HostWalk *walk, guint index, const GArray *stains,
                   UseKind kind);
// Whether a kernel indexes by what it loads, or has no effect that is followed.
bool launch_exposes_data(const Launch *launch);
