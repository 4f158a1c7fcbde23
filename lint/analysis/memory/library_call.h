// What a call of a CUDA library needs of its arguments, besides the memory that it touches.
#pragma once

#include "lint/analysis/memory/object.h"

// An array that the call takes to be there.
typedef struct {
    Pointer pointer;
    Term *bytes; // NULL when unknown
    int64_t alignment;
    bool writes;
} Extent;

typedef struct {
    Term *is_broken;
    const char *fault, *help; // the first goes on from the call's name
} Precondition;

typedef struct LibraryCall {
    GPtrArray *extents, *preconditions;
    // The counts that the call is given. It works for any, so a witness may pick them.
    GPtrArray *dimensions; // of Term
} LibraryCall;
