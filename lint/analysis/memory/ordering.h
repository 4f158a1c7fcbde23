// What a kernel does to order its accesses: barriers, fences, atomics and waits for copies.
#pragma once

#include "lint/analysis/memory/object.h"
#include "lint/cuda/device_order.h"
#include "lint/solve/rewrite.h"

// What an atomic, or a volatile read, is for.
typedef enum {
    PURPOSE_NONE,
    PURPOSE_LOOK,   // changes nothing
    PURPOSE_COUNT,  // steps a counter, and may draw a ticket
    PURPOSE_CLAIM,  // swaps a value in, and tells whether it was the first
    PURPOSE_RETRY,  // a compare-and-swap that expects what its thread last saw
    PURPOSE_UPDATE, // any other change
} Purpose;

// How far a thread has got in what it counts besides barriers.
typedef struct {
    Term *exchanges; // warp collectives that order no memory
    Term *committed; // groups of asynchronous copies
    Term *awaited;   // those of them that have landed
} Progress;

// The part that one access plays in ordering.
typedef struct {
    Progress progress;
    int epoch; // fences and tickets come between accesses that differ in it
    Purpose purpose;
    bool is_atomic;       // a load may be, too
    Scope scope;          // within which it is atomic
    bool is_polled;       // until it gives some value
    bool is_copy;         // an asynchronous write, of the group `progress.committed`
    bool lands_for_block; // whoever waits for the copy sees it, and not just its own thread
    bool is_late;         // stands for a copy that is still on its way after a barrier
    const void *original; // the Access of that copy
    bool follows_split_barrier;
    bool is_held;      // it happens only once its thread has seen another's signal
    bool is_scheduled; // only a schedule can tell when it happens
} Ordering;

// A barrier or a warp collective.
typedef struct {
    const char *name;
    Scope scope;
    int64_t group;    // at SCOPE_WARP, the number of lanes that must meet
    bool is_exchange; // of values alone: it orders no memory
    bool is_maskless; // a shuffle of the time before masks, which waits for no lane
    Term *mask;       // the lanes that it names; NULL for all
    Term *source;     // for a shuffle, the lane that it reads, if known
    Term *guard, *presumed;
    Term *phase;              // how many barriers of the block come before it
    Term *after[SCOPE_COUNT]; // the phases that it leads to
    Progress progress;
    Term *exited;  // when the thread has already left the kernel
    Term *trapped; // and when it has ended the whole kernel
    int order;
    Span span;
    const CallSite *calls;
} Barrier;

// The one iteration that stands for all those of a loop.
typedef struct {
    Term *counter;
    Term *count;   // of the iterations that lead to another
    Term *guard;   // at its head, before any way out
    Term *ends;    // when it gets to its end, and takes no way out
    Term *goes_on; // what one iteration must find for the next to follow
    Term *repeats; // what holds at its end, if another follows
    Term *entry, *head,
        *end;        // barriers of the block: before the loop, and at each end of the iteration
    int first, last; // orders
} Iteration;

static inline bool iteration_holds(const Iteration *iteration, int order) {
    return iteration->first <= order && order <= iteration->last;
}

typedef struct {
    GPtrArray *fences; // the order of each, as a pointer
    GPtrArray *iterations;
    GPtrArray *converted; // of Term: pointers that were turned into integer addresses
    GHashTable *votes;    // the symbol that a voting barrier gives, to what was voted
    Term *partner;        // a lane; the phase of a warp counts the barriers shared with it
    int64_t widest_group; // the most threads that a warp-level barrier orders
    Term *exited;         // when the thread has left by an instruction
    Term *trapped;        // when it has failed an assertion or trapped
    Term *pipeline;       // the first one that was waited on
    int epoch;
    bool has_copies, has_split_barrier, has_many_pipelines;
    bool needs_schedule;     // for a pipeline, a named barrier or a cluster
    bool hands_off;          // through a lock, a flag or a ticket
    bool has_cluster_scope;  // in a fence or an atomic
    bool awaits_predecessor; // so it is meant to start before the kernel in front of it has ended
    bool is_ragged; // sizes leave a warp partly filled, which only the check of collectives tries
    Scope split_scope;        // the widest of those barriers
    Substitution *fellows[2]; // to another thread at the same barrier: of the block, of the grid
} RunOrdering;

RunOrdering ordering_new(Terms *terms, Arena *arena);
