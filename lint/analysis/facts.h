// What the analysis finds out, in the form that rules read.
#pragma once

#include "lint/analysis/options.h"
#include "lint/cuda/calls.h"
#include "lint/solve/rewrite.h"
#include "lint/solve/solver.h"

typedef struct Analysis Analysis;
typedef struct Contents Contents;

// The chain of calls that led somewhere, innermost first.
typedef struct CallSite {
    Span span;
    const IrFunction *caller, *callee;
    const struct CallSite *outer;
} CallSite;

// A piece of memory. A pointer is the term `base` plus a number of bytes.
typedef struct Object {
    int id;
    Space space;
    Term *base;
    Term *size;         // in bytes; NULL when unknown
    const char *name;   // may be NULL
    const char *origin; // "malloc", "cudaMallocPitch", "std::vector"; NULL for a variable
    Span span;
    const CallSite *calls;
    const IrVariable *variable;
    int64_t element_size; // of the type that it was first held as; 0 when unknown
    // Pitched memory: `pitch` is a multiple of a symbol that this object owns.
    Term *pitch, *row_bytes, *rows;
    bool starts_unset;   // holds garbage until it is written
    int name_depth;      // of the call that named it; an outer caller has the better name
    bool is_size_scaled; // `size` was computed from the size of a type
    bool is_indirect;    // stands for all that a table of unknown pointers points to
    // Host code that names a device variable gets a host stand-in, which points here to the real
    // one.
    struct Object *on_device;
    const Contents *initial;
} Object;

typedef struct {
    Object *object; // NULL when it is not one known object
    Term *offset;
    const char *name; // as the source calls it there; may be NULL
} Pointer;

typedef enum {
    ACCESS_READ,
    ACCESS_WRITE,
    ACCESS_ATOMIC,
    ACCESS_ESCAPE, // handed to code that is out of sight, which may write any of it
} AccessKind;

// How many synchronisations of each reach a thread has passed.
typedef enum { SCOPE_WARP, SCOPE_BLOCK, SCOPE_GRID, SCOPE_COUNT } Scope;

// One access of a kernel, for any thread and any pass of the loops around it.
typedef struct {
    AccessKind kind;
    Object *object;
    Term *offset;
    int64_t size;
    Term *guard;    // when it happens
    Term *presumed; // the passes of unbounded loops that a witness may use
    Term *chosen;   // when the pointer points to this object; part of the guard
    Term *value;    // what a write stores
    Term *phase[SCOPE_COUNT];
    bool follows_ticket; // the thread has waited on, or been elected by, an atomic or a flag
    bool is_volatile;
    bool ignores_old_value; // an atomic exchange
    int order;
    const char *name;
    Span span;
    const CallSite *calls;
} Access;

// A barrier or a warp collective.
typedef struct {
    const char *name;
    Scope scope;
    int64_t group; // at SCOPE_WARP, the number of lanes that must meet
    Term *mask;    // the lanes that it names; NULL for all
    Term *source;  // for a shuffle, the lane that it reads, if known
    Term *guard, *presumed;
    Term *phase;  // how many barriers of the block come before it
    Term *exited; // when the thread has already left the kernel
    int order;
    Span span;
    const CallSite *calls;
} Barrier;

// A test of a thread's index against a size, which every thread of the launch passes.
typedef struct {
    Term *index;
    int64_t bound;
    bool is_inclusive; // written with the bound less one, so that may be the size
    Span span;
} IdleTest;

// What a launch does to one object. Each access is NULL if there is none.
typedef struct {
    Object *object;
    const Access *read, *write;
    GPtrArray *writes;             // of Access: all of them, if the object starts unset
    const Access *unprepared_read; // no write of the kernel comes before it
    bool escapes;
    const struct KernelRun *run; // only its indices and sizes, which the accesses are in terms of
} Use;

typedef struct Launch {
    const IrFunction *kernel;
    Term *grid[3], *block[3]; // NULL with no launch in sight
    int64_t widest_block[3];  // with none: the most that other instances are launched with, or 0
    Term *shared_bytes;
    Term **arguments; // one for each parameter; for a record, its address
    const char **argument_names;
    GHashTable *conditions; // Object to when the arguments point to it, where that is not always
    Term *path;
    Span span;
    const CallSite *calls;

    struct MemoryNode *memory;
    // Once the kernel has been walked.
    GPtrArray *reachable; // of Object
    uint64_t unknowns;    // equal in launches that are given the same unknown numbers
    GPtrArray *uses;      // of Use
    bool is_fully_known;  // `uses` is complete
} Launch;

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

// A stream or an event: the owner of the symbol that its handle is.
typedef struct {
    bool is_event, is_nonblocking;
} Handle;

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
    EVENT_SYNC, // of `stream`, or of `marker`, or with neither of everything
    EVENT_RECORD,
    EVENT_WAIT,
    EVENT_ERROR_CHECK,
} EventKind;

// One step of host code that matters to the GPU.
typedef struct {
    EventKind kind;
    Pointer pointer;
    int64_t size;
    Term *path;
    Term *stream, *marker;
    bool is_async, is_volatile;
    bool is_captured; // into a graph, which runs it at some later time
    Space family;     // RELEASE: the kind of memory that the call is for
    const char *call; // the library function, if any
    const Transfer *transfer;
    Launch *launch;
    Span span;
    const CallSite *calls;
} Event;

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
} HostWalk;

// One walk of a kernel, with numbers for the sizes that shape its launch.
typedef struct KernelRun {
    const Launch *launch;
    const HostWalk *host; // NULL with no launch in sight
    int64_t grid[3], block[3];
    bool is_grid_assumed, is_block_assumed; // some axis is not known, and is a stand-in
    unsigned assumed_grid_axes;             // a bit for each
    bool is_at_limits; // sizes are the largest that the program's own checks allow
    Substitution *sizes;
    const char *picked; // "n = 1004"; NULL if nothing was picked
    Term *thread[3], *block_index[3];
    Term *thread_rank;
    GPtrArray *counters;       // of Term
    GPtrArray *accesses;       // of Access, in order
    GPtrArray *barriers;       // of Barrier
    GPtrArray *idle_tests;     // of IdleTest
    GPtrArray *pointers;       // of Pointer: those among the arguments
    int64_t warp_group;        // the most threads that a warp-level synchronisation orders
    const struct Spill *spill; // NULL for none
                               // Answers that several rules need, kept from the first asking.
    GPtrArray *conflicts[SCOPE_COUNT], *overruns, *unset_reads;
    bool has_strided_loop; // a thread goes on from its own index to further work
    bool is_cut_short;     // there were too many pairs of accesses to try
    Arena *arena;          // freed with the run
} KernelRun;

// The object's size in this run; NULL when unknown.
Term *run_size_of(const KernelRun *run, const Object *object);
