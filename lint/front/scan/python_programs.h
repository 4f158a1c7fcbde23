// Which strings of a Python text make up CUDA programs, and what fills their holes.
#pragma once

#include "lint/front/scan/python_tokens.h"

typedef struct {
    Arena *arena;
    const PythonToken *tokens;
    GHashTable *values;      // a name, to a list of the first tokens of what it is assigned
    GHashTable *variable_of; // a string, to the name that it is assigned to
    GPtrArray *programs;     // each a set of strings; no two have the same kernels
} PythonText;

PythonText python_programs_find(Arena *arena, const char *text);

// The method or the operator that the string is given to, or a variable that holds it: the token
// `format` in `source.format(n=4)`, or `%`. `after` may be NULL, or an earlier answer.
const PythonToken *python_next_filler(const PythonText *python, const PythonToken *string,
                                      const PythonToken *after);

// The literal that the expression is, or that its name was set to before `use`; or NULL.
const PythonToken *python_literal(const PythonText *python, const PythonToken *expression,
                                  const PythonToken *use);
// What the last statement before `use` gives the name with `=` or `+=`; failing that, the first.
const PythonToken *python_value_of(const PythonText *python, Token name, const PythonToken *use);
