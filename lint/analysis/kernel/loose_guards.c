#include "lint/analysis/kernel/loose_guards.h"

// Odd and small, so that any grid has threads beyond it.
enum { SAMPLE_BOUND = 7 };

// The `n` of `index < n`, where it is a caller's size; else NULL.
static Term *bound_of(const Term *test) {
    Term *difference = test->kind == TERM_AT_MOST_ZERO ? test->args[0] : NULL;
    for (int i = 0; difference && (test->traits & TRAIT_BLOCK) && i < term_part_count(difference);
         i++) {
        Term *part = term_part(difference, i);
        if (part->kind == TERM_SYMBOL && !(part->traits & ~TRAITS_FREE) &&
            term_factor(difference, i) == -1)
            return part;
    }
    return NULL;
}

// The guard's one test of where the thread is; NULL if it has others.
static Term *only_place_test(Term *guard) {
    Term *found = NULL;
    for (int i = 0; i < term_conjunct_count(guard); i++) {
        Term *test = term_conjunct(guard, i);
        if (!(test->traits & (TRAIT_THREAD | TRAIT_BLOCK)))
            continue;
        if (found)
            return NULL;
        found = test;
    }
    return found;
}

// The bounds are also the strides of the index, so they are the buffer's dimensions. A thread that
// is within one of them and beyond another is outside it.
bool find_loose_guard(Analysis *analysis, const KernelRun *run, const Access *access,
                      Overrun *overrun) {
    Terms *terms = analysis->terms;
    Term *either = run->is_grid_assumed ? only_place_test(access->guard) : NULL;
    if (!either || either->kind != TERM_OR || !(access->offset->traits & TRAITS_FREE) ||
        !(access->offset->traits & TRAIT_BLOCK))
        return false;
    g_autoptr(Substitution) sample = substitution_new(terms);
    for (int i = 0; i < either->count; i++) {
        Term *bound = bound_of(either->args[i]);
        if (!bound || g_hash_table_contains(sample->results, bound))
            return false;
        substitution_bind(sample, bound, term_constant(terms, SAMPLE_BOUND));
    }
    Access sampled = *access;
    sampled.offset = substitute(sample, access->offset);
    sampled.guard = substitute(sample, access->guard);
    Term *is_beyond = terms->zero;
    for (int i = 0; i < either->count; i++)
        is_beyond = term_or(terms, is_beyond, term_not(terms, substitute(sample, either->args[i])));
    *overrun = (Overrun){.kind = OVERRUN_LOOSE_GUARD, .work = SAMPLE_BOUND};
    return !((sampled.offset->traits | is_beyond->traits) & TRAITS_UNCERTAIN) &&
           find_witness(analysis, run, &sampled, is_beyond, &overrun->witness);
}
