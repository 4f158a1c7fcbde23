// A place in the source together with the kernel that it is about, as the key of a table.
#pragma once

#include "lint/base/arena.h"
#include "lint/base/span.h"

typedef struct {
    Span place, kernel;
} SpanPair;

// The table frees its keys with g_free.
GHashTable *span_pair_table(Arena *arena);
