// Memory that is released all at once.
#pragma once

#include <glib.h>
#include <stddef.h>

typedef struct Arena Arena;

Arena *arena_new(void);
void arena_free(Arena *arena);

// Zeroed, and aligned for any of the project's types.
void *arena_alloc(Arena *arena, size_t size);
void *arena_copy(Arena *arena, const void *data, size_t size);
char *arena_strdup(Arena *arena, const char *text);
char *arena_printf(Arena *arena, const char *format, ...) G_GNUC_PRINTF(2, 3);
char *arena_vprintf(Arena *arena, const char *format, va_list arguments) G_GNUC_PRINTF(2, 0);

// Calls `destroy(data)` when the arena is freed, and returns `data`.
void *arena_adopt(Arena *arena, void *data, GDestroyNotify destroy);
// Containers that live as long as the arena. The table compares its keys as pointers.
GPtrArray *arena_list(Arena *arena);
GHashTable *arena_table(Arena *arena);
// A table whose keys are strings.
GHashTable *arena_name_table(Arena *arena);

#define ARENA_NEW(arena, Type) ((Type *)arena_alloc((arena), sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count)                                                            \
    ((Type *)arena_alloc((arena), sizeof(Type) * (size_t)(count)))
