// What host code does that matters to the GPU.
#pragma once

#include "lint/analysis/memory/launch.h"

// A copy or a fill. With `rows`, it is two-dimensional and `bytes` is a row's width.
typedef struct {
    Pointer to, from;
    Term *bytes, *rows, *to_pitch, *from_pitch;
    Term *to_last_row, *from_last_row; // with `rows`: how far the last starts from the first
    Term *to_address, *from_address;   // the pointers, whatever they point to
    Term *value;                       // of a fill
    Direction direction;
    bool is_fill, is_between_devices;
    bool may_use_array;   // one side of a three-dimensional copy may be a CUDA array
    bool is_value_real;   // a fill is given a floating-point value
    bool is_bare_sizeof;  // `bytes` is a sizeof and no more
    bool is_value_scaled; // a fill is given a size as its value

    bool was_scaled; // `bytes` was computed from the size of a type
    int64_t element_size;
    int64_t foreign_unit; // the sizeof that `bytes` is made from, if it is of neither side's type
} Transfer;

// Whether the call itself says that a side is device memory.
static inline bool transfer_says_device(const Transfer *transfer, bool is_destination) {
    return transfer->is_fill || transfer->is_between_devices ||
           (transfer->direction & (is_destination ? 1 : 2));
}

// Some bytes that queued work or a library call reads or writes.
typedef struct {
    Pointer pointer;
    Term *bytes; // NULL when unknown
    bool reads, writes;
} Region;

// The handles of the two default streams. Zero means the one that the compiler's flags choose.
enum { LEGACY_STREAM = 1, PER_THREAD_STREAM = 2 };

typedef struct Graph Graph;

// A stream, an event, a graph or a pool: the owner of the symbol that its handle is.
typedef struct {
    bool is_event, is_nonblocking;
    bool is_frameworks; // a framework's current stream
    Term *device;
    Graph *graph;
    Space space; // of a pool's memory
    Span span;   // where it is made
} Handle;

// NULL for a default stream, and for a handle that was made out of sight.
static inline const Handle *handle_of(const Term *term) {
    return term->kind == TERM_SYMBOL && term->traits == TRAIT_OPAQUE ? term->symbol->owner : NULL;
}

typedef enum {
    EVENT_READ, // by host code
    EVENT_WRITE,
    EVENT_RELEASE,
    EVENT_ALLOCATE, // in `stream`
    EVENT_REGISTER, // makes host memory reachable from the device; with `call`, pins it
    EVENT_UNREGISTER,
    EVENT_RESET, // releases the first `size` allocations

    EVENT_ESCAPE, // may have been written
    EVENT_EXPOSE, // may have been read
    EVENT_TRANSFER,
    EVENT_LAUNCH,
    // A library's work on the device, in `stream`, on `regions`. Without `is_async`, the call waits
    // for the stream.
    EVENT_WORK,
    EVENT_SYNC, // of `stream`, or of `marker`, or with neither of everything
    EVENT_RECORD,
    EVENT_WAIT, // of `stream` for `marker`; with none, some other action in the stream
    EVENT_BEGIN_CAPTURE,
    EVENT_ERROR_CHECK,
    EVENT_CHECK,       // a call that only has preconditions, in `library`
    EVENT_READ_TIME,   // of the event `marker`, which must have happened
    EVENT_CREATE,      // of the stream or event `marker`
    EVENT_SET_DEVICE,  // to `chosen_device`
    EVENT_ALLOW_PEERS, // from here on, one device may reach another's memory
} EventKind;

static inline bool event_kind_is_in_stream(EventKind kind) {
    return kind >= EVENT_TRANSFER && kind <= EVENT_WAIT;
}

static inline bool event_kind_is_access(EventKind kind) {
    return kind <= EVENT_WRITE;
}

static inline bool event_kind_is_access_or_release(EventKind kind) {
    return kind <= EVENT_RELEASE;
}

// Where the stream that work was meant for comes from.
typedef enum {
    OFFER_OWN,     // a parameter of the work's own function, or the framework's current stream
    OFFER_CALLERS, // a parameter of a function further out
    OFFER_MEMBER,  // the one stream in a struct that a function is given
} Offer;

// One step of host code that matters to the GPU.
typedef struct Event {
    EventKind kind;
    Pointer pointer;
    int64_t size;
    Term *bytes; // in place of `size`, where a call goes through a range
    Term *path;
    Term *pointing; // the part of `path` under which its pointers are not null; may be NULL
    Term *stream, *marker;
    Term *offered_stream; // for work: the stream at hand; may be NULL
    Offer offer;
    Term *device; // the current one
    Term *chosen_device;
    bool is_async, is_volatile;
    bool is_of_one_device;     // SYNC: of the current device's work only
    bool takes_device_memory;  // READ, WRITE: by a library that can reach it
    bool follows_skipped_code; // of the project's own, which may have set any pointer
    bool is_graph_launch;
    bool is_deferred; // RELEASE: an owner takes the pointer now, and releases it later
    bool is_captured; // into a graph, which runs it at some later time
    const struct Event *replayed_by; // the graph's launch, for this copy of what was captured
    Verdict presumption;             // SYNC: what it rests on, if the wait is a guess
    Space family;                    // RELEASE: the kind of memory that the call is for
    const char *call;                // the library function, if any
    const Transfer *transfer;
    Launch *launch;
    const Region *regions;
    int region_count;
    const struct LibraryCall *library; // WORK: what else the call needs; may be NULL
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
    bool is_unsigned; // in a kernel
    bool is_of_sum;   // as in (n + 63) / 64
} Calculation;

typedef struct {
    const IrFunction *root;
    GPtrArray *events;           // of Event, in order
    GPtrArray *divisions;        // of Calculation
    GPtrArray *remainders;       // of Calculation
    GPtrArray *overflows;        // of Calculation
    GPtrArray *self_comparisons; // of Term: sizes that were tested for equality with themselves
    GPtrArray *allocations;      // of Object
    GPtrArray *unset_uses;       // of UnsetUse
    GHashTable *exposed_locals;  // of Object: code that was not followed has their address
    GHashTable *counts;          // of Term: numbers that were multiplied by the size of a wide type
    GHashTable *moves;           // a pointer that was stepped, to the Span where it was
    const char *framework;       // "PyTorch", if the code runs under one
    GHashTable *watched;         // of Object: plain memory whose accesses are events; may be NULL
    Term *device_count;          // what the runtime answers; NULL until it is asked
    bool has_stream_waits;       // so a loop may take turns between two buffers
    bool has_skipped_code;
    unsigned graph_edits; // calls so far that may have changed any graph
} HostWalk;

static inline HostWalk host_walk_new(Arena *arena, const IrFunction *root) {
    return (HostWalk){.root = root,
                      .events = arena_list(arena),
                      .divisions = arena_list(arena),
                      .remainders = arena_list(arena),
                      .overflows = arena_list(arena),
                      .self_comparisons = arena_list(arena),
                      .allocations = arena_list(arena),
                      .unset_uses = arena_list(arena),
                      .exposed_locals = arena_table(arena),
                      .counts = arena_table(arena),
                      .moves = arena_table(arena)};
}

static inline bool host_is_watching(const HostWalk *host, const Object *object) {
    return host->watched && g_hash_table_contains(host->watched, object);
}

// Whether it comes from the stream-ordered allocator.
static inline bool object_is_pooled(const Object *object) {
    const CallModel *model = object->origin ? call_model(object->origin) : NULL;
    return model && model->effect == CALL_MALLOC_IN_STREAM;
}
