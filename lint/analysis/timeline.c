#include "lint/analysis/timeline.h"

#include "lint/analysis/witness.h"

enum { SAMPLE_SIZE = 1004, SIZE_TRAITS = TRAITS_FREE | TRAIT_OPAQUE | TRAIT_GUESS };

bool event_can_happen(Analysis *analysis, const Event *event) {
    // A test that was not followed may well rule the path out.
    g_autoptr(GPtrArray) guesses = term_symbols(analysis->terms, event->path, TRAIT_GUESS);
    for (guint i = 0; i < guesses->len; i++)
        if (((const Term *)guesses->pdata[i])->count == 0)
            return false;
    return SOLVE(analysis->solver, NULL, event->path) != ANSWER_NO;
}

// A caller's flag may be set either way, unless the path tests another that may be tied to it.
static bool tests_flag(Term *path) {
    for (int i = 0; i < term_conjunct_count(path); i++)
        if (term_conjunct(path, i)->kind != TERM_AT_MOST_ZERO)
            return true;
    return false;
}

bool event_admits(Analysis *analysis, const Event *event, Term *condition) {
    Terms *terms = analysis->terms;
    for (int i = 0; i < term_conjunct_count(condition); i++) {
        Term *part = term_conjunct(condition, i);
        bool is_unknown = part->traits & (TRAIT_OPAQUE | TRAIT_GUESS |
                                          (tests_flag(event->path) ? TRAIT_PARAMETER : 0));
        if (is_unknown && !term_has_conjunct(event->path, part) &&
            SOLVE(analysis->solver, NULL, term_not(terms, part), event->path) != ANSWER_NO)
            return false;
    }
    return SOLVE(analysis->solver, NULL, condition, event->path) != ANSWER_NO;
}

Term *launch_points_to(const Launch *launch, const Object *object, const Access *access) {
    Term *condition = g_hash_table_lookup(launch->conditions, object);
    return condition ? condition : access->chosen;
}

// Sizes are all alike with a step of zero, and else rise or fall.
static Term *sample(Analysis *analysis, Term *term, const GPtrArray *sizes, int step) {
    g_autoptr(Substitution) values = substitution_new(analysis->terms);
    for (guint i = 0; i < sizes->len; i++) {
        int64_t rank = step < 0 ? sizes->len - 1 - i : i;
        substitution_bind(values, sizes->pdata[i],
                          term_constant(analysis->terms, SAMPLE_SIZE * (1 + rank * ABS(step))));
    }
    return substitute(values, term);
}

Term *with_sample_sizes(Analysis *analysis, Term *term) {
    term = with_real_pitches(analysis, NULL, term);
    g_autoptr(GPtrArray) sizes = term_symbols(analysis->terms, term, SIZE_TRAITS);
    return sample(analysis, term, sizes, 0);
}

bool size_exceeds(Analysis *analysis, Term *a, Term *b, Term *path, bool may_have_more) {
    Terms *terms = analysis->terms;
    a = with_real_pitches(analysis, NULL, a);
    b = with_real_pitches(analysis, NULL, b);
    Term *excess = term_sub(terms, a, b);
    if (term_is_constant(excess))
        return excess->value > 0;
    g_autoptr(GPtrArray) sizes = term_symbols(terms, a, SIZE_TRAITS);
    g_autoptr(GPtrArray) others = term_symbols(terms, b, SIZE_TRAITS);
    for (guint i = 0; i < others->len; i++)
        if (!g_ptr_array_find(sizes, others->pdata[i], NULL))
            return false;
    if (sizes->len > others->len && !may_have_more)
        return false;
    for (int step = -1; step <= 1; step++)
        if (sample(analysis, excess, sizes, step)->low <= 0)
            return false;
    return SOLVE(analysis->solver, NULL, term_le(terms, excess, terms->zero), path) == ANSWER_NO ||
           !term_is_false(sample(analysis, path, sizes, 0)) ||
           SOLVE(analysis->solver, NULL, term_lt(terms, terms->zero, excess), path) == ANSWER_YES;
}
