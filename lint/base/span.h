// A stretch of source text.
#pragma once

#include <stdbool.h>
#include <string.h>

// Lines and columns start at 1, columns count bytes, and the end is one past the last byte.
typedef struct {
    const char *file; // absolute and interned (g_intern_string); NULL for no place
    int line, column;
    int end_line, end_column;
} Span;

static inline bool span_same_start(Span a, Span b) {
    return a.file == b.file && a.line == b.line && a.column == b.column;
}

// Orders by path, line and column.
static inline int span_compare(Span a, Span b) {
    if (a.file != b.file)
        return strcmp(a.file ? a.file : "", b.file ? b.file : "");
    return a.line != b.line ? a.line - b.line : a.column - b.column;
}
