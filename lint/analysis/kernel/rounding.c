#include "lint/analysis/kernel/rounding.h"
#include "lint/analysis/kernel/host_conditions.h"

enum { SAMPLE_STEPS = 4, WIDEST_VECTOR = 16 };

// The size that (dividend / divisor) + extra is the rounded-up quotient of.
static Term *rounded_size(Terms *terms, Term *dividend, Term *divisor, int64_t extra) {
    return term_plus(terms, term_add_scaled(terms, dividend, divisor, extra - 1), 1);
}

// n / d + (n % d != 0), in any of its spellings.
static bool tests_remainder(Terms *terms, Term *extent, Term **size, Term **divisor) {
    g_autoptr(GPtrArray) pieces = term_pieces(terms, extent, TRAITS_UNCERTAIN);
    for (guint i = 0; i < pieces->len; i++) {
        const Term *piece = pieces->pdata[i];
        if (piece->kind != TERM_DIV && piece->kind != TERM_MOD)
            continue;
        *size = piece->args[0];
        *divisor = piece->args[1];
        Term *quotient = term_div(terms, *size, *divisor), *rest = term_mod(terms, *size, *divisor);
        if (term_replace(terms, extent, rest, terms->one) == term_plus(terms, quotient, 1) &&
            term_replace(terms, extent, rest, terms->zero) == quotient)
            return true;
        Term *is_short = term_lt(terms, term_mul(terms, quotient, *divisor), *size);
        if (extent == term_choice(terms, is_short, term_plus(terms, quotient, 1), quotient) ||
            extent == term_add(terms, quotient, is_short))
            return true;
    }
    return false;
}

bool extent_rounds_up(Terms *terms, Term *extent, Term **size, Term **divisor) {
    const Term *quotient =
        term_part_count(extent) == 1 && term_factor(extent, 0) == 1 ? term_part(extent, 0) : NULL;
    if (!quotient || quotient->kind != TERM_DIV)
        return tests_remainder(terms, extent, size, divisor);
    Term *dividend = quotient->args[0];
    *divisor = quotient->args[1];
    *size = rounded_size(terms, dividend, *divisor, term_offset(extent));
    if (term_offset(extent) || !term_is_constant(*divisor))
        return term_offset(extent) == 1 || term_factor_of(dividend, term_part(*divisor, 0));
    return term_offset(dividend) * 2 >= (*divisor)->value;
}

Term *extent_without_limits(Terms *terms, Term *extent, Term **cap) {
    bool is_choice = extent->kind == TERM_CHOICE;
    if (extent->kind != TERM_MIN && extent->kind != TERM_MAX && !is_choice)
        return extent;
    for (int side = 0; side < 2; side++) {
        Term *count = extent->args[is_choice + side], *limit = extent->args[is_choice + !side],
             *size, *divisor;
        Term *inner_cap = NULL, *inner = extent_without_limits(terms, count, &inner_cap);
        if (!extent_rounds_up(terms, inner, &size, &divisor) ||
            (is_choice && !term_contains(terms, extent->args[0], term_part(count, 0))))
            continue;
        if (cap)
            *cap = extent->kind == TERM_MAX || limit == terms->one ? inner_cap : limit;
        return inner;
    }
    return extent;
}

Term *extent_without_floor(Terms *terms, Term *extent) {
    bool is_choice = extent->kind == TERM_CHOICE;
    for (int side = 0; side < 2 && (extent->kind == TERM_MAX || is_choice); side++) {
        Term *count = extent->args[is_choice + side];
        if (extent->args[is_choice + !side] == terms->one && count->kind == TERM_DIV &&
            (!is_choice || term_contains(terms, extent->args[0], count)))
            return count;
    }
    return extent;
}

static void add(KernelRun *run, Rounding rounding, const Term *work, const Term *per_step) {
    if (!term_is_constant(work) || !term_is_constant(per_step) || per_step->value < 2 ||
        work->value < 1 || work->value > INT64_C(1) << 40)
        return;
    rounding.work = work->value;
    rounding.per_step = per_step->value;
    rounding.steps = (work->value + per_step->value - 1) / per_step->value;
    if (rounding.axis < 0 || rounding.cap || rounding.steps == run->grid[rounding.axis])
        g_ptr_array_add(run->roundings, arena_copy(run->arena, &rounding, sizeof rounding));
}

