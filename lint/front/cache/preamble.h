// The system headers that a file includes, wherever it includes them, as a chain of
// precompiled layers: nvcc's prelude, a large library's core, the standard headers, and the other
// libraries. The user's #include lines then find their guards already defined.
//
// What goes into the layers depends on the sources and flags alone, never on what is stored, and
// without a cache the same layers are built in memory. So the cache cannot change a result.
#pragma once

#include "lint/front/scan/scan.h"

typedef struct {
    const char *path;     // of the top layer; NULL if there is none
    GPtrArray *assumed;   // the user's directives that were built into the layers
    GHashTable *tested;   // names of macros that would have changed a layer
    bool has_late_header; // some header was moved ahead of code of the user's
} Preamble;

typedef struct {
    bool use_cache;
    bool keeps_order; // leave out the headers that follow code
} PreambleOptions;

Preamble preamble_prepare(Arena *arena, const Search *search, const Dialect *dialect,
                          const Scan *scan, PreambleOptions options);
