#include "lint/solve/model.h"

static int64_t value_of(Terms *terms, Term *term);

static int64_t fold_list(Terms *terms, const Term *term) {
    uint64_t result = term->kind == TERM_SUM ? (uint64_t)term->value : term->kind != TERM_OR;
    for (int i = 0; i < term->count; i++) {
        uint64_t arg = (uint64_t)value_of(terms, term->args[i]);
        if (term->kind == TERM_SUM)
            result += arg * (uint64_t)term->factors[i];
        else if (term->kind == TERM_PRODUCT)
            result *= arg;
        else if ((arg != 0) == (term->kind == TERM_OR))
            return arg != 0;
    }
    return (int64_t)result;
}

static int64_t fold(Terms *terms, const Term *term) {
    if (term_is_leaf(term))
        return CLAMP(0, term->low, term->high);
    if (term->kind == TERM_SUM || term->kind == TERM_PRODUCT || kind_is_connective(term->kind))
        return fold_list(terms, term);
    int64_t a = value_of(terms, term->args[0]);
    if (term->kind == TERM_CHOICE)
        return value_of(terms, term->args[a ? 1 : 2]);
    int64_t b = term->count > 1 ? value_of(terms, term->args[1]) : 0;
    return term_operation(term, a, b);
}

int64_t term_operation(const Term *term, int64_t a, int64_t b) {
    switch (term->kind) {
    case TERM_DIV:
        return integer_floor_div(a, b);
    case TERM_MOD:
        return (int64_t)((uint64_t)a - (uint64_t)integer_floor_div(a, b) * (uint64_t)b);
    case TERM_WRAP:
        return integer_wrap(a, (int)ABS(term->value), term->value < 0);
    case TERM_MIN:
        return MIN(a, b);
    case TERM_MAX:
        return MAX(a, b);
    case TERM_BIT_AND:
        return a & b;
    case TERM_BIT_XOR:
        return a ^ b;
    case TERM_BIT_LENGTH:
        return integer_bit_length(a);
    case TERM_POWER_OF_TWO:
        return INT64_C(1) << CLAMP(a, 0, 62);
    case TERM_AT_MOST_ZERO:
        return a <= 0;
    default:
        return (a == 0) == (term->kind == TERM_ZERO);
    }
}

static int64_t value_of(Terms *terms, Term *term) {
    if (term_is_constant(term))
        return term->value;
    if (term->evaluation != terms->evaluation) {
        term->evaluated = fold(terms, term);
        term->evaluation = terms->evaluation;
    }
    return term->evaluated;
}

void model_enter(const Model *model) {
    Terms *terms = model->terms;
    terms->evaluation++;
    for (int i = 0; i < model->count; i++) {
        if (term_is_leaf(model->leaves[i])) {
            model->leaves[i]->evaluation = terms->evaluation;
            model->leaves[i]->evaluated = model->values[i];
        }
    }
}

int64_t model_entered_value(Terms *terms, Term *term) {
    return value_of(terms, term);
}

int64_t model_value(const Model *model, Term *term) {
    model_enter(model);
    return value_of(model->terms, term);
}
