#include "lint/analysis/kernel/stated_extents.h"

#include "lint/analysis/kernel/footprint.h"
#include "lint/analysis/kernel/host_conditions.h"

// Small and unequal, so that any grid has threads beyond them.
enum { SHORT_SIDE = 5, LONG_SIDE = 7, MOST_ACCESSES = 400 };

typedef struct {
    Analysis *analysis;
    Terms *terms;
    const KernelRun *run; // in which the sizes are symbols
    const Access *access;
} Statement;

// index + slack <= bound, for an unknown bound
typedef struct {
    Term *index, *bound;
    int64_t slack;
} Limit;

static bool limit_in(Terms *terms, Term *test, int part, Limit *limit) {
    Term *sum = test->kind == TERM_AT_MOST_ZERO ? test->args[0] : terms->zero;
    if (part >= term_part_count(sum) || term_factor(sum, part) != -1)
        return false;
    *limit = (Limit){.bound = term_part(sum, part), .slack = term_offset(sum)};
    limit->index = term_plus(terms, term_add(terms, sum, limit->bound), -limit->slack);
    return (limit->bound->traits & TRAITS_UNCERTAIN) &&
           !(limit->bound->traits & (TRAIT_THREAD | TRAIT_COUNTER)) &&
           (!(limit->bound->traits & TRAIT_GUESS) || (limit->bound->traits & TRAITS_FREE)) &&
           (limit->index->traits & TRAITS_VARYING) && !(limit->index->traits & TRAIT_DATA);
}

// What the offset has besides a multiple of the index; NULL if it has no such multiple.
static Term *beside_index(Terms *terms, Term *offset, Term *index, int64_t *unit) {
    int last = term_part_count(index) - 1;
    *unit = term_factor_of(offset, term_part(index, last)) / term_factor(index, last);
    Term *rest = term_add_scaled(terms, offset, index, -*unit);
    for (int i = 0; i < term_part_count(index); i++)
        if (term_factor_of(rest, term_part(index, i)))
            return NULL;
    return *unit > 0 ? rest : NULL;
}

static bool is_multiple_of(Term *part, const Term *factor) {
    for (int i = 0; part->kind == TERM_PRODUCT && i < part->count; i++)
        if (part->args[i] == factor)
            return true;
    return part == factor;
}

// Whether all that varies in `rest` is a multiple of `stride`, and something does.
static bool counts_in(Term *rest, const Term *stride) {
    for (int i = 0; i < term_part_count(rest); i++)
        if ((term_part(rest, i)->traits & TRAITS_VARYING) &&
            !is_multiple_of(term_part(rest, i), stride))
            return false;
    return rest->traits & TRAITS_VARYING;
}

static bool find_thread(const Statement *statement, Term *condition, Term *bound,
                        Overrun *overrun) {
    Terms *terms = statement->terms;
    const Access *access = statement->access;
    Valuation values = {.terms = terms};
    valuation_set(&values, bound, SHORT_SIDE);
    Term *guard = term_and(terms, condition, within_grid(terms, statement->run));
    for (int i = 0; i < term_conjunct_count(access->guard); i++) {
        Term *test = term_conjunct(access->guard, i);
        if (!(test->traits & TRAIT_DATA) || term_contains(terms, test, bound))
            guard = term_and(terms, guard, test);
    }
    g_autoptr(GPtrArray) sizes = term_symbols(terms, guard, SIZE_TRAITS);
    Term *host = host_conditions_on(statement->analysis, statement->run, guard);
    for (guint i = 0; i < sizes->len; i++)
        if (term_contains(terms, condition, sizes->pdata[i]) ||
            term_contains(terms, access->offset, sizes->pdata[i]) ||
            term_contains(terms, within_grid(terms, statement->run), sizes->pdata[i]))
            valuation_complete(&values, sizes->pdata[i], LONG_SIDE);
    for (int i = 0; i < values.count; i++)
        if (size_is_callers(values.sizes[i]))
            return false;
    g_autoptr(Substitution) numbers = valuation_bindings(&values);
    Model model;
    if (is_obscure(terms, substitute(numbers, guard)) ||
        SOLVE(statement->analysis->solver, &model, substitute(numbers, guard),
              substitute(numbers, host)) != ANSWER_YES)
        return false;
    overrun->witness.thread = thread_in(statement->run, &model, NULL);
    overrun->work = SHORT_SIDE;
    overrun->bound = bound;
    return true;
}

