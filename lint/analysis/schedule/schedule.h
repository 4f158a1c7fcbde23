// Runs a few blocks of a launch, thread by thread, for the kernels whose order barriers alone do
// not give: pipelines, named barriers, clusters, dependent launches, locks, flags and tickets.
#pragma once

#include "lint/analysis/kernel/race_search.h"

typedef enum {
    STALL_ARRIVALS, // an mbarrier's phase lacks them
    STALL_BYTES,
    STALL_PHASE, // the phase that was waited for is over, and so is the next
    STALL_UNINITIALISED,
    STALL_BARRIER, // of the block, with the number `element`
    STALL_CLUSTER,
    STALL_FLAG,
} StallKind;

// A thread that waits for ever.
typedef struct {
    StallKind kind;
    ThreadId thread;
    int iteration; // from 1; 0 outside a loop
    Span span, setup;
    const CallSite *calls;
    const Object *object; // that holds the mbarrier or the flag
    int64_t byte;         // within it, or the number of a barrier
    int64_t phase;
    int64_t needed, got;
} Stall;

// A thread reads an accumulator that its wgmma may still be writing.
typedef struct {
    ThreadId thread;
    int iteration;
    Span span, start; // `span` has no file if there is no such read
    const CallSite *calls, *start_calls;
} EarlyRead;

typedef struct Schedule {
    EarlyRead early_read;
    GPtrArray *conflicts; // of Conflict
    GArray *stalls;       // of Stall: a deadlock, from its likeliest cause on; else empty
    // Of Witness: accesses that no wait for the preceding kernel comes before. An offset that is
    // not known is NULL.
    GPtrArray *early;
    GHashTable *places;  // each Span of an access, to whether all its addresses were known
    bool is_lost;        // some thread came to a step that could not be run
    const char *setting; // "K = 768"; NULL if the schedule chose no number that has a name
} Schedule;

// Gives the run its schedule if it needs one, and each access its verdict by that. The first serves
// all the runs of a launch whose block is known. `steps` is what the run's own walk took. Returns
// the work that this took, likewise.
//   if (t == 0) { data = x; __threadfence(); flag = 1; } else { while (!flag) {} y = data; }
int64_t schedule_run(Analysis *analysis, KernelRun *run, Launch *launch, int64_t steps);
