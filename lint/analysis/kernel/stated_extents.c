// A test `i < n` names an index and a bound. An access that takes `i` to be below `n`, and that
// some thread reaches with a greater one, contradicts the kernel's own test.
#include "lint/analysis/kernel/stated_extents.h"

#include "lint/analysis/kernel/footprint.h"
#include "lint/analysis/kernel/host_conditions.h"

// Small and unequal, so that any grid has threads beyond them.
enum { SHORT_SIDE = 5, LONG_SIDE = 7, MOST_ACCESSES = 400 };

// index + slack <= bound, for an unknown bound
typedef struct {
    Term *index, *bound;
    int64_t slack;
    const Access *tested; // an access whose guard has the test
} Limit;

static void add_limits(Terms *terms, const Access *tested, Term *test, GArray *limits) {
    for (int i = 0; (test->kind == TERM_AND || test->kind == TERM_OR) && i < test->count; i++)
        if ((test->args[i]->traits & TRAITS_UNCERTAIN) && (test->args[i]->traits & TRAITS_VARYING))
            add_limits(terms, tested, test->args[i], limits);
    Term *sum = test->kind == TERM_AT_MOST_ZERO ? test->args[0] : terms->zero;
    int64_t slack = term_offset(sum);
    for (int i = 0; i < term_part_count(sum) && slack >= 0 && slack <= 1; i++) {
        Term *bound = term_part(sum, i);
        if (term_factor(sum, i) != -1 || !(bound->traits & TRAITS_UNCERTAIN) ||
            (bound->traits & (TRAIT_THREAD | TRAIT_COUNTER)) ||
            ((bound->traits & TRAIT_GUESS) && !(bound->traits & TRAITS_FREE)))
            continue;
        Limit limit = {term_plus(terms, term_add(terms, sum, bound), -slack), bound, slack, tested};
        if ((limit.index->traits & TRAITS_VARYING) && !(limit.index->traits & TRAIT_DATA))
            g_array_append_val(limits, limit);
    }
}

// One product of unknowns over another; NULL if it is no multiple.
static Term *quotient(Terms *terms, Term *product, Term *divisor) {
    g_autoptr(GPtrArray) factors = g_ptr_array_new();
    for (int i = 0; i < (product->kind == TERM_PRODUCT ? product->count : 1); i++)
        g_ptr_array_add(factors, product->kind == TERM_PRODUCT ? product->args[i] : product);
    for (int i = 0; i < (divisor->kind == TERM_PRODUCT ? divisor->count : 1); i++)
        if (!term_is_constant(divisor) &&
            !g_ptr_array_remove(factors,
                                divisor->kind == TERM_PRODUCT ? divisor->args[i] : divisor))
            return NULL;
    Term *rest = terms->one;
    for (guint i = 0; i < factors->len; i++)
        rest = term_mul(terms, rest, factors->pdata[i]);
    return rest;
}

// What the offset has besides `*stride` times the index; NULL if it has no such multiple.
static Term *beside_index(Terms *terms, Term *offset, Term *index, Term **stride) {
    int last = term_part_count(index) - 1;
    for (int i = 0; i < term_part_count(offset); i++) {
        Term *unit = quotient(terms, term_part(offset, i), term_part(index, last));
        int64_t factor = term_factor(offset, i) / term_factor(index, last);
        if (!unit || (unit->traits & TRAITS_VARYING) || factor <= 0)
            continue;
        *stride = term_scale(terms, unit, factor);
        Term *own = term_mul(terms, *stride, index), *rest = term_sub(terms, offset, own);
        bool is_whole = term_offset(rest) >= 0;
        for (int j = 0; j < term_part_count(own); j++)
            is_whole &= !term_factor_of(rest, term_part(own, j));
        if (is_whole)
            return rest;
    }
    return NULL;
}

// a[(c * h + y) * w + x] says that x < w and y < h: what is further out counts in those units.
static bool is_coordinate(Terms *terms, const Access *access, Term *index, Term *extent) {
    Term *stride, *rest = beside_index(terms, access->offset, index, &stride);
    bool has_outer = false;
    for (int i = 0; rest && i < term_part_count(rest); i++) {
        Term *part = term_part(rest, i), *outer = quotient(terms, part, term_part(stride, 0));
        if (!(part->traits & TRAITS_VARYING) || !outer)
            continue;
        if (!quotient(terms, outer, extent))
            return false;
        has_outer = true;
    }
    return has_outer;
}

// Whether the guard has an upper limit of its own for the index, other than `index <= bound`.
static bool is_limited(Terms *terms, Term *guard, const Limit *limit) {
    for (int i = 0; i < term_conjunct_count(guard); i++) {
        Term *test = term_conjunct(guard, i);
        bool is_loose = test == term_le(terms, limit->index, limit->bound) ||
                        test == term_le(terms, terms->zero, limit->index) ||
                        (test->kind == TERM_OR &&
                         term_contains(terms, test, term_lt(terms, limit->index, limit->bound)));
        if (!is_loose && term_shares_symbol(terms, test, limit->index, TRAIT_THREAD))
            return true;
    }
    return false;
}

