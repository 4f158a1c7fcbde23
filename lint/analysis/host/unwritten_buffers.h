// Reads of device memory that nothing has written since it was allocated.
#pragma once

#include "lint/analysis/kernel/witness.h"

typedef struct {
    const Event *event; // a launch, a library's work, or a copy to the host
    const Object *object;
    Witness witness;
    const Access *write; // for a copy: one that was made; may be NULL
    bool is_partly_written, depends_on_data;
} UnwrittenRead;

// Those whose value is put to some use. The caller frees the array.
//   cudaMalloc(&sum, 4); k<<<1, 32>>>(sum); and in the kernel atomicAdd(sum, x);
GArray *find_unwritten_reads(Analysis *analysis, const HostWalk *walk);