// a[(layer * h + y) * w + x] under x < h && y < w.
static bool find_swapped_extents(const Statement *statement, Limit column, Overrun *overrun) {
    Terms *terms = statement->terms;
    Term *guard = statement->access->guard;
    int64_t unit;
    Term *rows = beside_index(terms, statement->access->offset, column.index, &unit);
    Limit row;
    for (int i = 0; rows && i < term_conjunct_count(guard); i++) {
        for (int part = 0; part < term_part_count(term_conjunct(guard, i)->args[0]); part++) {
            if (!limit_in(terms, term_conjunct(guard, i), part, &row) || row.slack != 1 ||
                row.bound == column.bound)
                continue;
            Term *layers =
                term_add_scaled(terms, rows, term_mul(terms, row.index, row.bound), -unit);
            *overrun = (Overrun){.kind = OVERRUN_SWAPPED_EXTENTS};
            if (counts_in(layers, row.bound) && counts_in(layers, column.bound) &&
                find_thread(statement, term_le(terms, row.bound, column.index), row.bound, overrun))
                return true;
        }
    }
    return false;
}

// Whether the guard has an upper limit of its own for the index, other than `index <= bound`.
static bool is_limited(Terms *terms, Term *guard, Limit limit, unsigned traits) {
    Term *inclusive = term_le(terms, limit.index, limit.bound);
    for (int i = 0; i < term_conjunct_count(guard); i++) {
        Term *test = term_conjunct(guard, i);
        bool is_loose = test == inclusive || test == term_le(terms, terms->zero, limit.index) ||
                        (test->kind == TERM_OR &&
                         term_contains(terms, test, term_lt(terms, limit.index, limit.bound)));
        if (!is_loose && term_shares_symbol(terms, test, limit.index, traits))
            return true;
    }
    return false;
}

// a[y * w + x] says that x < w. The kernel tests x against w, so it expects threads beyond it.
static bool find_column_past_row(const Statement *statement, Limit limit, Overrun *overrun) {
    Terms *terms = statement->terms;
    const Access *access = statement->access;
    int64_t unit;
    Term *rest = beside_index(terms, access->offset, limit.index, &unit);
    *overrun = (Overrun){.kind = OVERRUN_OF_ROW};
    return rest && term_offset(rest) >= 0 && counts_in(rest, limit.bound) &&
           !is_limited(terms, access->guard, limit, TRAIT_THREAD) &&
           (limit.index->traits & TRAIT_THREAD) && (limit.index->traits & TRAIT_BLOCK) &&
           find_thread(statement, term_le(terms, limit.bound, limit.index), limit.bound, overrun);
}

static bool is_computed_from(Terms *terms, const Access *write, const Access *read) {
    if (!write->value || read->kind != ACCESS_READ)
        return false;
    g_autoptr(GPtrArray) loads = term_pieces(terms, write->value, TRAIT_DATA);
    for (guint i = 0; i < loads->len; i++) {
        const Term *load = loads->pdata[i];
        if (load->kind == TERM_SYMBOL && load->count == 2 && load->args[1] == read->offset)
            return true;
    }
    return false;
}

static bool is_tested_against(Terms *terms, Term *guard, const Term *bound) {
    for (int i = 0; i < term_conjunct_count(guard); i++)
        if ((term_conjunct(guard, i)->traits & TRAIT_THREAD) &&
            term_contains(terms, term_conjunct(guard, i), bound))
            return true;
    return false;
}

