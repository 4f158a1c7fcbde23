// Disjoint sets of small numbers. Each starts as its own parent, and a set's root is its least.
#pragma once

#include <glib.h>

static inline guint set_root(guint *parents, guint index) {
    while (parents[index] != index)
        index = parents[index] = parents[parents[index]];
    return index;
}

static inline void sets_unite(guint *parents, guint one, guint other) {
    guint a = set_root(parents, one), b = set_root(parents, other);
    parents[MAX(a, b)] = MIN(a, b);
}
