// The lanes in which a shuffle gives a value that nothing has set.
#pragma once

#include "lint/analysis/eval/walk.h"
#include "lint/cuda/device_order.h"

typedef struct {
    SyncEffect effect;
    Term *mask; // NULL for all lanes
    Term *value, *amount, *width;
    const char *name;
    Span span;
} Shuffle;

// Marks `result` as unset where the lane that it comes from takes no part, or holds an unset value.
void mark_absent_lanes(Walk *walk, const Shuffle *shuffle, Term *result);
