// Work that goes to the default stream, in code that uses another.
#pragma once

#include "lint/analysis/host/timeline.h"

typedef struct {
    const Event *event;
    Term *meant; // the stream at hand; may be NULL
    // What shows that it was meant, if no parameter or framework does: other work on the same
    // memory, or else a launch in the same function. Each may be NULL.
    const Event *neighbour, *sibling;
    const Object *object; // that memory, or what the work writes
} StrayWork;

// The caller frees the array.
//   void run(float *a, cudaStream_t stream) { k<<<1, 32>>>(a); }
GArray *find_stray_work(Analysis *analysis, const HostWalk *walk);
