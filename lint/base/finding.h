// Findings as data. Rules make them and renderers print them.
#pragma once

#include "lint/base/arena.h"
#include "lint/base/span.h"

#include <stdint.h>

typedef struct Note {
    Span span; // may be no place
    const char *message;
    bool is_repeat; // another place where the same cause shows
    bool is_origin; // where it goes wrong, in a finding that was moved to a caller
    struct Note *next;
} Note;

// Replaces the span's text; an empty span inserts.
typedef struct Edit {
    Span span;
    const char *expected; // the edit is void unless the span holds this text; NULL for any
    const char *replacement;
    struct Edit *next;
} Edit;

// The elements that threads reach, beside those that there are, for the text format to draw.
typedef struct {
    const char *container; // "`a`" or "a row of `a`"; NULL for no picture
    int64_t count;         // of its elements
    int64_t first, last;   // reached
} Picture;

typedef struct {
    const char *rule;
    Span span;
    const char *message;
    const char *label; // the witness, shown under the source line; may be NULL
    Note *notes;
    const char *help;   // the cure; may be NULL
    Edit *fix;          // edits that together cure it; may be NULL
    bool is_fix_unsure; // they may be wrong for some use of the code, so they are only offered
    Picture picture;
    // The findings of a rule and a file that have the same cause are shown as one. May be NULL.
    const char *cause;
    // The finding_place of another finding, of which this one is only an effect. May be NULL.
    const char *effect_of;
} Finding;

typedef struct {
    Arena *arena;     // owns the findings and their text
    GPtrArray *items; // of Finding
} Findings;

Findings *findings_new(void);
void findings_free(Findings *findings);

Finding *findings_add(Findings *findings, const char *rule, Span span, const char *message);
Finding *findings_add_copy(Findings *findings, const Finding *finding);
Note *finding_add_note(Findings *findings, Finding *finding, Span span, const char *message);
void finding_add_edit(Findings *findings, Finding *finding, Edit edit);

// Puts the finding at `span`, and its old place in the first note.
void finding_move(Findings *findings, Finding *finding, Span span, const char *note);
// Whether it says that some code went unchecked.
bool finding_is_gap(const Finding *finding);

// Keys for tables, which the caller frees. The first names a rule at a place. The second adds the
// places of the notes, so it tells one caller's finding from another's.
char *finding_place(const char *rule, Span span);
char *finding_trail(const Finding *finding);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Findings, findings_free)
