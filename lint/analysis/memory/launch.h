// A launch as the host makes it, and what it comes to.
#pragma once

#include "lint/analysis/memory/access.h"

// What a launch does to one object. Each access is NULL if there is none.
typedef struct {
    Object *object;
    const Access *read, *write;
    GPtrArray *writes;             // of Access: all of them, if the object starts unset
    const Access *unprepared_read; // no write of the kernel comes before it
    GPtrArray *early;              // of Witness: before the wait for the preceding kernel; or NULL
    bool escapes;
    const struct KernelRun *run; // only its indices and sizes, which the accesses are in terms of
} Use;

// The most that a kernel makes of something, in the host's terms.
typedef struct {
    const Object *object;
    Term *most; // the bytes of the object that it reaches
    Span span;
} Demand;

typedef struct Launch {
    const IrFunction *kernel;
    Term *grid[3], *block[3]; // NULL with no launch in sight
    int64_t widest_block[3];  // with none: the most that other instances are launched with, or 0
    Term *cluster[3];
    // Whether the launch is cooperative, and whether it may start before its predecessor has ended.
    Term *is_cooperative, *is_dependent; // NULL with no launch in sight
    Term *shared_bytes;
    Term *opted_bytes, *opted_clusters; // what cudaFuncSetAttribute has allowed; -1 for nothing
    Term **arguments;                   // one for each parameter; for a struct, its address
    const char **argument_names;
    GHashTable *conditions; // Object to when the arguments point to it, where that is not always
    int nesting;            // how many kernels stand between it and the host
    Term *path;
    Verdict ground; // what the host's walk has approximated on the way
    Span span;
    const Span *in_macro; // where a user's macro spells it; else NULL
    const CallSite *calls;

    struct MemoryNode *memory;
    // Once the kernel has been walked.
    GPtrArray *reachable;            // of Object
    uint64_t unknowns;               // equal in launches that are given the same unknown numbers
    GPtrArray *uses;                 // of Use
    GPtrArray *padded;               // of Object: those whose tail its spare threads fill
    const struct Schedule *schedule; // NULL if it needs none
    bool has_launches;               // of its own
    bool is_fully_known;             // `uses` is complete
    // From a walk for all sizes; NULL without one.
    GHashTable *general_verdicts; // for each place in the source, a CoveredPlace
    GPtrArray *demands;           // of Demand
    const char *shape;            // in words
} Launch;
