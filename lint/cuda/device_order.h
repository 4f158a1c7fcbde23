// What each device function and PTX instruction does to the order of a kernel's accesses.
#pragma once

#include <stdbool.h>

// The threads that something reaches. A cluster counts as the grid where that orders more, and the
// system adds nothing within one launch.
typedef enum { SCOPE_WARP, SCOPE_BLOCK, SCOPE_GRID, SCOPE_COUNT } Scope;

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

typedef enum {
    SYNC_NOTHING,
    SYNC_BARRIER,
    SYNC_POSSIBLE_BARRIER, // among threads that are not followed
    SYNC_SPLIT_BARRIER,    // an arrival or a wait whose other half is not matched with it
    SYNC_FENCE,            // `index` is the argument that gives the memory order, plus 1
    SYNC_DEPENDENCY_WAIT,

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

    // In PTX alone.
    SYNC_LOAD,
    SYNC_STORE,
    SYNC_LOAD_MATRIX,
    SYNC_STORE_MATRIX,
    SYNC_PREFETCH,
    SYNC_EXIT,
    SYNC_TRAP,
    SYNC_BRANCH,
    SYNC_COMPUTE,
    SYNC_COMPARE,
} SyncEffect;

typedef struct {
    const char *name; // a pattern, with * for any text
    SyncEffect effect;
    Scope scope; // unless the name, a type or an argument gives another
    int index;
} SyncModel;

// Each returns NULL if there is no entry. `opcode` has its modifiers: "ld.global.v2.f32".
const SyncModel *sync_of_call(const char *name);
const SyncModel *sync_of_instruction(const char *opcode);
