#include "lint/solve/polynomial.h"

#include "lint/solve/rewrite.h"

typedef struct {
    Solver *solver;
    Terms *terms;
    Term *facts;
} Bounding;

static Term *varying_part(Terms *terms, Term *sum) {
    return term_sub(terms, sum, term_parts_without(terms, sum, TRAITS_VARYING));
}

static bool has_nonnegative_parts(Solver *solver, Term *value, Term *facts) {
    if (value->kind != TERM_PRODUCT && (value->kind != TERM_SUM || value->value < 0))
        return false;
    for (int i = 0; i < value->count; i++)
        if (term_factor(value, i) < 0 || !polynomial_is_nonnegative(solver, value->args[i], facts))
            return false;
    return true;
}

bool polynomial_is_nonnegative(Solver *solver, Term *value, Term *facts) {
    return value->low >= 0 || has_nonnegative_parts(solver, value, facts) ||
           (value->kind != TERM_PRODUCT &&
            SOLVE(solver, NULL, term_lt(solver->terms, value, solver->terms->zero), facts) ==
                ANSWER_NO);
}

// Gives each tested index, such as blockIdx.x * 256 + threadIdx.x, a variable of its own, where the
// value depends on its pieces in no other way.
static Term *name_indices(Bounding *bounding, Term *value) {
    Terms *terms = bounding->terms;
    Term *facts = bounding->facts;
    for (int i = 0; i < term_conjunct_count(facts); i++) {
        const Term *test = term_conjunct(facts, i);
        Term *index =
            test->kind == TERM_AT_MOST_ZERO ? varying_part(terms, test->args[0]) : terms->zero;
        for (int j = 0; j < term_part_count(index) && index->kind == TERM_SUM; j++) {
            Term *part = term_part(index, j);
            if (term_factor(index, j) != 1 || !term_contains(terms, value, part))
                continue;
            Term *named = term_variable(terms, TRAIT_COUNTER | TRAIT_OPEN, 0, TERM_UNBOUNDED, NULL);
            Term *rewritten = term_replace(terms, value, part,
                                           term_sub(terms, term_add(terms, named, part), index));
            if (term_shares_symbol(terms, rewritten, index, TRAITS_VARYING) ||
                !polynomial_is_nonnegative(bounding->solver, index, facts))
                continue;
            value = rewritten;
            bounding->facts =
                term_and(terms, bounding->facts,
                         term_le(terms, named, term_sub(terms, index, test->args[0])));
            break;
        }
    }
    return value;
}

// NULL if some part is no multiple of the divisor.
static Term *exact_quotient(Terms *terms, Term *value, Term *divisor) {
    g_autoptr(GPtrArray) factors = term_symbols(terms, divisor, TRAITS_ANY);
    Term *quotient = value;
    for (guint i = 0; i < factors->len; i++)
        quotient = term_replace(terms, quotient, factors->pdata[i], terms->one);
    if (term_is_constant(divisor))
        quotient = term_div(terms, value, divisor);
    return term_mul(terms, quotient, divisor) == value ? quotient : NULL;
}

static Term *bound_sum(const Bounding *bounding, Term *value);

static Term *tested_bound(const Bounding *bounding, Term *part) {
    Terms *terms = bounding->terms;
    for (int i = 0; i < term_conjunct_count(bounding->facts); i++) {
        const Term *test = term_conjunct(bounding->facts, i);
        if (test->kind == TERM_AT_MOST_ZERO && varying_part(terms, test->args[0]) == part)
            return term_sub(terms, part, test->args[0]);
    }
    return NULL;
}

static Term *bound_part(const Bounding *bounding, Term *part) {
    Terms *terms = bounding->terms;
    Term *bound = part->traits & TRAITS_VARYING ? tested_bound(bounding, part) : part;
    if (bound)
        return bound;
    if (part->kind == TERM_PRODUCT) {
        bound = terms->one;
        for (int i = 0; i < part->count && bound; i++) {
            Term *most = polynomial_is_nonnegative(bounding->solver, part->args[i], bounding->facts)
                             ? bound_part(bounding, part->args[i])
                             : NULL;
            bound = most ? term_mul(terms, bound, most) : NULL;
        }
        return bound;
    }
    for (int i = 0; i < 2 && part->kind == TERM_MIN; i++)
        if (!(part->args[i]->traits & TRAITS_VARYING))
            return part->args[i];
    bool is_division = (part->kind == TERM_DIV || part->kind == TERM_MOD) &&
                       !(part->args[1]->traits & TRAITS_VARYING);
    if (is_division && part->kind == TERM_MOD)
        return term_plus(terms, part->args[1], -1);
    Term *dividend = is_division ? bound_sum(bounding, part->args[0]) : NULL;
    Term *count =
        dividend ? exact_quotient(terms, term_plus(terms, dividend, 1), part->args[1]) : NULL;
    if (count)
        return term_plus(terms, count, -1);
    return part->traits & (TRAIT_OPEN | TRAITS_UNCERTAIN) ? NULL : term_constant(terms, part->high);
}

static Term *bound_sum(const Bounding *bounding, Term *value) {
    Terms *terms = bounding->terms;
    Term *bound = term_constant(terms, term_offset(value));
    for (int i = 0; i < term_part_count(value); i++) {
        Term *part = term_part(value, i), *extreme;
        if (term_factor(value, i) > 0 || !(part->traits & TRAITS_VARYING))
            extreme = bound_part(bounding, part);
        else
            extreme = polynomial_is_nonnegative(bounding->solver, part, bounding->facts)
                          ? terms->zero
                          : NULL;
        if (!extreme)
            return NULL;
        bound = term_add_scaled(terms, bound, extreme, term_factor(value, i));
    }
    return bound;
}

// i < min(a, b) says both i < a and i < b.
static Term *with_minima_split(Terms *terms, Term *facts) {
    Term *all = facts;
    for (int i = 0; i < term_conjunct_count(facts); i++) {
        const Term *test = term_conjunct(facts, i);
        Term *excess = test->kind == TERM_AT_MOST_ZERO ? test->args[0] : terms->zero;
        for (int j = 0; j < term_part_count(excess); j++) {
            Term *part = term_part(excess, j);
            for (int k = 0; k < 2 && part->kind == TERM_MIN && term_factor(excess, j) < 0; k++)
                all = term_and(
                    terms, all,
                    term_le(terms, term_replace(terms, excess, part, part->args[k]), terms->zero));
        }
    }
    return all;
}

Term *polynomial_upper_bound(Solver *solver, Term *value, Term *facts) {
    Bounding bounding = {solver, solver->terms, with_minima_split(solver->terms, facts)};
    value = name_indices(&bounding, value);
    return bound_sum(&bounding, value);
}
