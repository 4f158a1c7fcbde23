// Estimates the value of an #if. Names that it does not know, and macro calls, count as 0.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    GHashTable *macros; // name to the text that follows the name in its #define
    // `operand` starts at the header's opening quote or bracket.
    bool (*has_include)(void *context, const char *operand);
    void *context;
} ConditionScope;

bool condition_holds(const ConditionScope *scope, const char *text);
