// What host code does that matters to the GPU.
#pragma once

#include "lint/analysis/memory/launch.h"

// A copy or a fill. With `rows`, it is two-dimensional and `bytes` is a row's width.
typedef struct {
    Pointer to, from;
    Term *bytes, *rows, *to_pitch, *from_pitch;
    Direction direction;
    bool is_fill;
    bool is_bare_sizeof;  // `bytes` is a sizeof and no more
    bool is_value_scaled; // a fill is given a size as its value

    bool was_scaled; // `bytes` was computed from the size of a type
    int64_t element_size;
} Transfer;

// Some bytes that queued work or a library call reads or writes.
typedef struct {
    Pointer pointer;
    Term *bytes; // NULL when unknown
    bool reads, writes;
} Region;

// The handles of the two default streams. Zero means the one that the compiler's flags choose.
enum { LEGACY_STREAM = 1, PER_THREAD_STREAM = 2 };

// A stream or an event: the owner of the symbol that its handle is.
typedef struct {
    bool is_event, is_nonblocking;
    bool is_frameworks; // a framework's current stream
    Term *device;
    Span span; // where it is made
} Handle;

// NULL for a default stream, and for a handle that was made out of sight.
static inline const Handle *handle_of(const Term *term) {
    return term->kind == TERM_SYMBOL && term->traits == TRAIT_OPAQUE ? term->symbol->owner : NULL;
}

typedef enum {
    EVENT_READ, // by host code
    EVENT_WRITE,
    EVENT_RELEASE,
    EVENT_REGISTER, // makes host memory reachable from the device
    EVENT_UNREGISTER,
    EVENT_RESET, // releases the first `size` allocations

    EVENT_ESCAPE, // may have been written
    EVENT_TRANSFER,
    EVENT_LAUNCH,
    // A library's work on the device, in `stream`, on `regions`. Without `is_async`, the call waits
    // for the stream.
    EVENT_WORK,
    EVENT_SYNC, // of `stream`, or of `marker`, or with neither of everything
    EVENT_RECORD,
    EVENT_WAIT,
    EVENT_ERROR_CHECK,
    EVENT_CREATE,      // of the stream or event `marker`
    EVENT_SET_DEVICE,  // to `chosen_device`
    EVENT_ALLOW_PEERS, // from here on, one device may reach another's memory
} EventKind;

// One step of host code that matters to the GPU.
typedef struct {
    EventKind kind;
    Pointer pointer;
    int64_t size;
    Term *path;
    Term *stream, *marker;
    Term *offered_stream; // for work: its function's parameter, else the framework's; may be NULL
    Term *device;         // the current one
    Term *chosen_device;
    bool is_async, is_volatile;
    bool is_captured; // into a graph, which runs it at some later time
    Space family;     // RELEASE: the kind of memory that the call is for
    const char *call; // the library function, if any
    const Transfer *transfer;
    Launch *launch;
    const Region *regions;
    int region_count;
    Span span;
    const CallSite *calls;
} Event;

static inline bool event_is_work(const Event *event) {
    return event->kind == EVENT_TRANSFER || event->kind == EVENT_LAUNCH ||
           event->kind == EVENT_WORK;
}

// An integer division, or a product that wrapped, on the host.
typedef struct {
    Term *left, *right, *result;
    Span span;
    bool is_of_sum; // as in (n + 63) / 64
} Calculation;

typedef struct {
    const IrFunction *root;
    GPtrArray *events;      // of Event, in order
    GPtrArray *divisions;   // of Calculation
    GPtrArray *remainders;  // of Calculation
    GPtrArray *overflows;   // of Calculation
    GPtrArray *allocations; // of Object
    GHashTable *moves;      // a pointer that was stepped, to the Span where it was
    const char *framework;  // "PyTorch", if the code runs under one
} HostWalk;
