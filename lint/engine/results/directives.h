// Finds the suppression directives in the comments of a source file.
#pragma once

#include "lint/base/arena.h"
#include "lint/engine/config/source_lines.h"

typedef enum {
    SCOPE_LINE,
    SCOPE_NEXT_LINE,
    SCOPE_FILE,
    SCOPE_BEGIN, // from here to the SCOPE_END with the same rules
    SCOPE_END,
    SCOPE_MALFORMED,
} DirectiveScope;

// One rule of one directive: `ignore[a, b]` gives two. Places are offsets in the text.
typedef struct {
    DirectiveScope scope;
    const char *rule;    // NULL if the directive is malformed
    bool is_nolint;      // clang-tidy's spelling, which other tools read too
    bool is_conditional; // under an #if that is no include guard
    bool is_alone;       // no code stands on the comment's lines
    size_t start, end;   // of the rule's name, or of a malformed directive
    size_t comment_end;
} Directive;

// A list of Directive, in the order of the text.
GPtrArray *directives_scan(Arena *arena, Text text);
