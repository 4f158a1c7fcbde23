// What Python would put into a string's holes: `{n}`, `%(n)d`, `%d`, `$n`, `{{ n }}`, and the words
// that `replace` changes.
#pragma once

#include "lint/front/scan/python_programs.h"

typedef struct {
    const PythonText *python;
    const PythonToken *string;
    const PythonToken *format, *percent, *substitute, *render; // the first filler of each kind
    GPtrArray *replaced; // the first argument of each `replace`
    int position;        // of the next hole that has no name
} Holes;

Holes holes_of(const PythonText *python, const PythonToken *string);

// The length of the hole or the escape at `at`, or 0. Sets what stands for it. A hole that cannot
// be filled becomes a name, so that the compiler's error says what is missing.
size_t holes_fill(Holes *holes, const char *at, const char **text);
