#include "lint/analysis/kernel/rounded_down.h"

#include "lint/analysis/eval/function_summary.h"
#include "lint/analysis/kernel/host_conditions.h"
#include "lint/analysis/kernel/rounding.h"

// Whether the host works out the remainder, or launches again to cover it.
static bool handles_rest(const KernelRun *run, const Calculation *division) {
    for (guint i = 0; i < run->host->remainders->len; i++)
        if (((const Calculation *)run->host->remainders->pdata[i])->left == division->left)
            return true;
    for (guint i = 0; i < run->host->events->len; i++) {
        const Launch *other = ((const Event *)run->host->events->pdata[i])->launch;
        if (other && other->grid[0]->high == 1 && run->grid[0] > 1 &&
            !span_same_start(other->span, run->launch->span))
            return true;
    }
    return false;
}

// Whether the kernel's own guard, or the buffer that it fills, says that `work` items are meant.
static bool is_meant_to_cover(const KernelRun *run, int axis, int64_t work, int64_t covered,
                              bool needs_guard) {
    for (guint i = 0; i < run->index_tests->len; i++) {
        const IndexTest *test = run->index_tests->pdata[i];
        if (test_is_idle(test) && test->bound == work && !test->is_inclusive &&
            test->index->high == covered - 1 && term_factor_of(test->index, run->block_index[axis]))
            return true;
    }
    for (guint i = 0; i < run->accesses->len && !needs_guard; i++) {
        const Access *access = run->accesses->pdata[i];
        const Term *size = run_size_of(run, access->object);
        if (access->kind == ACCESS_WRITE && access->object->origin && size &&
            size->low == work * access->size &&
            access->offset->high == (covered - 1) * access->size)
            return true;
    }
    return false;
}

static Undone rounded_down(const Calculation *division, int64_t work, int64_t per_block) {
    return (Undone){.fault = COVER_ROUNDED_DOWN,
                    .work = work,
                    .per_block = per_block,
                    .covered = work / per_block * per_block,
                    .cause = division->span};
}

// Whether a store stands under `index < work`, where each block has `per_block` indices.
static bool is_guarded_by(Terms *terms, const KernelRun *run, int axis, Term *work,
                          int64_t per_block) {
    for (guint i = 0; i < run->accesses->len; i++) {
        const Access *access = run->accesses->pdata[i];
        for (int j = 0; access->kind == ACCESS_WRITE && j < term_conjunct_count(access->guard);
             j++) {
            const Term *test = term_conjunct(access->guard, j);
            Term *index =
                test->kind == TERM_AT_MOST_ZERO ? term_add(terms, test->args[0], work) : work;
            if (!(index->traits & (TRAITS_UNCERTAIN | TRAIT_COUNTER)) && term_offset(index) == 1 &&
                term_factor_of(index, run->block_index[axis]) == per_block)
                return true;
        }
    }
    return false;
}

// The size could not be picked, but the kernel's guard names the very one that the host divides.
static Undone find_open_rounding_down(Analysis *analysis, const KernelRun *run,
                                      const Calculation *division, int axis) {
    Terms *terms = analysis->terms;
    Term *work = substitute(run->sizes, division->left), *per_block = division->right;
    Term *rest = term_mod(terms, work, per_block);
    if (!term_is_constant(per_block) || per_block->value < 2 || division->is_of_sum ||
        (work->traits & ~(TRAITS_FREE | TRAIT_OPAQUE)) ||
        !is_guarded_by(terms, run, axis, work, per_block->value) || handles_rest(run, division) ||
        SOLVE(analysis->solver, NULL, term_eq(terms, rest, terms->one),
              host_conditions_on(analysis, run, work)) != ANSWER_YES)
        return (Undone){0};
    return rounded_down(division, run->grid[axis] * per_block->value + 1, per_block->value);
}

Undone find_rounding_down(Analysis *analysis, const KernelRun *run, const Calculation *division,
                          int axis) {
    Terms *terms = analysis->terms;
    bool may_stride =
        run->has_strided_loop &&
        (axis == 0 ||
         function_reach(analysis, run->launch->kernel)->axes[BUILTIN_GRID_DIM] >> axis & 1);
    if (division->result != extent_without_floor(terms, run->launch->grid[axis]) || may_stride)
        return (Undone){0};
    const Term *work = substitute(run->sizes, division->left),
               *per_block = substitute(run->sizes, division->right);
    if (!term_is_constant(work))
        return find_open_rounding_down(analysis, run, division, axis);
    if (!term_is_constant(per_block) || run->grid[axis] * run->block[axis] == 1 ||
        per_block->value < 2 || per_block->value % run->block[axis])
        return (Undone){0};
    // A size that was picked as a multiple could as well be one more.
    bool is_free = !term_is_constant(division->left);
    Term *rest = term_mod(terms, division->left, term_constant(terms, per_block->value));
    bool has_rest = is_free ? SOLVE(analysis->solver, NULL, term_truth(terms, rest),
                                    run->launch->path) == ANSWER_YES
                            : rest != terms->zero;
    if (!has_rest ||
        (handles_rest(run, division) &&
         presume(analysis, PRESUMED_REST_ELSEWHERE, run->launch->span)) ||
        !is_meant_to_cover(run, axis, work->value, run->grid[axis] * per_block->value,
                           is_free || division->is_of_sum))
        return (Undone){0};
    return rounded_down(division, work->value + (work->value % per_block->value == 0),
                        per_block->value);
}

Undone launch_rounded_to_nothing(const HostWalk *host, const Launch *launch) {
    for (int axis = 0; axis < 3; axis++) {
        for (guint i = 0; i < host->divisions->len && term_is_false(launch->grid[axis]); i++) {
            const Calculation *division = host->divisions->pdata[i];
            if (division->result == launch->grid[axis] && division->right == launch->block[axis] &&
                term_is_constant(division->right) && term_is_constant(division->left) &&
                division->left->value > 0 && division->left->value < division->right->value - 1)
                return rounded_down(division, division->left->value, division->right->value);
        }
    }
    return (Undone){0};
}