// if (i < n) v = a[i]; and then a[i] = v, or b[i] = v + 1. The test holds for both.
static bool is_sibling(Terms *terms, const KernelRun *run, const Access *access,
                       const Limit *limit) {
    const Access *tested = limit->tested;
    Term *test = term_lt(terms, limit->index, limit->bound), *stride;
    Term *rest = beside_index(terms, access->offset, limit->index, &stride);
    if (!rest || !term_is_constant(stride) ||
        term_shares_symbol(terms, rest, limit->index, TRAIT_THREAD) ||
        !term_has_conjunct(tested->guard, test) ||
        !beside_index(terms, tested->offset, limit->index, &stride))
        return false;
    // The bound ends the work, and is no mere threshold: it also ends the loop around the access,
    // or all the loads or all the stores through the index are within it.
    bool ends_loop =
        term_contains(terms, access->guard, limit->bound) && (limit->index->traits & TRAIT_COUNTER);
    if (!ends_loop && (!(limit->index->traits & TRAIT_BLOCK) || !run->is_grid_assumed ||
                       (run->host && run->open_grid[0] && run->open_grid[0]->kind != TERM_SYMBOL) ||
                       (tested->kind == ACCESS_READ) == (access->kind == ACCESS_READ)))
        return false;
    g_autoptr(GPtrArray) threads = term_symbols(terms, limit->index, TRAIT_THREAD);
    const Term *thread = threads->pdata[0];
    bool is_related =
        is_computed_from(terms, access, tested) || is_computed_from(terms, tested, access);
    for (guint i = 0; i < run->accesses->len; i++) {
        const Access *other = run->accesses->pdata[i];
        is_related |= other->object == access->object &&
                      is_tested_with(terms, other->guard, thread, limit->bound);
        if (space_is_on_chip(other->object->space) ||
            !term_shares_symbol(terms, other->offset, limit->index, TRAIT_THREAD))
            continue;
        if (term_has_conjunct(other->guard, term_not(terms, test)) ||
            (other->object == access->object && other->value &&
             value_fills_tail(terms, other->value, limit->bound)) ||
            (!ends_loop && (other->kind == ACCESS_READ) == (tested->kind == ACCESS_READ) &&
             !term_has_conjunct(other->guard, test)))
            return false;
    }
    return is_related;
}

// if (i < n) sum += a[i] + a[i + 128], where no thread's own index is ever i + 128. That element is
// a second item, and no neighbour in a halo. Returns its index, or NULL.
static Term *second_item(Analysis *analysis, const KernelRun *run, const Access *access,
                         const Limit *limit) {
    Terms *terms = analysis->terms;
    const Access *tested = limit->tested;
    Term *own = term_scale(terms, limit->index, access->size);
    Term *distance = term_sub(terms, access->offset, own);
    int64_t ahead = distance->high / access->size;
    if (tested->object != access->object || tested->guard != access->guard || !run->host ||
        (distance->traits & ~TRAIT_COUNTER) || ahead < 2 * WIDEST_STENCIL ||
        (limit->bound->traits & ~TRAITS_FREE) || (tested->offset != own && distance->low != 0))
        return NULL;
    g_autoptr(Substitution) other = other_thread(terms, run, true, true);
    Term *launched = within_grid(terms, run);
    Term *item = term_add(terms, limit->index,
                          term_div(terms, distance, term_constant(terms, access->size)));
    return SOLVE(analysis->solver, NULL,
                 term_eq(terms, substitute(other, limit->index),
                         term_plus(terms, limit->index, ahead)),
                 launched, substitute(other, launched)) == ANSWER_NO
               ? item
               : NULL;
}

// What the access takes to hold of the limit's index, and why. It has no index if the access takes
// nothing to hold, or keeps to it by a test of its own.
static Limit stated_limit(Analysis *analysis, const KernelRun *run, const Access *access,
                          const GArray *limits, const Limit *limit, Overrun *overrun) {
    Terms *terms = analysis->terms;
    bool is_own = limit->tested == access;
    if ((limit->index->traits & TRAIT_THREAD) && (limit->slack || is_own) &&
        !is_limited(terms, access->guard, limit)) {
        *overrun = (Overrun){.kind = OVERRUN_OF_ROW};
        if ((limit->index->traits & TRAIT_BLOCK) &&
            is_coordinate(terms, access, limit->index, limit->bound))
            return *limit;
        *overrun = (Overrun){.kind = OVERRUN_OF_TEST, .evidence = limit->tested->span};
        if (!is_own && limit->tested->guard != access->guard &&
            is_sibling(terms, run, access, limit))
            return *limit;
    }
    // A bound of its own may be the tighter one, unless it is the extent of another coordinate.
    *overrun = (Overrun){.kind = OVERRUN_SWAPPED_EXTENTS};
    for (guint i = 0; i < limits->len && is_own && limit->slack; i++) {
        const Limit *other = &g_array_index(limits, Limit, i);
        if (other->tested == access && other->slack && other->bound != limit->bound &&
            is_coordinate(terms, access, limit->index, other->bound) &&
            is_coordinate(terms, access, other->index, limit->bound))
            return (Limit){.index = limit->index, .bound = other->bound};
    }
    *overrun = (Overrun){.kind = OVERRUN_OF_TEST, .evidence = limit->tested->span};
    return (Limit){.index = limit->slack ? second_item(analysis, run, access, limit) : NULL,
                   .bound = limit->bound};
}

