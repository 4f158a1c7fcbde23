// Pairs of accesses by two threads to the same memory, with nothing to order them.
#pragma once

#include "lint/analysis/kernel/witness.h"

// What would have ordered the two.
typedef enum {
    LACK_BARRIER,
    LACK_WARP_BARRIER, // all such pairs are lanes of one warp
    LACK_ATOMIC_SCOPE,
    LACK_FENCE,      // before the signal at `cause`
    LACK_WIDE_FENCE, // in place of that at `cause`
    LACK_BARRIER_BEFORE_SIGNAL,
    LACK_ACQUIRE, // after the observation at `cause`
    LACK_LOCK,    // which the other thread takes at `cause`
    LACK_WAIT,    // for an asynchronous copy
    LACK_SIGNAL,  // no wait is for an arrival or a signal that follows the earlier access
    LACK_LANDING, // a wait for the phase that a copy reports to
    LACK_RELEASE, // a wait, before the copy starts, for those who use its target
    LACK_END_OF_READ,
    LACK_PROXY_FENCE,
    // The second witness of these is no access to memory.
    LACK_INIT,
    LACK_PEER_START,
    LACK_PEER_EXIT,
} Lack;

static inline bool lack_is_of_lifetime(Lack lack) {
    return lack >= LACK_INIT;
}

static inline bool lack_is_of_peer(Lack lack) {
    return lack >= LACK_PEER_START;
}

typedef struct {
    Witness first, second; // the first writes; of two writes it is the later
    bool is_certain;       // else it depends on the data, or may be meant
    bool has_byte;         // else an index is loaded, and the witness names no byte
    bool is_within_thread; // an asynchronous copy, and a read by the thread that started it
    Lack lack;
    Span cause;
    // The rest is for one that a schedule has found.
    bool is_scheduled, spans_blocks;
    const char *operations[2]; // "bulk copy"; NULL where the thread makes the access itself
    int iterations[2];         // from 1; 0 outside a loop
} Conflict;

// Between blocks for SCOPE_GRID, and between the threads of a block for SCOPE_BLOCK. One
// conflict for each pair of places; uncertain ones too if `with_uncertain` is set on first asking.
//   *sum += a[i];
const GPtrArray *run_conflicts(Analysis *analysis, KernelRun *run, Scope scope,
                               bool with_uncertain);
