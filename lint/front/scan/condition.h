// Estimates the value of an #if. Names that it does not know, and macro calls, count as 0.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    GHashTable *macros; // name to the text that follows the name in its #define
    // `operand` starts at the header's opening quote or bracket.
    bool (*has_include)(void *context, const char *operand);
    void *context;
    const GPtrArray *pretended; // as in Dialect
    bool *has_pretended;        // is set when one of those is used
} ConditionScope;

bool condition_holds(const ConditionScope *scope, const char *text);
// `and`, `or` and `not`.
bool condition_is_operator(const char *name);
// The length of the name at `text`, with its arguments if it has any.
size_t condition_test_length(const char *text);
