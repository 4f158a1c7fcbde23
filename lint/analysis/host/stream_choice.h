// Work that goes to the default stream, in code that uses another.
#pragma once

#include "lint/analysis/host/timeline.h"

typedef struct {
    const Event *event;
    // Other work on the same memory, in the stream that was meant. NULL if the function's own
    // parameter, or its framework, names that stream.
    const Event *neighbour;
    const Object *object; // that memory, or what the work writes
} StrayWork;

// The caller frees the array.
//   void run(float *a, cudaStream_t stream) { k<<<1, 32>>>(a); }
GArray *find_stray_work(Analysis *analysis, const HostWalk *walk);
