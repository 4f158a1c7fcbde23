// A value that nothing has set, and the places where it does harm.
#pragma once

#include "lint/analysis/memory/access.h"

typedef enum {
    UNSET_VARIABLE,
    UNSET_ON_HEAP,     // a struct from `new` or malloc
    UNSET_MEMBER,      // that nothing in the project sets
    UNSET_ABSENT_LANE, // a shuffle reads a lane that takes no part in it
    UNSET_FOLLOWER,    // a reduction gives its result to the first thread alone
} UnsetKind;

typedef struct {
    UnsetKind kind;
    const char *name; // of the variable or the call
    Span span;        // of its declaration, or of the call
    const Object *variable;
    Term *when;
    Term *choice;  // the one test in `when` that is of a flag, a mode or data; may be NULL
    bool is_fresh; // ABSENT_LANE: the shuffle's own result, with nothing computed from it yet
} Unset;

typedef enum {
    SINK_UPDATE,
    SINK_ADDRESS,
    SINK_STORE,
    SINK_CONDITION,
    SINK_LAUNCH,
    SINK_BYTES
} Sink;

typedef struct {
    Unset source;
    Sink sink;
    Access access; // its place, and the path condition there
} UnsetUse;
