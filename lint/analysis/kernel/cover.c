#include "lint/analysis/kernel/cover.h"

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

static bool is_reached_by_other_work(const KernelRun *run, const Object *object) {
    for (guint i = 0; i < run->host->events->len; i++) {
        const Launch *other = ((const Event *)run->host->events->pdata[i])->launch;
        for (int j = 0; other && !span_same_start(other->span, run->launch->span) &&
                        j < other->kernel->parameter_count;
             j++)
            if (term_factor_of(other->arguments[j], object->base))
                return true;
    }
    return false;
}

static bool is_written_elsewhere(const KernelRun *run, const Access *write) {
    for (guint i = 0; i < run->accesses->len; i++) {
        const Access *other = run->accesses->pdata[i];
        if (other->object == write->object && other->kind != ACCESS_READ &&
            other->offset != write->offset)
            return true;
    }
    return false;
}

// A grid that is too small however it came about: one thread for each element, and elements left.
static Undone find_too_few_threads(Terms *terms, const KernelRun *run) {
    for (guint i = 0; i < run->index_tests->len; i++) {
        const IndexTest *test = run->index_tests->pdata[i];
        bool is_whole_index = !test->is_inclusive &&
                              test->index == term_add_scaled(terms, run->thread[0],
                                                             run->block_index[0], run->block[0]);
        for (guint j = 0;
             j < run->accesses->len && is_whole_index && test->index->high + 1 < test->bound; j++) {
            const Access *access = run->accesses->pdata[j];
            const Term *size = run_size_of(run, access->object);
            if (access->kind != ACCESS_WRITE || !size || size->low != test->bound * access->size ||
                access->offset != term_scale(terms, test->index, access->size) ||
                is_reached_by_other_work(run, access->object) || is_written_elsewhere(run, access))
                continue;
            return (Undone){COVER_TOO_FEW_THREADS, test->bound, run->block[0],
                            test->index->high + 1, access,      test->span};
        }
    }
    return (Undone){0};
}

static Undone rounded_down(const Calculation *division, int64_t work, int64_t per_block) {
    return (Undone){COVER_ROUNDED_DOWN,           work, per_block,
                    work / per_block * per_block, NULL, division->span};
}

static Undone find_rounding_down(Analysis *analysis, const KernelRun *run,
                                 const Calculation *division, int axis) {
    Terms *terms = analysis->terms;
    if (division->result != run->launch->grid[axis])
        return (Undone){0};
    const Term *work = substitute(run->sizes, division->left),
               *per_block = substitute(run->sizes, division->right);
    if (!term_is_constant(work) || !term_is_constant(per_block) ||
        run->grid[axis] * run->block[axis] == 1 || per_block->value < 2 ||
        per_block->value % run->block[axis])
        return (Undone){0};
    // A size that was picked as a multiple could as well be one more.
    bool is_free = !term_is_constant(division->left);
    Term *rest = term_mod(terms, division->left, term_constant(terms, per_block->value));
    bool has_rest = is_free ? SOLVE(analysis->solver, NULL, term_truth(terms, rest),
                                    run->launch->path) == ANSWER_YES
                            : rest != terms->zero;
    if (!has_rest || handles_rest(run, division) ||
        !is_meant_to_cover(run, axis, work->value, run->grid[axis] * per_block->value,
                           is_free || division->is_of_sum))
        return (Undone){0};
    return rounded_down(division, work->value + (work->value % per_block->value == 0),
                        per_block->value);
}

Undone run_undone_work(Analysis *analysis, const KernelRun *run) {
    Undone undone = {0};
    if (!run->host || run->is_block_assumed || run->is_at_limits || run->has_strided_loop)
        return undone;
    for (guint i = 0; i < run->host->divisions->len; i++)
        for (int axis = 0; axis < 3 && !undone.fault; axis++)
            undone = find_rounding_down(analysis, run, run->host->divisions->pdata[i], axis);
    if (!undone.fault && !run->picked && !run->is_grid_assumed)
        undone = find_too_few_threads(analysis->terms, run);
    return undone;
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
