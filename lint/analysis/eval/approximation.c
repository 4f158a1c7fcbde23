#include "lint/analysis/eval/approximation.h"

#include "lint/solve/polynomial.h"

typedef struct {
    Term *piece, *margin;
} Approximation;

void approximate_value(Walk *walk, Term *result, Term *margin) {
    enum { MOST_APPROXIMATIONS = 64 };
    if (!walk->run || term_is_constant(result) || margin->low >= 0 ||
        (result->traits & TRAIT_PLACEHOLDER))
        return;
    if (!walk->approximations)
        walk->approximations = arena_list(walk->store.arena);
    if (walk->approximations->len == MOST_APPROXIMATIONS) {
        approximate(walk, PRESUMED_FRIENDLY_NUMBERS);
        return;
    }
    Approximation step = {term_part(result, term_part_count(result) - 1), margin};
    g_ptr_array_add(walk->approximations, arena_copy(walk->store.arena, &step, sizeof step));
}

// a[key % 8], where `key` is signed and may be negative.
Verdict ground_of_offset(Walk *walk, Term *offset, Term *guard) {
    Verdict ground = walk->ground;
    for (guint i = 0; walk->approximations && i < walk->approximations->len; i++) {
        const Approximation *step = walk->approximations->pdata[i];
        Verdict lower =
            step->margin->traits & TRAIT_DATA ? PRESUMED_INDEX_TABLE : PRESUMED_FRIENDLY_NUMBERS;
        if (lower > ground && term_contains(walk->terms, offset, step->piece) &&
            !polynomial_is_nonnegative(walk->analysis->solver, step->margin, guard))
            ground = lower;
    }
    return ground;
}
