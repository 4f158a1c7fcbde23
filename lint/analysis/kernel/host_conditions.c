#include "lint/analysis/kernel/host_conditions.h"

Term *conditions_on(Terms *terms, Term *path, Term *term) {
    Term *kept = terms->one;
    g_autoptr(GPtrArray) unknowns = term_symbols(terms, term, TRAITS_UNCERTAIN);
    for (int i = 0; i < term_conjunct_count(path); i++) {
        Term *test = term_conjunct(path, i);
        for (guint j = 0; j < unknowns->len; j++)
            if (term_contains(terms, test, unknowns->pdata[j]))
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
