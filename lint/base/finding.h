// Findings as data. Rules make them and renderers print them.
#pragma once

#include "lint/base/arena.h"
#include "lint/base/span.h"

typedef struct Note {
    Span span; // may be no place
    const char *message;
    struct Note *next;
} Note;

// Replaces the span's text; an empty span inserts.
typedef struct Edit {
    Span span;
    const char *expected; // the edit is void unless the span holds this text; NULL for any
    const char *replacement;
    struct Edit *next;
} Edit;

typedef struct {
    const char *rule;
    Span span;
    const char *message;
    const char *label; // the witness, shown under the source line; may be NULL
    Note *notes;
    const char *help; // the cure; may be NULL
    Edit *fix;        // edits that together are certainly right; may be NULL
} Finding;

typedef struct {
    Arena *arena;     // owns the findings and their text
    GPtrArray *items; // of Finding
} Findings;

Findings *findings_new(void);
void findings_free(Findings *findings);

Finding *findings_add(Findings *findings, const char *rule, Span span, const char *message);
Finding *findings_add_copy(Findings *findings, const Finding *finding);
void finding_add_note(Findings *findings, Finding *finding, Span span, const char *message);
void finding_add_edit(Findings *findings, Finding *finding, Edit edit);
