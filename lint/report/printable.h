// Makes untrusted bytes safe to show: to a terminal, to a CI runner's log, or in JSON.
#pragma once

#include <jansson.h>

#include "lint/engine/config/source_lines.h"

// Appends valid UTF-8 with no line end, no control character and no command to a CI runner.
void append_printable(GString *out, const char *text);
// The same for source text, where tabs are kept.
void append_printable_source(GString *out, Text text);

// A JSON string from any bytes; JSON's null for NULL.
json_t *json_text(const char *text);
