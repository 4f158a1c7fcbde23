// Memory that is used, or released again, after its release.
#pragma once

#include "lint/analysis/host/timeline.h"

typedef struct {
    const Event *use;
    const Event *release; // NULL for a variable that ends with the entry point
    Pointer pointer;
    bool outlives_entry; // the use is in a graph that the entry point leaves behind
} StaleUse;

// A use that is captured counts at each launch of its graph, or if there is none in sight, after
// the entry point returns. The caller frees the array.
//   cudaFree(a); k<<<1, 32>>>(a);
GArray *find_stale_uses(Analysis *analysis, const HostWalk *walk);
