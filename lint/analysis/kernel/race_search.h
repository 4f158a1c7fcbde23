// Pairs of accesses by two threads to the same memory, with nothing to order them.
#pragma once

#include "lint/analysis/kernel/witness.h"

typedef struct {
    Witness first, second; // the first writes; of two writes it is the later
    bool is_certain;       // else it depends on the data, or may be meant
    bool has_byte;         // else an index is loaded, and the witness names no byte
} Conflict;

// Between blocks for SCOPE_GRID, and between the threads of a block for SCOPE_BLOCK. One
// conflict for each pair of places; uncertain ones too if `with_uncertain` is set on first asking.
const GPtrArray *run_conflicts(Analysis *analysis, KernelRun *run, Scope scope,
                               bool with_uncertain);
