// The state of a schedule: threads, barriers, atomic cells, asynchronous work and past accesses.
#pragma once

#include "lint/analysis/memory/trace.h"
#include "lint/analysis/schedule/schedule.h"
#include "lint/analysis/schedule/vector_clocks.h"
#include "lint/cuda/arch.h"

#define NO_VALUE (INT64_MIN + 1)

// The named barriers, then those of wide tiles, then those of warpgroups.
enum { WARPGROUP_BARRIERS = NAMED_BARRIERS + 16, BLOCK_BARRIERS = WARPGROUP_BARRIERS + 8 };
enum { MOST_MBARRIERS = 192 };

typedef enum {
    THREAD_READY,
    THREAD_IN_WARP,    // waits for other lanes, at a meeting or on its way to a barrier
    THREAD_AT_BARRIER, // its warp has arrived
    THREAD_AT_GROUP,
    THREAD_POLLING,  // until something changes
    THREAD_DEFERRED, // is about to look at a cell that nothing has set, and lets the others go
                     // first
    THREAD_STOPPED,  // the trace does not say what it does next
    THREAD_DONE,
} ThreadStatus;

typedef struct Block Block;
typedef struct Mbarrier Mbarrier;

typedef struct {
    Block *block; // NULL for global memory
    Object *object;
    int64_t offset; // in the object
    uint64_t key;   // tells all bytes apart; 0 if the place is not known
} Location;

// An entry of the clocks, and the tick from which it covers something. A tick of 0 is never
// reached.
typedef struct {
    int entry;
    Tick tick;
} Moment;

// An asynchronous operation.
typedef struct Work {
    const Step *step;
    struct Thread *thread;
    ThreadClock clock; // at its start
    Mbarrier *mbarrier;
    int64_t amount; // bytes, or arrivals; NO_VALUE for a box whose size is not known
    int group;      // how many commits came before it
    Moment awaited, has_read, signalled;
    struct Work *earlier; // in its thread's queue
} Work;

typedef struct {
    Work *latest;
    int committed, awaited;
} WorkQueue;

typedef struct {
    int arrived, needed; // in threads; `needed` is 0 for all that have not left
    int waiting;         // warps
    uint32_t warps, earlier_warps;
    Gathering gathering;
} NamedBarrier;

typedef struct Thread {
    Block *block;
    int rank, next; // the second is the index of its next step
    ThreadStatus status;
    ThreadClock clock;
    Tick now; // of the accesses that it makes at present
    WorkQueue queues[QUEUE_COUNT];
    Work *started;         // what its asynchronous accesses belong to
    int group_arrivals[2]; // at the barriers of its cluster and of the grid
    int group_waits[2];
    // The wait that it is in.
    const NamedBarrier *barrier;
    int retry;
    int64_t changes_seen;
    const Step *poll; // the latest that it made
    Location polled;
    Mbarrier *tested;
    bool polls_many;
    bool has_advanced;           // a variable of the loop has changed since its head
    int laps;                    // of loops that are not unrolled
    const Tick *acquired_before; // that plane, before a look that had no order of its own
    const Step *observation, *signal, *narrow_fence, *claim; // the latest of each, for messages
} Thread;

typedef struct {
    int missing, phase;
    Gathering gathering;
    Clock ended;
} GroupBarrier;

struct Block {
    const Trace *trace;
    const Step *const *steps;
    int step_count;
    int *guard_ends;   // for each step, the next with another guard
    int64_t **results; // for each step, NULL or a value for each thread
    Thread *threads;
    Block *cluster; // its first block
    int live_warps;
    bool has_lost_arrivals;
    bool has_observed; // some thread has watched a cell
    NamedBarrier barriers[BLOCK_BARRIERS];
    GroupBarrier cluster_barrier;
    Gathering departed;
};

struct Mbarrier {
    Location location;
    const Step *init;
    const Thread *initialiser;
    Tick init_tick;
    int entry; // in the clocks, where it counts the phases that have ended
    Tick ended_phases;
    int64_t phase, count, pending;
    int64_t expected_bytes, landed_bytes;
    int copies, landed_boxes; // on their way; and landed, of a size that is not known
    Gathering gathering;
    Clock ended;
};

// The order in which threads get their turn, and asynchronous work lands.
typedef enum {
    POLICY_IN_TURNS,    // the oldest work lands, once no thread can move
    POLICY_LAST_FIRST,  // the last warp that can moves, and work lands at once
    POLICY_FIRST_FIRST, // the first warp that can moves, and the newest work lands first
    POLICY_SHUFFLED,    // any warp moves, as far as its next signal, and work lands at any time
} Policy;

