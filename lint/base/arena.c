#include "lint/base/arena.h"

#include <string.h>

enum { FIRST_CHUNK = 4096, LARGEST_CHUNK = 256 * 1024, ALIGNMENT = 8 };

typedef struct {
    void *data;
    GDestroyNotify destroy;
} Possession;

struct Arena {
    char *next;
    size_t left;
    size_t chunk_size;
    GArray *possessions;
};

Arena *arena_new(void) {
    Arena *arena = g_new0(Arena, 1);
    arena->chunk_size = FIRST_CHUNK;
    arena->possessions = g_array_new(FALSE, FALSE, sizeof(Possession));
    return arena;
}

void arena_free(Arena *arena) {
    if (!arena)
        return;
    for (guint i = arena->possessions->len; i-- > 0;) {
        const Possession *owned = &g_array_index(arena->possessions, Possession, i);
        owned->destroy(owned->data);
    }
    g_array_unref(arena->possessions);
    g_free(arena);
}

void *arena_adopt(Arena *arena, void *data, GDestroyNotify destroy) {
    Possession owned = {data, destroy};
    g_array_append_val(arena->possessions, owned);
    return data;
}

void *arena_alloc(Arena *arena, size_t size) {
    size = (MAX(size, 1) + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    if (size > arena->left) {
        arena->left = MAX(size, arena->chunk_size);
        arena->next = arena_adopt(arena, g_malloc0(arena->left), g_free);
        arena->chunk_size = MIN(arena->chunk_size * 2, LARGEST_CHUNK);
    }
    void *memory = arena->next;
    arena->next += size;
    arena->left -= size;
    return memory;
}

void *arena_copy(Arena *arena, const void *data, size_t size) {
    void *copy = arena_alloc(arena, size);
    if (size)
        memcpy(copy, data, size);
    return copy;
}

char *arena_strdup(Arena *arena, const char *text) {
    return text ? arena_copy(arena, text, strlen(text) + 1) : NULL;
}

char *arena_vprintf(Arena *arena, const char *format, va_list arguments) {
    return arena_adopt(arena, g_strdup_vprintf(format, arguments), g_free);
}

char *arena_printf(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vprintf(arena, format, arguments);
    va_end(arguments);
    return text;
}

static void release_list(void *list) {
    g_ptr_array_unref(list);
}

static void release_table(void *table) {
    g_hash_table_unref(table);
}

GPtrArray *arena_list(Arena *arena) {
    return arena_adopt(arena, g_ptr_array_new(), release_list);
}

GHashTable *arena_table(Arena *arena) {
    return arena_adopt(arena, g_hash_table_new(NULL, NULL), release_table);
}

GHashTable *arena_name_table(Arena *arena) {
    return arena_adopt(arena, g_hash_table_new(g_str_hash, g_str_equal), release_table);
}
