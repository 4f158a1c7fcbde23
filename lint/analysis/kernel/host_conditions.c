#include "lint/analysis/kernel/host_conditions.h"

// `unknowns` is a set.
static bool names_one_of(Terms *terms, Term *test, GHashTable *unknowns) {
    g_autoptr(GPtrArray) pieces = term_pieces(terms, test, TRAITS_UNCERTAIN);
    for (guint i = 0; i < pieces->len; i++)
        if (g_hash_table_contains(unknowns, pieces->pdata[i]))
            return true;
    return false;
}

Term *conditions_on(Terms *terms, Term *path, Term *term) {
    Term *kept = terms->one;
    g_autoptr(GPtrArray) symbols = term_symbols(terms, term, TRAITS_UNCERTAIN);
    g_autoptr(GHashTable) unknowns = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < symbols->len; i++)
        g_hash_table_add(unknowns, symbols->pdata[i]);
    for (int i = 0; symbols->len > 0 && i < term_conjunct_count(path); i++) {
        Term *test = term_conjunct(path, i);
        if (symbols->len == 1 ? term_contains(terms, test, symbols->pdata[0])
                              : names_one_of(terms, test, unknowns))
            kept = term_and(terms, kept,
                            test->traits & TRAIT_GUESS & ~term->traits ? terms->zero : test);
    }
    return kept;
}

Term *host_conditions_on(Analysis *analysis, const KernelRun *run, Term *term) {
    return conditions_on(analysis->terms, substitute(run->sizes, run->launch->path), term);
}

bool host_allows(Analysis *analysis, const KernelRun *run, Term *unknown, Term *value) {
    Term *tests = host_conditions_on(analysis, run, unknown);
    return SOLVE(analysis->solver, NULL, term_replace(analysis->terms, tests, unknown, value)) ==
           ANSWER_YES;
}
