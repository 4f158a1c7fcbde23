// What one block of a kernel does, in program order and with its loops unrolled, for a scheduler to
// run. Each step has a guard, and its terms can be evaluated for any thread.
#pragma once

#include "lint/analysis/memory/access.h"

typedef enum {
    STEP_READ,   // `bytes` at `place`; `count` times, `index` bytes apart, if it has a count
    STEP_WRITE,  // likewise, with `value`
    STEP_PEEK,   // gives what `place` holds, for a read that is a step of its own
    STEP_ATOMIC, // `operation` with `value`; a comparison stores it if it finds `expected`
    STEP_FENCE,
    STEP_PROXY_FENCE,
    STEP_WARP_MEETING, // of the lanes in `mask`; with none, of those that take this step
    STEP_TRAP,
    STEP_EARLY_READ, // of the accumulator of `multiply`
    STEP_ASSIGN,     // gives `value` as its own result, or as that of `assigns`

    // Those from here on decide who waits for whom, so each must be known to happen or not.
    STEP_BARRIER,        // number `index` of the block, for `count` threads; with no count, for all
    STEP_BARRIER_ARRIVE, // the same, with no wait
    STEP_WARPGROUP_MEETING,
    STEP_GROUP_ARRIVE, // at the barrier of the cluster or the grid, as `domain` says
    STEP_GROUP_WAIT,
    STEP_INIT,   // of `mbarrier`, for `count` arrivals
    STEP_ENLIST, // it is to expect `count` more in each phase
    STEP_ARRIVE, // expects `bytes` more, and arrives `count` times; gives the phase
    STEP_TEST,   // gives whether the phase of parity `index` has ended
    STEP_START,  // of work in `queue`, or that brings `bytes` to `mbarrier`; its accesses follow
    STEP_COMMIT, // of `queue`
    STEP_AWAIT,  // of all but `count` groups of `queue`; with no count, of the oldest
    STEP_ARRIVE_AFTER, // `count` times at `mbarrier`, once the thread's work in `queue` has ended
    STEP_DEPENDENCY_WAIT,
    STEP_RETRY, // goes back to step `target`, once a variable, a phase or a cell has changed
    STEP_CUT,   // the rest was not walked
    STEP_LOST,  // code that may synchronise in a way that has no model
} StepKind;

// It arrives, waits, or starts work that others wait for.
static inline bool step_kind_is_rendezvous(StepKind kind) {
    return kind >= STEP_BARRIER && kind <= STEP_START;
}

static inline bool step_kind_is_on_mbarrier(StepKind kind) {
    return kind >= STEP_INIT && kind <= STEP_TEST;
}

static inline bool step_kind_is_access(StepKind kind) {
    return kind <= STEP_ATOMIC;
}

static inline bool step_kind_ends_trace(StepKind kind) {
    return kind >= STEP_CUT;
}

// What a meeting makes of its threads' values. COMBINE_LANE gives that of lane `index`.
typedef enum {
    COMBINE_NOTHING,
    COMBINE_LANE,
    COMBINE_ANY,
    COMBINE_ALL,
    COMBINE_BALLOT,
    COMBINE_COUNT,
} Combination;

// With no object, `offset` is an address in the shared memory of the cluster. As on the GPU, the
// rank of a block stands above the address within it.
typedef struct {
    Object *object;
    Term *offset; // NULL for no place
} Place;

enum { SHARED_WINDOW = 1 << 24, DESCRIPTOR_REACH = 1 << 18, NAMED_BARRIERS = 16 };

typedef struct Step {
    StepKind kind;
    Term *guard;
    Place place, mbarrier;
    Term *bytes, *count, *index, *mask, *value, *expected;
    Term *result;
    AsyncQueue queue;
    Domain domain;
    MemoryOrder memory_order;
    AtomicOperation operation;
    Combination combination;
    int target;
    const struct Step *multiply;
    struct Step *assigns, *carried_by; // a loop's variable is set at its head, and again at its end
    bool is_rolled;                    // in a loop that is not unrolled
    bool is_async;                     // an access of the work that was last started
    bool is_generic;                   // START: the work is not in the async proxy
    bool is_volatile;                  // READ
    bool is_signed;                    // of the result
    bool orders_no_store;              // a meeting that only exchanges values
    bool awaits_reads;                 // AWAIT: the groups need only have read their sources
    bool is_polled;                    // a retry depends on its result
    bool is_used;                      // some guard, address or count does
    bool is_elected;                   // only a thread that has drawn a certain ticket takes it
    int number;                        // its place in the trace
    int iteration;                     // of the innermost loop that waits, from 1; 0 outside any
    const char *name;                  // of the memory or the operation; may be NULL
    Span span;
    const CallSite *calls;
} Step;

static inline bool step_is_counted(const Step *step) {
    return step->kind >= STEP_BARRIER;
}

// Whether the step is there to see what another thread has written, whenever that comes.
static inline bool step_listens(const Step *step) {
    return step->is_used &&
           (step->is_polled || step->is_volatile || step->operation == ATOMIC_LOAD);
}

// A result is a symbol that owns its Step.
enum { TRAITS_OF_RESULT = TRAIT_TICKET | TRAIT_DATA | TRAIT_THREAD };

static inline Step *step_of_result(const Term *term) {
    return term->symbol && term->symbol->traits == TRAITS_OF_RESULT ? term->symbol->owner : NULL;
}

typedef struct {
    Object *object;
    int64_t start, end;
} SharedRange;

// What the traces of one schedule have in common.
typedef struct {
    Arena *arena;
    GArray *shared;        // of SharedRange: where each shared variable was put
    GHashTable *written;   // of Object: those that the kernel may change
    GHashTable *loops;     // IrStmt, to what is known of the loop
    GPtrArray *unknowns;   // of Term: those that were given a number
    GPtrArray *numbers;    // of Term, for each of them
    Substitution *chosen;  // the same, for use; NULL if there are none
    GHashTable *from_host; // of Term: guesses among the arguments, which may be chosen like inputs
    Term *host_conditions;
    int64_t work_limit; // for trace_work
} TraceSetting;

// Terms are kept to the end of the file, so a schedule may build only so many.
static inline int64_t trace_work(const Terms *terms) {
    enum { REWRITES_FOR_TERM = 8 };
    return terms->next_id + terms->rewrites / REWRITES_FOR_TERM;
}

static inline bool trace_is_spent(const Terms *terms, const TraceSetting *setting) {
    return trace_work(terms) > setting->work_limit;
}

typedef struct Trace {
    TraceSetting *setting;
    GPtrArray *steps; // of Step
    int64_t block_index[3];
    int rank;             // in its cluster
    int synchronisations; // so far, with those of loops under study
    int synchronising_loops;
    bool has_skipped_accesses;
    Object *pipeline;        // what each thread knows of a block's cuda::pipeline; may be NULL
    GPtrArray *accumulators; // of the wgmmas that are running; may be NULL
} Trace;
