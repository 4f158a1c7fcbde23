// What each function of the CUDA runtime, of libc and of the common libraries does.
#pragma once

#include <stdbool.h>

typedef enum {
    SPACE_UNKNOWN,
    SPACE_HOST, // pageable
    SPACE_PINNED,
    SPACE_MANAGED,
    SPACE_DEVICE,
    SPACE_CONSTANT,
    SPACE_SHARED,
    SPACE_THREAD, // a device thread's own variables
} Space;

// A block's or a thread's own memory.
static inline bool space_is_on_chip(Space space) {
    return space >= SPACE_SHARED;
}

// The values of cudaMemcpyKind.
typedef enum {
    DIRECTION_HOST_TO_HOST,
    DIRECTION_HOST_TO_DEVICE,
    DIRECTION_DEVICE_TO_HOST,
    DIRECTION_DEVICE_TO_DEVICE,
    DIRECTION_DEFAULT,
} Direction;

typedef enum {
    // On both sides.
    CALL_HARMLESS, // changes nothing that matters; its result is unknown
    CALL_EXIT,
    CALL_FAIL_ASSERTION, // exits, but only in a debug build
    CALL_WRAP,           // keeps a callable
    CALL_WRAPPED,        // calls the one that was kept
    CALL_INVOKE,
    CALL_INVOKE_ONE, // in one thread of a group
    CALL_IDENTITY,
    CALL_GCD,
    CALL_DIV, // gives the quotient and the remainder
    CALL_LCM,
    CALL_MIN,
    CALL_MAX,
    CALL_ABS,
    CALL_MULTIPLY,
    CALL_CEILING_DIVIDE,
    CALL_CEIL,
    CALL_FLOOR,
    CALL_ROUND,
    CALL_SQRT,
    CALL_LOG2,
    CALL_POW,
    CALL_MAKE_STRUCT, // the arguments are the fields
    CALL_SWAP,
    CALL_ASSIGN, // to a number that is a class
    CALL_MEMCPY,
    CALL_MEMSET,
    CALL_MALLOC, // the size is the product of the arguments from `index` on; unknown for -1
    CALL_FREE,

    // On the host.
    CALL_INPUT,       // returns a number that the user chose
    CALL_INPUT_OUT,   // stores such numbers through its pointers
    CALL_HOST_ACCESS, // reads through its pointers, but writes through argument `index` - 1
    CALL_MALLOC_OUT,
    CALL_MALLOC_IN_STREAM,
    CALL_POOL, // gives a pool of `space`, or with none of what its properties say
    CALL_MALLOC_PITCH,
    CALL_MALLOC_3D,
    CALL_UNFOLLOWED, // returns what the compiler knows, but the analysis does not
    CALL_BEGIN_CAPTURE,
    CALL_END_CAPTURE,
    CALL_GRAPH_CREATE,
    CALL_GRAPH_KERNEL, // its last argument describes a launch
    CALL_GRAPH_SET_KERNEL,
    CALL_GRAPH_COPY, // its last `index` arguments describe a copy
    CALL_GRAPH_LAUNCH,
    CALL_REGISTER, // `index` is 1 if it pins the memory
    CALL_UNREGISTER,
    CALL_POINTER_ATTRIBUTES,
    CALL_ALIAS, // stores its second argument through its first
    CALL_SYMBOL_ADDRESS,
    CALL_COPY, // for copies and fills, `index` is the stream's argument, or 0
    CALL_COPY_2D,
    CALL_COPY_3D,
    CALL_COPY_PEER,
    CALL_COPY_TO_SYMBOL,
    CALL_COPY_FROM_SYMBOL,
    CALL_FILL,
    CALL_FILL_2D,
    CALL_CREATE_STREAM,
    CALL_CREATE_EVENT,
    CALL_RESET,
    CALL_SET_DEVICE,
    CALL_GET_DEVICE,
    CALL_COUNT_DEVICES,
    CALL_MEASURE_MEMORY, // (free bytes, all bytes)
    CALL_SYNC_DEVICE,
    CALL_SYNC_STREAM,
    CALL_SYNC_EVENT,
    CALL_QUERY_STREAM,
    CALL_QUERY_EVENT,
    CALL_ELAPSED_TIME,
    CALL_CALL_BACK,
    CALL_RECORD_EVENT,
    CALL_WAIT_EVENT,
    CALL_LAST_ERROR,

    CALL_LAUNCH, // with an array of argument addresses
    CALL_LAUNCH_CONFIGURED,
    CALL_LAUNCH_BY_DRIVER, // with six extents; with an `index` of 1, they are in a struct
    CALL_SET_ATTRIBUTE,    // of a kernel

    // On the device.
    CALL_RANDOM,  // `index` is 1 if it only writes the generator's state
    CALL_OUTPUTS, // stores a result through each pointer
    CALL_LOAD,
    CALL_TEXEL,   // a fetch from a texture
    CALL_SURFACE, // `index` counts the coordinates
    CALL_STORE,
} CallEffect;

static inline bool effect_is_real_function(CallEffect effect) {
    return effect >= CALL_CEIL && effect <= CALL_POW;
}

static inline bool effect_is_transfer(CallEffect effect) {
    return effect >= CALL_COPY && effect <= CALL_FILL_2D;
}

typedef struct {
    const char *name; // a trailing * matches any ending
    CallEffect effect;
    Space space;
    int index;
} CallModel;

// NULL for a function that has no entry.
const CallModel *call_model(const char *name);

bool call_effect_launches(CallEffect effect);
// Whether callables that the library was given earlier have run when the call returns.
bool call_awaits_threads(const char *name);

// Whether a double-precision math function has a single-precision twin named with an `f`.
bool has_float_twin(const char *name);

const char *space_name(Space space);
