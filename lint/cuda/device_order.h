// What each device function and PTX instruction does to the order of a kernel's accesses.
#pragma once

#include <stdbool.h>

// The levels at which barriers are counted. What depends on a cluster is left to a schedule.
typedef enum { SCOPE_WARP, SCOPE_BLOCK, SCOPE_GRID, SCOPE_COUNT } Scope;

// The scope of a fence or an atomic. Within one launch, the system's is the grid's.
typedef enum { DOMAIN_THREAD, DOMAIN_BLOCK, DOMAIN_CLUSTER, DOMAIN_GRID } Domain;

// The kinds of asynchronous work that a thread commits in groups.
typedef enum {
    QUEUE_NONE,
    QUEUE_COPY, // cp.async
    QUEUE_BULK,
    QUEUE_WGMMA,
    QUEUE_TCGEN05,
    QUEUE_COUNT,
} AsyncQueue;

typedef enum {
    ATOMIC_OTHER,
    ATOMIC_LOAD,
    ATOMIC_STORE,
    ATOMIC_EXCHANGE,
    ATOMIC_COMPARE,
    ATOMIC_TAKE, // one from a semaphore, if it has any
    ATOMIC_ADD,
    ATOMIC_SUBTRACT,
    ATOMIC_INCREMENT, // these two wrap at their operand
    ATOMIC_DECREMENT,
    ATOMIC_MIN,
    ATOMIC_MAX,
    ATOMIC_AND,
    ATOMIC_OR,
    ATOMIC_XOR,
} AtomicOperation;

static inline bool atomic_is_counting(AtomicOperation operation) {
    return operation >= ATOMIC_ADD && operation <= ATOMIC_DECREMENT;
}

static inline bool atomic_is_swapping(AtomicOperation operation) {
    return operation >= ATOMIC_EXCHANGE && operation <= ATOMIC_TAKE;
}

// The values of std::memory_order and of __NV_ATOMIC_*, then the order of atomicAdd and its kin.
typedef enum {
    MEMORY_RELAXED,
    MEMORY_CONSUME,
    MEMORY_ACQUIRE,
    MEMORY_RELEASE,
    MEMORY_ACQUIRE_RELEASE,
    MEMORY_SEQUENTIAL,
    MEMORY_UNSTATED,
} MemoryOrder;

static inline bool order_is_releasing(MemoryOrder order) {
    return order >= MEMORY_RELEASE && order <= MEMORY_SEQUENTIAL;
}

typedef enum {
    SYNC_NOTHING,
    SYNC_BARRIER,
    SYNC_POSSIBLE_BARRIER, // among threads that are not followed
    SYNC_SPLIT_BARRIER,    // an arrival or a wait whose other half is not matched with it
    SYNC_FENCE,            // `index` is the argument that gives the memory order, plus 1
    SYNC_CLOCK,

    // Collectives of a warp.
    SYNC_WARP_BARRIER,
    SYNC_BALLOT,
    SYNC_REDUCE,    // gives all lanes one value
    SYNC_BROADCAST, // gives each lane the value of a lane that it names
    SYNC_BUTTERFLY,
    SYNC_SHIFT_UP,
    SYNC_SHIFT_DOWN,
    SYNC_MATCH,
    SYNC_ACTIVE_MASK,

    // Atomics. `index` is the argument that gives the memory order; 0 if there is none.
    SYNC_ATOMIC_LOAD,
    SYNC_ATOMIC_WAIT,
    SYNC_ATOMIC_STORE,
    SYNC_ATOMIC_EXCHANGE,
    SYNC_ATOMIC_COMPARE,
    SYNC_ATOMIC_ADD,
    SYNC_ATOMIC_STEP, // adds or takes one
    SYNC_ATOMIC_UPDATE,
    SYNC_ATOMIC_ACQUIRE, // of a semaphore
    SYNC_ATOMIC_RELEASE,
    SYNC_ATOMIC_BIND, // makes a reference

    // Asynchronous copies.
    SYNC_COPY,
    SYNC_COPY_SIZE, // makes a cuda::aligned_size_t
    SYNC_COMMIT,
    SYNC_WAIT_PRIOR, // for all groups but the latest few
    SYNC_WAIT_NEXT,  // for the oldest group
    SYNC_WAIT_ALL,
    SYNC_STAGE, // takes or gives back a pipeline's stage

    // In PTX alone, for a schedule to decide. `index` is a AsyncQueue.
    SYNC_MBARRIER_INIT,
    SYNC_MBARRIER_ARRIVE,
    SYNC_MBARRIER_TEST,
    SYNC_ARRIVE_AFTER,
    SYNC_BULK_COPY,
    SYNC_ASYNC_STORE,
    SYNC_ASYNC_MULTIPLY,
    SYNC_COMMIT_GROUP,
    SYNC_WAIT_GROUP,
    SYNC_CLUSTER_BARRIER,
    SYNC_MAP_TO_BLOCK,

    // In PTX alone.
    SYNC_ELECT,
    SYNC_DEPENDENCY_WAIT,
    SYNC_LOAD,
    SYNC_STORE,
    SYNC_LOAD_MATRIX,
    SYNC_STORE_MATRIX,
    SYNC_HINT, // changes nothing that a program can see
    SYNC_EXIT,
    SYNC_TRAP,
    SYNC_BRANCH,
    SYNC_COMPUTE,
    SYNC_COMPARE,
} SyncEffect;

static inline bool sync_is_collective(SyncEffect effect) {
    return effect >= SYNC_WARP_BARRIER && effect <= SYNC_ACTIVE_MASK;
}

static inline bool sync_is_atomic(SyncEffect effect) {
    return effect >= SYNC_ATOMIC_LOAD && effect <= SYNC_ATOMIC_BIND;
}

static inline bool sync_is_ptx_atomic(SyncEffect effect) {
    return effect >= SYNC_ATOMIC_LOAD && effect <= SYNC_ATOMIC_UPDATE;
}

static inline bool sync_is_ptx_pipeline(SyncEffect effect) {
    return effect >= SYNC_MBARRIER_INIT && effect <= SYNC_MAP_TO_BLOCK;
}

static inline bool sync_is_arithmetic(SyncEffect effect) {
    return effect >= SYNC_COMPUTE;
}

static inline bool sync_is_jump_or_arithmetic(SyncEffect effect) {
    return effect >= SYNC_TRAP;
}

static inline bool sync_is_pipeline_or_ptx(SyncEffect effect) {
    return effect >= SYNC_COPY;
}

typedef struct {
    const char *name; // a pattern, with * for any text
    SyncEffect effect;
    Scope scope; // unless the name, a type or an argument gives another
    int index;
} SyncModel;

// What a call or an instruction with an atomic effect does to its cell.
AtomicOperation atomic_operation(SyncEffect effect, const char *name);
// Each returns NULL if there is no entry. `opcode` has its modifiers: "ld.global.v2.f32".
const SyncModel *sync_of_call(const char *name);
const SyncModel *sync_of_instruction(const char *opcode);