typedef struct {
    Analysis *analysis;
    const KernelRun *run; // for the shape of a block, and the launch
    const TraceSetting *setting;
    Schedule *schedule;
    Arena *arena;
    Policy policy;
    uint64_t dice; // for a shuffled schedule, which is the same in every run
    int favourite; // the warp that it tries first
    Block *blocks;
    Thread *threads;
    int block_count, block_size, cluster_size, thread_count;
    Clocks *clocks;
    Clock predecessor_ended;
    GroupBarrier grid_barrier;
    GHashTable *mbarriers, *cells, *granules; // by key
    GHashTable *places;                       // of Step, to whether all its addresses were known
    GHashTable *early_steps;
    GHashTable *deferred_keys; // of the cells that deferred threads are about to look at
    GHashTable
        *written_anywhere; // of Object, with NULL for any: by a store whose place is not known
    GPtrArray *scattered;  // of Step: writes to places that depend on the data
    const Step *last_race[2][2];
    GPtrArray *in_flight; // of Work, by age
    GPtrArray *remote;    // see block_lifetimes.c
    struct ShadowEntry *spare_entries;
    const Thread *evaluating;
    int64_t changes; // of phases and cells
    int64_t work;
    bool tracks_values;
    bool is_in_lockstep;
    bool depends_on_order; // another schedule might match arrivals and waits differently
    bool has_raced;
    bool has_own_counts;     // some barrier is set up for another number than the block has threads
    bool has_presumed_value; // for a cell in global memory
    bool runs_whole_grid;
    bool has_unsized_boxes;
    bool has_unknown_signal; // so a value in memory may be unknown for another reason than the data
    bool is_lost;
    bool is_dependent; // on the kernel before it
    bool fits_block;   // no thread was left waiting
} Machine;

// The entry that says whether the preceding kernel has ended. Those of mbarriers follow it.
static inline int predecessor_entry(const Machine *machine) {
    return machine->thread_count;
}

static inline const Step *next_step(const Thread *thread) {
    return thread->block->steps[thread->next];
}

static inline bool thread_knows(const Thread *thread, Moment moment) {
    return moment.tick && clock_covers(&thread->clock, PLANE_ORDER, moment.entry, moment.tick);
}

// step_values.c
// NO_VALUE if it depends on what is not known, or if `term` is NULL.
int64_t value_in(Machine *machine, const Thread *thread, Term *term);
void set_result(Machine *machine, const Thread *thread, const Step *step, int64_t value);
Location locate(Machine *machine, const Thread *thread, Place place, int64_t bytes);
Location locate_shared(const Machine *machine, const Thread *thread, int64_t address,
                       int64_t bytes);
ThreadId thread_id(const Machine *machine, const Thread *thread);
// A copy that outlives the traces.
const CallSite *lasting_calls(const Machine *machine, const CallSite *calls);

// thread_turns.c
void machine_start(Machine *machine, const GPtrArray *traces);
// Returns false if it ran out of work first.
bool machine_run(Machine *machine, int64_t most_work);
void thread_fence(Machine *machine, Thread *thread, Domain domain);
// Adds all that the thread has done, and knows of, to the gathering.
void thread_signal(Machine *machine, Thread *thread, Gathering *gathering, bool is_order_only);
void thread_acquire(Machine *machine, Thread *thread);
// The schedule cannot follow the thread any further.
void thread_lose(Machine *machine, Thread *thread);
// Wakes those that poll `mbarrier`, or with NULL memory.
void machine_changed(Machine *machine, const Mbarrier *mbarrier);

// meetings.c
// Lets the lanes go on that have met. Returns whether there were any.
bool settle_warp(Machine *machine, Thread *first_lane);
void arrive_in_group(Machine *machine, Thread *thread, const Step *step);
// Each of these that returns a bool returns false if the thread has to wait, or was lost.
bool wait_in_group(Machine *machine, Thread *thread, const Step *step);
void thread_exit(Machine *machine, Thread *thread);

// mbarriers.c
bool run_mbarrier_step(Machine *machine, Thread *thread, const Step *step);
// NULL if the thread has to wait, or was lost.
Mbarrier *mbarrier_of(Machine *machine, Thread *thread, const Step *step);
void mbarrier_end_phase_if_due(Machine *machine, Mbarrier *mbarrier);

// async_work.c
bool run_queue_step(Machine *machine, Thread *thread, const Step *step);
// Returns false if nothing was on its way.
bool land_work(Machine *machine);

// memory_cells.c. `is_sure` is false for a step that only some data leads to.
bool run_memory_step(Machine *machine, Thread *thread, const Step *step, bool is_sure);
// Gives the cell that a deferred thread is about to look at the value that it presumably starts
// with.
void presume_initial_value(Machine *machine, Thread *thread);

// shadow_memory.c
typedef struct {
    const Step *step;
    Thread *thread;
    Location location;
    int64_t bytes;
    int64_t value; // that a write stores, or NO_VALUE
    bool is_sure;
    bool is_of_flag; // some thread watches the cell
} Touch;

void check_access(Machine *machine, const Touch *touch);
bool was_written(const Machine *machine, Location location);

// block_lifetimes.c. The step may use the shared memory of another block, which must be running.
void check_remote_use(Machine *machine, Thread *thread, const Step *step, Location location);
// Once all threads are done: what still used a block's memory when the block left.
void check_exits(Machine *machine);

// schedule_races.c
typedef struct {
    const Step *step;
    const Thread *thread;
    const Work *work; // NULL unless it is asynchronous
} Party;

// `cause` may be NULL.
void add_race(Machine *machine, Party earlier, Party later, Location location, Lack lack,
              const Step *cause, bool is_certain);
void add_early_access(Machine *machine, const Thread *thread, const Step *step, Location location);

// deadlocks.c. Once nothing can move.
void find_deadlock(Machine *machine);
