// Values for the leaves of terms, and what terms come to under them.
#pragma once

#include "lint/solve/term.h"

typedef struct {
    Terms *terms;
    int count;
    Term **leaves;
    int64_t *values;
} Model;

// Symbols and unfolded reals: the terms whose value a model gives outright.
static inline bool term_is_leaf(const Term *term) {
    return term->kind == TERM_SYMBOL || term->kind == TERM_REAL || term->kind == TERM_REAL_OP;
}

// A leaf that the model leaves out takes the value nearest to zero.
int64_t model_value(const Model *model, Term *term);
// For many terms under one model: its values hold until the next model is used.
void model_enter(const Model *model);
int64_t model_entered_value(Terms *terms, Term *term);
// What a term of one or two arguments, other than a sum, a product or a junction, makes of theirs.
int64_t term_operation(const Term *term, int64_t a, int64_t b);