// A number has lost its history, so the latest division that gives it and suits the block counts.
static void add_constant_axis(Terms *terms, KernelRun *run, int axis) {
    const GPtrArray *divisions = run->host->divisions;
    for (guint i = divisions->len; i-- > 0;) {
        const Calculation *division = divisions->pdata[i];
        int64_t extra = run->grid[axis] - division->result->low;
        if (!division->is_of_sum || !term_is_constant(division->left) ||
            division->right != run->launch->block[axis] || extra < 0 || extra > 1)
            continue;
        Term *size = rounded_size(terms, division->left, division->right, extra);
        add(run,
            (Rounding){.axis = axis,
                       .index = run->block_index[axis],
                       .size = size,
                       .span = division->span},
            size, substitute(run->sizes, division->right));
        return;
    }
}

static void add_axis(Terms *terms, KernelRun *run, int axis) {
    Rounding rounding = {.axis = axis, .index = run->block_index[axis]};
    Term *extent = extent_without_limits(terms, run->launch->grid[axis], &rounding.cap), *divisor,
         *width;
    if (term_is_constant(extent))
        add_constant_axis(terms, run, axis);
    if (!extent_rounds_up(terms, extent, &rounding.size, &divisor))
        return;
    add(run, rounding, substitute(run->sizes, rounding.size), substitute(run->sizes, divisor));
    if (extent_rounds_up(terms, rounding.size, &rounding.size, &width) &&
        width->high <= WIDEST_VECTOR) {
        rounding.vector = width->high;
        add(run, rounding, substitute(run->sizes, rounding.size),
            substitute(run->sizes, term_mul(terms, divisor, width)));
    }
}

// A ragged number for a loop's one unknown size, if the host lets it through.
static Substitution *sample_size(Analysis *analysis, KernelRun *run, Term *size, int64_t per_step) {
    Terms *terms = analysis->terms;
    Term *unknown = term_part(size, 0);
    if (term_part_count(size) != 1 || term_factor(size, 0) != 1 || unknown->kind != TERM_SYMBOL ||
        (unknown->traits & ~TRAITS_FREE))
        return NULL;
    Substitution *sample =
        arena_adopt(run->arena, substitution_new(terms), (GDestroyNotify)substitution_free);
    substitution_bind(
        sample, unknown,
        term_constant(terms, SAMPLE_STEPS * per_step + per_step / 2 - term_offset(size)));
    return host_allows(analysis, run, unknown, substitute(sample, unknown)) ? sample : NULL;
}

// Each loop that runs up to the quotient.
static void add_loops(Analysis *analysis, KernelRun *run, const Calculation *division) {
    Terms *terms = analysis->terms;
    for (guint i = 0;
         i < run->counters->len && term_is_constant(division->right) && division->right->value > 1;
         i++) {
        Term *counter = run->counters->pdata[i];
        for (int extra = 0; extra < 2; extra++) {
            Term *count = term_plus(terms, division->result, extra);
            bool is_bound = term_is_constant(count) && counter->high + 1 == count->value;
            Term *goes_on = term_lt(terms, counter, count);
            for (guint j = 0; j < run->accesses->len && !is_bound && !term_is_constant(count); j++)
                is_bound =
                    term_has_conjunct(((const Access *)run->accesses->pdata[j])->guard, goes_on);
            if (!is_bound)
                continue;
            Rounding rounding = {.axis = -1,
                                 .index = counter,
                                 .span = division->span,
                                 .size =
                                     rounded_size(terms, division->left, division->right, extra)};
            if (!term_is_constant(rounding.size))
                rounding.sample = sample_size(analysis, run, rounding.size, division->right->value);
            add(run, rounding,
                rounding.sample ? substitute(rounding.sample, rounding.size) : rounding.size,
                division->right);
        }
    }
}

const GPtrArray *run_roundings(Analysis *analysis, KernelRun *run) {
    enum { MOST_DIVISIONS = 16 };
    if (run->roundings)
        return run->roundings;
    run->roundings = arena_list(run->arena);
    if (!run->host || run->is_block_assumed)
        return run->roundings;
    for (int axis = 0; axis < 3; axis++)
        add_axis(analysis->terms, run, axis);
    for (guint i = 0; i < MIN(run->divisions->len, MOST_DIVISIONS); i++)
        add_loops(analysis, run, run->divisions->pdata[i]);
    return run->roundings;
}