// if (i < n) v = a[i]; and then a[i] = v, or b[i] = v + 1, with no test.
static bool find_untested_sibling(const Statement *statement, const Access *tested, Limit limit,
                                  Overrun *overrun) {
    Terms *terms = statement->terms;
    const KernelRun *run = statement->run;
    const Access *access = statement->access;
    Term *test = term_lt(terms, limit.index, limit.bound);
    int64_t unit;
    Term *rest = beside_index(terms, access->offset, limit.index, &unit);
    if (!rest || !(limit.index->traits & TRAIT_THREAD) || term_offset(rest) < 0 ||
        term_shares_symbol(terms, rest, limit.index, TRAIT_THREAD) ||
        !term_has_conjunct(tested->guard, test) ||
        !beside_index(terms, tested->offset, limit.index, &unit) ||
        is_limited(terms, access->guard, limit, TRAIT_THREAD))
        return false;
    // The bound ends the work, and is no mere threshold: it also ends the loop around the access,
    // or all the loads or all the stores through the index are within it.
    bool ends_loop =
        term_contains(terms, access->guard, limit.bound) && (limit.index->traits & TRAIT_COUNTER);
    if (!ends_loop && (!(limit.index->traits & TRAIT_BLOCK) || !run->is_grid_assumed ||
                       (run->host && run->open_grid[0] && run->open_grid[0]->kind != TERM_SYMBOL) ||
                       (tested->kind == ACCESS_READ) == (access->kind == ACCESS_READ)))
        return false;
    bool is_related =
        is_computed_from(terms, access, tested) || is_computed_from(terms, tested, access);
    for (guint i = 0; i < run->accesses->len; i++) {
        const Access *other = run->accesses->pdata[i];
        is_related |=
            other->object == access->object && is_tested_against(terms, other->guard, limit.bound);
        if (space_is_on_chip(other->object->space) ||
            !term_shares_symbol(terms, other->offset, limit.index, TRAIT_THREAD))
            continue;
        if (term_has_conjunct(other->guard, term_not(terms, test)) ||
            (other->object == access->object && other->value &&
             value_fills_tail(terms, other->value, limit.bound)) ||
            (!ends_loop && (other->kind == ACCESS_READ) == (tested->kind == ACCESS_READ) &&
             !term_has_conjunct(other->guard, test)))
            return false;
    }
    *overrun = (Overrun){.kind = OVERRUN_OF_TEST, .evidence = tested->span};
    return is_related && find_thread(statement, term_not(terms, test), limit.bound, overrun);
}

// if (i < n) sum += a[i] + a[i + 128], where no thread's own index is ever i + 128. That element is
// a second item, and no neighbour in a halo.
static bool find_untested_item(const Statement *statement, const Access *tested, Limit limit,
                               Overrun *overrun) {
    Terms *terms = statement->terms;
    const Access *access = statement->access;
    const Term *distance = term_sub(terms, access->offset, tested->offset);
    int64_t ahead = distance->value / access->size;
    if (tested->object != access->object || !term_is_constant(distance) ||
        ahead < 2 * WIDEST_STENCIL || !statement->run->host ||
        (limit.bound->traits & ~TRAITS_FREE) ||
        tested->offset != term_scale(terms, limit.index, access->size) ||
        tested->guard != access->guard)
        return false;
    g_autoptr(Substitution) other = other_thread(terms, statement->run, true, true);
    Term *launched = within_grid(terms, statement->run);
    *overrun = (Overrun){.kind = OVERRUN_OF_TEST, .evidence = tested->span};
    return SOLVE(
               statement->analysis->solver, NULL,
               term_eq(terms, substitute(other, limit.index), term_plus(terms, limit.index, ahead)),
               launched, substitute(other, launched)) == ANSWER_NO &&
           find_thread(statement, terms->one, limit.bound, overrun);
}

