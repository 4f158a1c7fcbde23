// The facts of one walk of a kernel.
#pragma once

#include "lint/analysis/memory/event.h"
#include "lint/analysis/memory/valuation.h"

// A test of a thread's index against a number.
typedef struct {
    Term *index;
    int64_t bound;
    bool is_inclusive; // written with the bound less one, so that may be the size
    Span span;
} IndexTest;

// Whether every thread of the launch passes it.
static inline bool test_is_idle(const IndexTest *test) {
    return test->index->high < test->bound && !(test->index->traits & TRAIT_COUNTER);
}

// A loop in which each thread goes on from its own index to further work.
typedef struct {
    Span span;
    Term *start;
    int64_t step;
    bool repeats;      // some thread makes a second iteration at these sizes
    bool is_open;      // its end is not known
    Span early_return; // taken for one element's data alone, with later stores; may be no place
    int return_order;
    const Object *advanced; // a pointer variable to which each iteration adds the index again
    Span advance;
} StrideLoop;

// One walk of a kernel, with numbers for the sizes that shape its launch.
typedef struct KernelRun {
    const Launch *launch;
    const HostWalk *host; // NULL with no launch in sight
    int64_t grid[3], block[3];
    bool is_grid_assumed, is_block_assumed; // some axis is not known, and is a stand-in
    unsigned assumed_grid_axes;             // a bit for each
    bool is_at_limits;     // sizes are the largest that the program's own checks allow
    bool is_probe;         // sizes are odd ones that the host merely fails to refuse
    bool has_unseen_sizes; // some that were picked come from code that is out of sight
    Term *open_grid[3];    // in a walk for all sizes, each extent that is no number; else NULL
    Substitution *sizes;
    Substitution *shape_sizes; // those of them that are no amounts of work
    Valuation values;          // the amounts of work
    Term *assumed;             // the arms of the host's branches that were chosen
    // A walk with the same block, symbols for the amounts, and no end to the grid. May be NULL.
    const struct KernelRun *symbolic;
    int64_t footprint_steps;
    const char *picked; // "n = 1004"; NULL if nothing was picked
    Term *thread[3], *block_index[3];
    Term *thread_rank;
    GPtrArray *counters;      // of Term
    GPtrArray *accesses;      // of Access, in order
    GPtrArray *null_accesses; // of Access, with no object: `chosen` is when it is null. May be NULL
    GPtrArray *unset_uses;    // of UnsetUse
    GPtrArray *barriers;      // of Barrier
    GPtrArray *index_tests;   // of IndexTest
    GPtrArray *stride_loops;  // of StrideLoop
    GPtrArray *products; // of Calculation: 32-bit products and conversions that sizes may overflow
    GPtrArray *launches; // of Event: those that it makes; NULL if they are not wanted
    GPtrArray *pointers; // of Pointer: those among the arguments
    GPtrArray *unfollowed; // of Span: calls and accesses that may touch memory in ways not seen
    RunOrdering ordering;
    Term **arguments;                // as the kernel got them
    struct MemoryNode *entry_memory; // with those that are structs
    const struct Schedule *schedule; // NULL if none was run
    Term *within_rows;               // the threads that neither spill nor overrun; NULL for all
    const struct Spill *spill;       // NULL for none
                                     // Answers that several rules need, kept from the first asking.
    GPtrArray *conflicts[SCOPE_COUNT], *overruns, *unset_reads;
    bool has_strided_loop; // a thread goes on from its own index to further work
    bool has_launches;
    bool is_cut_short; // there were too many pairs of accesses to try
    Arena *arena;      // freed with the run
} KernelRun;

// The object's size in this run; NULL when unknown.
Term *run_size_of(const KernelRun *run, const Object *object);
// The access with numbers for some unknowns.
Access access_with(Terms *terms, const Access *access, Substitution *numbers);
// When the access happens, leaving out the threads that spill over a row.
Term *run_guard_within_rows(Terms *terms, const KernelRun *run, const Access *access);
// "4 blocks of 16 x 16 threads"
const char *run_shape_text(const KernelRun *run, Arena *arena);

// k<<<(1000 + 255) / 256, 256>>>: the division of constants that gave the axis its blocks, or all
// but one of them. NULL for none.
const Calculation *division_behind_grid(const HostWalk *host, const Launch *launch, int axis);

// That a loop has not been left so far, which its first iteration does not depend on.
bool is_continuation(const Term *test);

// What a proof in this run rests on: nothing, or that its sizes and shape stand for all.
Verdict run_scope(const KernelRun *run);
// A grid's `sync` that the run may reach under a launch that is not cooperative; NULL for none.
const Barrier *run_lacks_grid_barrier(const KernelRun *run);
// The blocks of a cluster along an axis, and in all; each is a constant, or NULL when unknown.
Term *run_cluster_extent(Terms *terms, const KernelRun *run, int axis);
Term *run_cluster_size(Terms *terms, const KernelRun *run);
// The block's rank in its cluster; NULL when unknown.
Term *run_cluster_rank(Terms *terms, const KernelRun *run);
// Whether the kernel may start before the one in front of it has ended.
bool run_may_start_early(const KernelRun *run);

// The blocks along an axis: a formula in a symbolic run, and else a number.
static inline Term *run_grid_extent(Terms *terms, const KernelRun *run, int axis) {
    return run->open_grid[axis] ? run->open_grid[axis] : term_constant(terms, run->grid[axis]);
}
