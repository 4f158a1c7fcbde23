// Accesses outside their object.
#pragma once

#include "lint/analysis/kernel/witness.h"

typedef enum {
    OVERRUN_OF_SIZE,
    OVERRUN_OF_PART,           // of a row or a member array, though not of the whole object
    OVERRUN_OF_COPY,           // past the extent that the host's copies and fills give the object
    OVERRUN_OF_SHAPE,          // past the sizes of a tensor that the host asks for
    OVERRUN_AT_COMPARED_VALUE, // a loaded index is `bound`, as a test at `evidence` expects
    // In memory of unknown size:
    OVERRUN_SPARE_THREAD,
    OVERRUN_SPARE_ITERATION,
    OVERRUN_BY_ONE, // the guard lets the first spare thread through
    OVERRUN_VECTOR_TAIL,
    // Of what the kernel itself states, with `bound` at `work`:
    OVERRUN_OF_TEST, // that the access at `evidence` stands under
    OVERRUN_OF_ROW,
    OVERRUN_SWAPPED_EXTENTS,
} OverrunKind;

static inline bool overrun_is_of_unknown_size(OverrunKind kind) {
    return kind >= OVERRUN_SPARE_THREAD;
}

typedef struct {
    Witness witness;
    OverrunKind kind;
    int64_t work, covered; // the items that there are, and those that are rounded up to
    int axis;
    Term *bound;
    Span evidence;  // the copy or the division; may be no place
    Term *is_spare; // holds for the spare threads of a grid; may be NULL
    bool has_byte;  // else the index has a stride that is not known
} Overrun;

// An Overrun for each object and place, writes first. Settles each access's bounds.
//   __shared__ float tile[128]; tile[threadIdx.x] = 0; in a block of 256.
const GPtrArray *run_overruns(Analysis *analysis, KernelRun *run);

// for (j = start[i]; j < start[i + 1]; j++) list[count++] = j, with a list of fixed length.
// Whether a length that nothing checks can take the access past its on-chip array.
bool loop_may_overfill(Analysis *analysis, const KernelRun *run, const Access *access,
                       Witness *witness);

// Keeps the spare threads that overrun out of the races, so that those left are faults of their
// own.
void run_set_spare_threads_aside(Analysis *analysis, KernelRun *run);
// The first and the last byte that the access may touch. False if they are not known.
bool access_byte_range(Analysis *analysis, const Access *access, int64_t *first, int64_t *last);
