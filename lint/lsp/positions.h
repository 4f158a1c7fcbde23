// Places in the protocol's terms.
#pragma once

#include "lint/engine/config/source_lines.h"
#include "lint/lsp/document.h"

// A check's results as one document shows them.
typedef struct {
    Sources *sources;
    const Document *document;
    const GPtrArray *documents; // each open Document
} View;

json_t *uri_json(const View *view, const char *file);
json_t *range_json(const View *view, Span span);

// `end` is "start" or "end".
json_int_t range_line(const json_t *range, const char *end);
// Negative if the first position comes before the second.
int position_compare(const json_t *a, const json_t *b);
