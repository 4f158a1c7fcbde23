// Keeps a document's diagnostics on show while a half-typed line leaves some of it unchecked.
#pragma once

#include <glib.h>
#include <jansson.h>

// What the last check came to that left no more unchecked than the one before it.
typedef struct {
    GStrv lines; // NULL if there has been none
    json_t *diagnostics;
    json_int_t gaps;
} LastWhole;

void last_whole_clear(LastWhole *last);

// Takes the diagnostics of a check of `text`. If it has more gaps, adds those that it has lost, at
// their lines in that text; else remembers them. `uri` is the document's.
void last_whole_apply(LastWhole *last, const char *uri, const char *text, json_int_t gaps,
                      json_t *diagnostics);
