// Two accesses are unordered if their threads have passed equally many barriers.
#include "lint/analysis/kernel/race_pair.h"

#include "lint/cuda/arch.h"

// What it rests on that two counts of barriers differ by `gap`.
static Verdict ground_of_gap(const Pairing *pairing, Term *gap) {
    Terms *terms = pairing->terms;
    Term *sure = term_parts_without(terms, gap, TRAITS_UNCERTAIN);
    const Term *rest = term_sub(terms, gap, sure);
    if (sure == gap || (sure->low > 0 && rest->low >= 0) || (sure->high < 0 && rest->high <= 0))
        return PROVED;
    g_autoptr(GPtrArray) guesses = term_symbols(terms, gap, TRAIT_GUESS);
    for (guint i = 0; i < guesses->len; i++)
        if (((const Term *)guesses->pdata[i])->symbol == pairing->analysis->unknown_syncs)
            return PRESUMED_POSSIBLE_BARRIER;
    return PRESUMED_BARRIER_COUNTS;
}

// Takes the guards as given, which settles phases that depend on the same tests.
static Need same_phase(const Pairing *pairing, const Access *a, const Access *b, Scope scope) {
    Terms *terms = pairing->terms;
    Term *left = a->phase[scope], *right = of_other(pairing, b->phase[scope]);
    Term *gap = term_sub(terms, left, right);
    if (!(gap->traits & TRAITS_UNCERTAIN) || gap->low > 0 || gap->high < 0)
        return (Need){term_eq(terms, left, right), ground_of_gap(pairing, gap)};
    g_autoptr(Substitution) given = substitution_new(terms);
    Term *guards = term_and(terms, a->guard, of_other(pairing, b->guard));
    for (int i = 0; i < term_conjunct_count(guards); i++) {
        substitution_bind(given, term_conjunct(guards, i), terms->one);
        substitution_bind(given, term_not(terms, term_conjunct(guards, i)), terms->zero);
    }
    left = substitute(given, left);
    right = substitute(given, right);
    return (Need){term_surely_equal(terms, left, right),
                  ground_of_gap(pairing, term_sub(terms, left, right))};
}

// In lockstep, only the lanes of one and the same store are unordered.
static Need within_warp(const Pairing *pairing, const Access *a, const Access *b) {
    Terms *terms = pairing->terms;
    const AnalysisOptions *options = pairing->analysis->options;
    bool is_lockstep = arch_runs_warps_in_lockstep(options->targets[options->target_count - 1]);
    if (is_lockstep && a != b)
        return (Need){terms->zero, PROVED};
    Need need = same_phase(pairing, a, b, SCOPE_WARP);
    for (guint i = 0; is_lockstep && i < pairing->run->counters->len; i++) {
        Term *counter = pairing->run->counters->pdata[i];
        if (term_contains(terms, a->offset, counter) ||
            (a->value && term_contains(terms, a->value, counter)))
            need.condition = term_and(terms, need.condition,
                                      term_eq(terms, counter, of_other(pairing, counter)));
    }
    return need;
}

Need pair_timing(const Pairing *pairing, const Access *a, const Access *b) {
    Terms *terms = pairing->terms;
    Need wide = same_phase(pairing, a, b, pairing->scope);
    if (pairing->scope == SCOPE_GRID || term_is_false(wide.condition))
        return wide;
    Need narrow = within_warp(pairing, a, b);
    return (Need){term_and(terms, wide.condition,
                           term_or(terms, term_not(terms, pairing->share_warp), narrow.condition)),
                  verdict_worse(wide.otherwise, narrow.otherwise)};
}
