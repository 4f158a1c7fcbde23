#include "lint/base/span_pair.h"

static guint hash_pair(const void *key) {
    const SpanPair *pair = key;
    return ((guint)pair->place.line * 257 + (guint)pair->place.column) * 257 +
           (guint)pair->kernel.line;
}

static gboolean same_pair(const void *left, const void *right) {
    const SpanPair *a = left, *b = right;
    return span_same_start(a->place, b->place) && span_same_start(a->kernel, b->kernel);
}

GHashTable *span_pair_table(Arena *arena) {
    return arena_adopt(arena, g_hash_table_new_full(hash_pair, same_pair, g_free, NULL),
                       (GDestroyNotify)g_hash_table_unref);
}
