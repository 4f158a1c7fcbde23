// Changes to a text, and their unified diff.
#pragma once

#include "lint/engine/config/source_lines.h"

typedef struct {
    size_t start, end; // offsets in the old text
    const char *replacement;
} Change;

// Both take changes that are in order and do not overlap.

// Appends the bytes from `start` to `end`, with the changes made.
void append_changed(GString *out, Text old, size_t start, size_t end, const Change *changes,
                    size_t count);
void append_diff(GString *out, const char *path, Text old, const Change *changes, size_t count);
