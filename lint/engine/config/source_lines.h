// The text of source files, by line. Each file is read once, when it is first asked for.
#pragma once

#include <glib.h>

#include "lint/base/span.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

typedef struct Sources Sources;

// Bytes as they stand in the file: in any encoding, and not ended by a zero.
typedef struct {
    const char *bytes; // NULL when there is no such text
    size_t length;
} Text;

Sources *sources_new(void);
void sources_free(Sources *sources);

// Has a copy of `text` stand for the file, as for an editor's unsaved buffer.
void sources_set(Sources *sources, const char *file, const char *text, size_t length);

Text sources_text(Sources *sources, const char *file);
// Without its line end, and without a byte order mark. As in clang, LF, CRLF and CR end a line.
Text sources_line(Sources *sources, const char *file, int line);
// The part of that line which stands before a span's column.
Text sources_before(Sources *sources, const char *file, int line, int column);
// Where a span's line and column lie in the file's text; -1 when they lie outside.
gssize sources_offset(Sources *sources, const char *file, int line, int column);
// The empty span at an offset in the file's text.
Span sources_place(Sources *sources, const char *file, size_t offset);
// The span with its columns counted in characters, as people see them. Text that is not UTF-8 has
// a column for each byte.
Span sources_in_characters(Sources *sources, Span span);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sources, sources_free)