// x < w || y < h, as the only test of a flat index that is split into `x` and `y` by `w`.
static bool find_either_bound(const Statement *statement, Term *test, Overrun *overrun) {
    Terms *terms = statement->terms;
    const Access *access = statement->access;
    Limit limits[3] = {0};
    for (int i = 0; i < test->count; i++) {
        Term *arm = test->args[i];
        int part = 0, parts = arm->kind == TERM_AT_MOST_ZERO ? term_part_count(arm->args[0]) : 0;
        while (i < 3 && part < parts &&
               !(limit_in(terms, arm, part, &limits[i]) && limits[i].bound->kind == TERM_SYMBOL))
            part++;
        if (i == 3 || part == parts || limits[i].slack != 1 ||
            (i && (limits[i].index == limits[0].index || limits[i].bound == limits[0].bound)) ||
            !term_shares_symbol(terms, access->offset, limits[i].index, TRAIT_THREAD))
            return false;
    }
    for (int i = 0; i < term_conjunct_count(access->guard); i++)
        if (term_conjunct(access->guard, i) != test &&
            term_shares_symbol(terms, term_conjunct(access->guard, i), test, TRAIT_THREAD))
            return false;
    *overrun = (Overrun){.kind = OVERRUN_OF_ROW};
    bool is_split = term_contains(terms, limits[0].index, limits[1].bound) ||
                    term_contains(terms, limits[1].index, limits[0].bound);
    for (int i = 0; i < test->count && is_split && !(access->offset->traits & TRAIT_DATA); i++)
        if (find_thread(statement, term_not(terms, test->args[i]), limits[i].bound, overrun))
            return true;
    return false;
}

static bool contradicts_test(const Statement *statement, const Access *other, Term *test,
                             Overrun *overrun) {
    bool is_own = other == statement->access;
    for (int i = 0; test->kind == TERM_OR && is_own && i < test->count; i++)
        if (contradicts_test(statement, other, test->args[i], overrun))
            return true;
    if (test->kind == TERM_OR)
        return is_own && find_either_bound(statement, test, overrun);
    Limit limit;
    for (int i = 0; test->kind == TERM_AT_MOST_ZERO && i < term_part_count(test->args[0]); i++) {
        if (!limit_in(statement->terms, test, i, &limit) || limit.slack < !is_own ||
            limit.slack > 1)
            continue;
        if (term_has_conjunct(statement->access->guard, test) && !is_own) {
            if (find_untested_item(statement, other, limit, overrun))
                return true;
        } else if (find_column_past_row(statement, limit, overrun) ||
                   (limit.slack == 1 &&
                    (is_own ? find_swapped_extents(statement, limit, overrun)
                            : find_untested_sibling(statement, other, limit, overrun)))) {
            return true;
        }
    }
    return false;
}

bool contradicts_stated_extent(Analysis *analysis, const KernelRun *run, const Access *access,
                               Overrun *overrun) {
    const KernelRun *symbolic = run->symbolic ? run->symbolic : run;
    Statement statement = {analysis, analysis->terms, symbolic, NULL};
    const GPtrArray *accesses = symbolic->accesses;
    int counterparts = 0;
    for (guint i = 0; i < accesses->len && accesses->len <= MOST_ACCESSES && counterparts < 2;
         i++) {
        const Access *own = statement.access = accesses->pdata[i];
        if (own->kind != access->kind || !have_same_place(own, access))
            continue;
        counterparts++;
        for (guint j = 0; j < accesses->len; j++) {
            const Access *other = accesses->pdata[j];
            for (int k = 0; k < term_conjunct_count(other->guard); k++) {
                Term *test = term_conjunct(other->guard, k);
                if ((test->traits & TRAITS_UNCERTAIN) && (test->traits & TRAITS_VARYING) &&
                    (other->object == own->object || !term_has_conjunct(own->guard, test)) &&
                    contradicts_test(&statement, other, test, overrun)) {
                    overrun->witness.access = access;
                    return true;
                }
            }
        }
    }
    return false;
}
