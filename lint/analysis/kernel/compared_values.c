#include "lint/analysis/kernel/compared_values.h"

#include "lint/analysis/kernel/footprint.h"

enum { MOST_ACCESSES = 400, MOST_COMPARISONS = 8 };

typedef struct {
    Term *test;
    const Access *access; // whose guard or value has it
} Comparison;

static void add_comparisons(Terms *terms, const KernelRun *run, const Access *access, Term *term,
                            GHashTable *all) {
    g_autoptr(GPtrArray) pieces = term_pieces(terms, term, TRAIT_DATA);
    for (guint i = 0; i < pieces->len; i++) {
        Term *test = pieces->pdata[i];
        if (!term_is_truth(test) || test->count != 1)
            continue;
        Term *rest = term_parts_without(terms, test->args[0], TRAIT_DATA | TRAITS_VARYING);
        Term *own = term_sub(terms, test->args[0], rest), *load = term_part(own, 0);
        if (term_part_count(own) != 1 || ABS(term_factor(own, 0)) != 1 || !load->symbol)
            continue;
        // An assertion says which values do not occur.
        if (term_contains(terms, run->ordering.trapped, term_not(terms, test)))
            continue;
        if (!g_hash_table_contains(all, load))
            g_hash_table_insert(all, load, arena_list(run->arena));
        g_ptr_array_add(g_hash_table_lookup(all, load),
                        arena_copy(run->arena, &(Comparison){test, access}, sizeof(Comparison)));
    }
}

GHashTable *comparisons_of_loads(Terms *terms, const KernelRun *run) {
    GHashTable *all = arena_table(run->arena), *seen = arena_table(run->arena);
    for (guint i = 0; i < MIN(run->accesses->len, MOST_ACCESSES); i++) {
        const Access *access = run->accesses->pdata[i];
        if (g_hash_table_add(seen, access->guard))
            add_comparisons(terms, run, access, access->guard, all);
        if (access->value && access->value->kind == TERM_CHOICE)
            add_comparisons(terms, run, access, access->value->args[0], all);
    }
    return all;
}

// Any other unknown on the way may be what says that this index is valid: a mask, or a mode that
// the caller sets.
static bool is_otherwise_checked(Terms *terms, const Access *access, const Comparison *comparison,
                                 Term *index) {
    for (int i = 0; i < term_conjunct_count(access->guard); i++) {
        Term *test = term_conjunct(access->guard, i);
        bool is_own = term_contains(terms, test, index);
        if (is_own ? test->kind == TERM_OR &&
                         (test->traits & ~index->traits & (TRAITS_FREE | TRAIT_OPAQUE))
                   : (test->traits & TRAITS_UNCERTAIN) &&
                         !term_has_conjunct(comparison->access->guard, test))
            return true;
    }
    return false;
}

// A marker such as -1 or UINT_MAX is outside any buffer.
static bool is_marker(const Term *value) {
    return term_is_constant(value) && (value->value < 0 || value->value >= INT32_MAX);
}

static bool is_presumed_away(Analysis *analysis, const Access *access, const Term *index,
                             const Term *value) {
    if (access->guard->traits & TRAIT_GUESS)
        return presume(analysis, PRESUMED_MARKER_IN_FLAG, access->span);
    return (index->traits & TRAIT_TICKET) && is_marker(value) &&
           presume(analysis, PRESUMED_UNMARKED_COUNTS, access->span);
}

// A value that is no marker must be just past a known end.
static bool overruns_at(Analysis *analysis, const KernelRun *run, const Access *access, Term *size,
                        Term *index, Term *value, Witness *witness) {
    Terms *terms = analysis->terms;
    Access taken = *access;
    taken.offset = term_replace(terms, access->offset, index, value);
    taken.guard = term_replace(terms, access->guard, index, value);
    Term *is_outside =
        term_constant(terms, size && term_is_true(term_eq(terms, taken.offset, size)));
    if (is_marker(value) && !(taken.offset->traits & TRAITS_UNCERTAIN & ~SIZE_TRAITS)) {
        Valuation strides = {.terms = terms};
        valuation_complete(&strides, taken.offset, SAMPLE_NUMBER);
        taken.offset = valuation_apply(&strides, taken.offset);
        taken.guard = valuation_apply(&strides, taken.guard);
        is_outside = value->value < 0 ? term_lt(terms, taken.offset, terms->zero)
                                      : term_constant(terms, taken.offset->low >= INT32_MAX);
    }
    return !term_is_false(is_outside) && value->low >= index->low && value->low <= index->high &&
           find_witness(analysis, run, &taken, is_outside, witness);
}

bool find_compared_overrun(Analysis *analysis, const KernelRun *run, GHashTable *comparisons,
                           const Access *access, Term *size, Overrun *overrun) {
    Terms *terms = analysis->terms;
    g_autoptr(GPtrArray) loads = term_symbols(terms, access->offset, TRAIT_DATA);
    Term *index = loads->len == 1 ? loads->pdata[0] : NULL;
    const GPtrArray *all = index ? g_hash_table_lookup(comparisons, index) : NULL;
    for (guint i = 0; all && i < MIN(all->len, MOST_COMPARISONS); i++) {
        const Comparison *comparison = all->pdata[i];
        Term *sum = comparison->test->args[0];
        int64_t sign = term_factor_of(sum, index);
        Term *edge = term_add_scaled(terms, index, sum, -sign);
        bool is_order = comparison->test->kind == TERM_AT_MOST_ZERO;
        // A helper may allow for markers that this caller never has.
        bool is_elsewhere = comparison->access->calls && access->calls &&
                            comparison->access->calls->callee != access->calls->callee &&
                            !term_contains(terms, access->guard, comparison->test);
        if (is_elsewhere || is_obscure(terms, access->guard) ||
            is_otherwise_checked(terms, access, comparison, index))
            continue;
        for (int side = 0; side <= is_order; side++) {
            Term *value = term_plus(terms, edge, side * sign);
            *overrun = (Overrun){.kind = OVERRUN_AT_COMPARED_VALUE,
                                 .bound = value,
                                 .evidence = comparison->access->span};
            if (!(is_order && value->high < -1) &&
                overruns_at(analysis, run, access, size, index, value, &overrun->witness) &&
                !is_presumed_away(analysis, access, index, value))
                return true;
        }
    }
    return false;
}
