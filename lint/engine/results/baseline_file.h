// The file that holds a baseline.
#pragma once

#include "lint/base/arena.h"

#include <stdbool.h>

// Code without its layout, as bare_code.h gives it.
typedef struct {
    const char *file; // from the baseline's folder; NULL where version 1 does not say
    const char *code;
} CodePlace;

// What stays the same when lines move. Messages and the notes' numbers are left out, since they
// follow the sizes.
typedef struct {
    const char *rule;
    CodePlace place;
    GPtrArray *related; // of CodePlace, at the notes
} BaselineEntry;

typedef struct {
    // Version 1 has an entry for each finding that was shown, which stands for all that was merged
    // into it. Now each has its own.
    bool holds_merged;
    GPtrArray *entries;
} BaselineFile;

bool baseline_file_read(Arena *arena, const char *path, BaselineFile *file, GError **error);
// Whether there is nothing at the path, or an empty file that is no source, or a baseline.
bool baseline_file_may_be_replaced(const char *path, GError **error);
// Atomically.
bool baseline_file_write(const char *path, const GPtrArray *entries, GError **error);
