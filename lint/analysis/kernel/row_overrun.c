#include "lint/analysis/kernel/row_overrun.h"

#include "lint/analysis/kernel/race_search.h"

static Term *column_of(Terms *terms, const KernelRun *run, int axis) {
    return term_add_scaled(terms, run->thread[axis], run->block_index[axis], run->block[axis]);
}

// Whether a part of the offset may count rows, rather than go on along a row or across blocks.
static bool may_count_rows(Terms *terms, const KernelRun *run, const Access *access,
                           const Term *part, int axis) {
    for (int other = 0; other < 3; other++)
        if (part == run->block_index[other])
            return other != axis && !term_factor_of(access->offset, run->thread[other]);
    return !(part->traits & TRAIT_COUNTER) ||
           !is_tested_with(terms, access->guard, part, run->thread[axis]);
}

// The next larger stride in the offset, in elements; 0 if the axis does not run along a row.
static int64_t row_width(Terms *terms, const KernelRun *run, const Access *access, int axis) {
    Term *offset = access->offset, *thread = run->thread[axis], *block = run->block_index[axis];
    int64_t unit = term_factor_of(offset, thread), stride = 0;
    if (unit <= 0 ||
        (!term_is_constant(block) && term_factor_of(offset, block) != unit * run->block[axis]))
        return 0;
    // A loop steps over rows only where no other index does.
    for (int takes_loops = 0; takes_loops < 2 && !stride; takes_loops++) {
        for (int i = 0; i < term_part_count(offset); i++) {
            Term *part = term_part(offset, i);
            int64_t factor = ABS(term_factor(offset, i));
            if (part != thread && term_contains(terms, part, thread))
                return 0;
            if (factor > unit && (!stride || factor < stride) &&
                (takes_loops || !(part->traits & TRAIT_COUNTER)) &&
                may_count_rows(terms, run, access, part, axis))
                stride = factor;
        }
    }
    return stride % unit == 0 ? stride / unit : 0;
}

// A guard with another bound shows that the stride is not the row's length.
static bool has_other_bound(Terms *terms, const KernelRun *run, const Access *access, int axis,
                            int64_t width) {
    Term *column = column_of(terms, run, axis), *guard = access->guard;
    bool skips_elements = term_factor_of(access->offset, run->thread[axis]) != access->size;
    for (guint i = 0; i < run->index_tests->len && skips_elements; i++) {
        const IndexTest *test = run->index_tests->pdata[i];
        if (test->index == column && test_is_idle(test))
            return true;
    }
    for (int i = 0; i < term_conjunct_count(guard); i++) {
        const Term *test = term_conjunct(guard, i);
        if (test->kind != TERM_AT_MOST_ZERO)
            continue;
        Term *excess = term_parts_without(terms, test->args[0], TRAIT_COUNTER);
        // A thread may take a chunk of several elements.
        int64_t chunk = MAX(term_factor_of(excess, run->thread[axis]), 1);
        const Term *last = term_sub(terms, term_scale(terms, column, chunk), excess);
        if (term_is_constant(last) && last->value / chunk > width)
            return true;
    }
    return false;
}

static bool is_spare(const KernelRun *run, const Spill *spill, const Witness *witness) {
    int axis = spill->axis;
    return witness->thread.block[axis] * run->block[axis] + witness->thread.thread[axis] >=
               spill->width &&
           term_factor_of(witness->access->offset, run->thread[axis]);
}

// Spare threads that only repeat the next row's work do no harm.
static bool does_harm(Analysis *analysis, KernelRun *run, const Access *access,
                      const Spill *spill) {
    Terms *terms = analysis->terms;
    Term *size = run_size_of(run, access->object), *column = column_of(terms, run, spill->axis);
    if (size && term_is_constant(size) &&
        SOLVE(analysis->solver, NULL, term_le(terms, term_constant(terms, spill->width), column),
              term_le(terms, size, access->offset), run_guard_within_rows(terms, run, access),
              access->presumed) == ANSWER_YES &&
        !run->is_grid_assumed)
        return true;
    for (Scope scope = SCOPE_BLOCK; scope <= SCOPE_GRID; scope++) {
        const GPtrArray *conflicts = run_conflicts(analysis, run, scope, false);
        for (guint i = 0; i < conflicts->len; i++) {
            const Conflict *conflict = conflicts->pdata[i];
            if (conflict->first.access->object == access->object &&
                is_spare(run, spill, &conflict->first) != is_spare(run, spill, &conflict->second))
                return true;
        }
    }
    return false;
}

static bool find_spill(Analysis *analysis, KernelRun *run, const Access *access, int axis,
                       Spill *spill) {
    Terms *terms = analysis->terms;
    *spill = (Spill){.axis = axis,
                     .width = row_width(terms, run, access, axis),
                     .covered = run->grid[axis] * run->block[axis]};
    if ((run->assumed_grid_axes >> axis & 1) || spill->width < 2 ||
        spill->width >= spill->covered || spill->covered - spill->width >= run->block[axis])
        return false;
    Term *column = column_of(terms, run, axis);
    return !has_other_bound(terms, run, access, axis, spill->width) &&
           !is_bounded_by_unknown(terms, access->guard, column) &&
           find_witness(analysis, run, access,
                        term_and(terms, term_eq(terms, column, term_constant(terms, spill->width)),
                                 run_guard_within_rows(terms, run, access)),
                        &spill->witness) &&
           does_harm(analysis, run, access, spill);
}

static void set_aside(Terms *terms, KernelRun *run, const Spill *spill) {
    Term *is_in_row =
        term_lt(terms, column_of(terms, run, spill->axis), term_constant(terms, spill->width));
    run->within_rows = run->spill ? term_and(terms, run->within_rows, is_in_row) : is_in_row;
    run->conflicts[SCOPE_BLOCK] = run->conflicts[SCOPE_GRID] = NULL;
    if (!run->spill)
        run->spill = arena_copy(run->arena, spill, sizeof *spill);
}

void run_set_spill_aside(Analysis *analysis, KernelRun *run) {
    for (int wants_reads = 0; wants_reads < 2 && !run->is_block_assumed; wants_reads++) {
        for (guint i = 0; i < run->accesses->len; i++) {
            const Access *access = run->accesses->pdata[i];
            if ((access->kind == ACCESS_READ) != wants_reads ||
                space_is_on_chip(access->object->space) ||
                (access->offset->traits & TRAITS_UNCERTAIN))
                continue;
            for (int axis = 0; axis < 3; axis++) {
                Spill spill;
                if (find_spill(analysis, run, access, axis, &spill))
                    set_aside(analysis->terms, run, &spill);
            }
        }
    }
    // Rules may want the uncertain ones too.
    run->conflicts[SCOPE_BLOCK] = run->conflicts[SCOPE_GRID] = NULL;
}
