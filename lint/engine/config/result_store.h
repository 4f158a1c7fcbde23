// Values that runs of one build of the program keep for each other, in the user's cache. Whatever
// goes wrong with it only makes a value absent.
#pragma once

#include <stdbool.h>

#include "lint/base/arena.h"

typedef struct ResultStore ResultStore;

// Freeing the arena closes it, and brings the cache back within its size.
ResultStore *result_store_open(Arena *arena);

// A key is any text. Returns the dictionary (a{sv}) that was put last, or NULL.
GVariant *result_store_get(ResultStore *store, const char *key);
// Returns an equal value, which takes less memory if it could be stored.
GVariant *result_store_put(ResultStore *store, const char *key, GVariant *dictionary);
