// A precompiled header, built on top of another or of none, and what it was made from.
#pragma once

#include "lint/front/clang/invocation.h"

#include <stdint.h>

// File times come from a clock that lags by up to a tick.
enum { CLOCK_TICK_MICROSECONDS = 10000 };

typedef struct {
    const char *path;
    uint64_t checksum;    // of the file at `path`
    const char **inputs;  // the files and folders on disk that it depends on
    uint64_t input_stamp; // of their sizes and times
    // The names in its headers' conditions, all that a library's use, and as "<name" those that
    // they include.
    const char **tested;
    // The line of the text whose #include needs a header that is missing; 0 if all is well.
    int failed_line;
} Layer;

// Compiles `text` without function bodies, in a child process, so that neither its memory nor a
// crash on a full disk reaches the caller. With no `path`, the result is a nameless file that
// lasts as long as the arena. `folders` are watched for new headers. NULL on failure.
Layer *layer_build(Arena *arena, Invocation *invocation, const char *text, const GPtrArray *folders,
                   const char *path);

// Whether the inputs are as they were, and the file is whole.
bool layer_is_current(const Layer *layer);

GBytes *layer_encode(const Layer *layer);
// NULL if the bytes are damaged.
Layer *layer_decode(Arena *arena, const void *bytes, size_t size);

// Fast, and good against accidents only.
uint64_t layer_checksum(const void *bytes, size_t size);
// Changes when one of the NULL-terminated paths does. 0 if one changed after the time `since`.
uint64_t layer_stamp(const char *const *paths, gint64 since);
bool layer_checksum_file(const char *path, uint64_t *checksum);
