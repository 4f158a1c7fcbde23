// A stretch of source text.
#pragma once

#include <stdbool.h>

// Lines and columns start at 1, columns count bytes, and the end is one past the last byte.
typedef struct {
    const char *file; // absolute and interned (g_intern_string); NULL for no place
    int line, column;
    int end_line, end_column;
} Span;

static inline bool span_same_start(Span a, Span b) {
    return a.file == b.file && a.line == b.line && a.column == b.column;
}