static bool find_thread_beyond(Analysis *analysis, const KernelRun *run, const Access *access,
                               Term *index, Term *bound, Overrun *overrun) {
    Terms *terms = analysis->terms;
    Valuation values = {.terms = terms};
    valuation_set(&values, bound, SHORT_SIDE);
    Term *guard = term_and(terms, term_le(terms, bound, index), within_grid(terms, run));
    g_autoptr(GPtrArray) sizes = term_symbols(terms, guard, SIZE_TRAITS);
    for (int i = 0; i < term_conjunct_count(access->guard); i++) {
        Term *test = term_conjunct(access->guard, i);
        if (!(test->traits & TRAIT_DATA) || term_contains(terms, test, bound))
            guard = term_and(terms, guard, test);
    }
    g_autoptr(GPtrArray) tested = term_symbols(terms, guard, SIZE_TRAITS);
    for (guint i = 0; i < tested->len; i++)
        if (g_ptr_array_find(sizes, tested->pdata[i], NULL) ||
            term_contains(terms, access->offset, tested->pdata[i]))
            valuation_complete(&values, tested->pdata[i], LONG_SIDE);
    for (int i = 0; i < values.count; i++)
        if (size_is_callers(values.sizes[i]))
            return false;
    Term *host = valuation_apply(&values, host_conditions_on(analysis, run, guard));
    guard = valuation_apply(&values, guard);
    Model model;
    if (is_obscure(terms, guard) || SOLVE(analysis->solver, &model, guard, host) != ANSWER_YES)
        return false;
    overrun->witness.thread = thread_in(run, &model, NULL);
    overrun->work = SHORT_SIDE;
    overrun->bound = bound;
    return true;
}

bool contradicts_stated_extent(Analysis *analysis, const KernelRun *run, const Access *access,
                               Overrun *overrun) {
    run = run->symbolic ? run->symbolic : run;
    if (run->accesses->len > MOST_ACCESSES)
        return false;
    g_autoptr(GArray) limits = g_array_new(FALSE, FALSE, sizeof(Limit));
    g_autoptr(GPtrArray) owns = counterparts(run, access);
    for (guint i = 0; i < MIN(owns->len, 2); i++) {
        const Access *own = owns->pdata[i];
        g_array_set_size(limits, 0);
        for (guint j = 0; j < run->accesses->len; j++) {
            const Access *other = run->accesses->pdata[j];
            if (other == own || other->guard != own->guard || other->object == own->object)
                add_limits(analysis->terms, other, other->guard, limits);
        }
        for (guint j = 0; j < limits->len; j++) {
            Limit stated =
                stated_limit(analysis, run, own, limits, &g_array_index(limits, Limit, j), overrun);
            overrun->witness.access = access;
            if (stated.index &&
                find_thread_beyond(analysis, run, own, stated.index, stated.bound, overrun))
                return true;
        }
    }
    return false;
}

static Term *in_first_iteration(Terms *terms, Term *term, Term *others) {
    g_autoptr(GPtrArray) counters = term_symbols(terms, term, TRAIT_COUNTER);
    for (guint i = 0; i < counters->len; i++)
        if (!term_contains(terms, others, counters->pdata[i]))
            term = term_replace(terms, term, counters->pdata[i], terms->zero);
    return term;
}

bool skips_test_of_first_item(Analysis *analysis, const KernelRun *run, const Access *access,
                              Overrun *overrun) {
    Terms *terms = analysis->terms;
    if (run->accesses->len > MOST_ACCESSES || space_is_on_chip(access->object->space) ||
        !(access->offset->traits & TRAIT_THREAD) || (access->offset->traits & TRAIT_DATA))
        return false;
    g_autoptr(GArray) limits = g_array_new(FALSE, FALSE, sizeof(Limit));
    for (guint i = 0; i < run->accesses->len; i++) {
        const Access *other = run->accesses->pdata[i];
        if (other->object == access->object && other->offset != access->offset &&
            in_first_iteration(terms, other->offset, access->offset) == access->offset)
            add_limits(terms, other, other->guard, limits);
    }
    for (guint i = 0; i < limits->len; i++) {
        const Limit *tested = &g_array_index(limits, Limit, i);
        Limit first = {.index = in_first_iteration(terms, tested->index, access->offset),
                       .bound = tested->bound};
        *overrun = (Overrun){.kind = OVERRUN_OF_TEST, .evidence = tested->tested->span};
        overrun->witness.access = access;
        if (first.index != tested->index && (first.index->traits & TRAIT_THREAD) &&
            !is_limited(terms, access->guard, &first) &&
            find_thread_beyond(analysis, run, access, first.index, first.bound, overrun))
            return true;
    }
    return false;
}
