#include "lint/analysis/kernel/cover.h"
#include "lint/analysis/kernel/rounded_down.h"

#include "lint/analysis/eval/function_summary.h"
#include "lint/analysis/kernel/host_conditions.h"
#include "lint/analysis/kernel/rounding.h"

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

static const Rounding *rounding_along(const KernelRun *run, int axis) {
    for (guint i = 0; i < run->roundings->len; i++)
        if (((const Rounding *)run->roundings->pdata[i])->axis == axis)
            return run->roundings->pdata[i];
    return NULL;
}

static Term *rank_along(Terms *terms, const KernelRun *run, int axis) {
    return term_add_scaled(terms, run->thread[axis], run->block_index[axis], run->block[axis]);
}

// The test of a thread's rank along the axis against `bound`; NULL if there is none.
static const IndexTest *find_guard(Terms *terms, const KernelRun *run, int axis, int64_t bound) {
    for (guint i = 0; i < run->index_tests->len; i++) {
        const IndexTest *test = run->index_tests->pdata[i];
        if (test->index == rank_along(terms, run, axis) && test->bound == bound &&
            !test->is_inclusive)
            return test;
    }
    return NULL;
}

// A grid that is too small however it came about: one thread for each element, and elements left.
static Undone find_too_few_threads(Terms *terms, const KernelRun *run) {
    const Rounding *rounding = rounding_along(run, 0);
    for (guint i = 0; i < run->index_tests->len; i++) {
        const IndexTest *test = run->index_tests->pdata[i];
        if (test->is_inclusive || test->index != rank_along(terms, run, 0) ||
            test->index->high + 1 >= test->bound)
            continue;
        for (guint j = 0; j < run->accesses->len; j++) {
            const Access *access = run->accesses->pdata[j];
            const Term *size = run_size_of(run, access->object);
            bool is_meant = (rounding && rounding->work == test->bound && !rounding->cap) ||
                            (!run->picked && size && size->low == test->bound * access->size);
            if (is_meant && access->kind == ACCESS_WRITE &&
                access->offset == term_scale(terms, test->index, access->size) &&
                !is_reached_by_other_work(run, access->object) &&
                !is_written_elsewhere(run, access))
                return (Undone){.fault = COVER_TOO_FEW_THREADS,
                                .work = test->bound,
                                .covered = test->index->high + 1,
                                .access = access,
                                .cause = test->span};
        }
    }
    return (Undone){0};
}

// Whether a loop may take the access over the elements that later blocks were meant to.
static bool loops_over_blocks(const Access *access, int64_t block_bytes) {
    for (int i = 0; i < term_part_count(access->offset); i++) {
        const Term *part = term_part(access->offset, i);
        if ((part->traits & TRAIT_COUNTER) && term_factor(access->offset, i) <= block_bytes &&
            part->high >= block_bytes / MAX(term_factor(access->offset, i), 1))
            return true;
    }
    return false;
}

static Undone find_ignored_block(Terms *terms, const KernelRun *run, const Rounding *rounding) {
    const Access *example = NULL;
    Term *thread = run->thread[rounding->axis];
    for (guint i = 0; i < run->accesses->len && rounding->steps > 1; i++) {
        const Access *access = run->accesses->pdata[i];
        int64_t bytes = term_factor_of(access->offset, thread) * run->block[rounding->axis];
        if (access->object->space >= SPACE_SHARED)
            continue;
        if ((!term_is_constant(rounding->index) &&
             (term_contains(terms, access->offset, rounding->index) ||
              term_contains(terms, access->guard, rounding->index))) ||
            ((access->offset->traits | access->guard->traits) & TRAIT_TICKET) ||
            (bytes && loops_over_blocks(access, bytes)))
            return (Undone){0};
        if (term_contains(terms, access->offset, thread) &&
            !(access->offset->traits & TRAIT_DATA) && (!example || example->kind == ACCESS_READ))
            example = access;
    }
    if (!example || run->launch->kernel->is_damaged)
        return (Undone){0};
    return (Undone){.fault = COVER_BLOCK_IGNORED,
                    .work = rounding->work,
                    .per_block = rounding->per_step,
                    .access = example,
                    .axis = rounding->axis,
                    .cause = example->span};
}

static bool is_launched_again(const KernelRun *run) {
    for (guint i = 0; i < run->host->events->len; i++) {
        const Launch *other = ((const Event *)run->host->events->pdata[i])->launch;
        if (other && other != run->launch && span_same_start(other->span, run->launch->span) &&
            other->grid[0] != run->launch->grid[0])
            return true;
    }
    return false;
}

// What shows that each thread along the axis stands for one item: its guard, or else its store.
static Span find_one_each(Terms *terms, const KernelRun *run, const Rounding *rounding) {
    for (guint i = 0; i < run->index_tests->len && rounding->per_step == 1; i++) {
        const IndexTest *test = run->index_tests->pdata[i];
        if (test->index == rounding->index && test->bound == rounding->work)
            return test->span;
    }
    const IndexTest *guard = find_guard(terms, run, rounding->axis, rounding->work);
    for (guint i = 0; i < run->accesses->len && !guard; i++) {
        const Access *access = run->accesses->pdata[i];
        int64_t bytes = term_factor_of(access->offset, run->thread[rounding->axis]);
        if (access->kind == ACCESS_WRITE && bytes && !run->has_strided_loop &&
            !run->counters->len &&
            term_factor_of(access->offset, rounding->index) == bytes * rounding->per_step)
            return access->span;
    }
    return guard ? guard->span : (Span){0};
}

static bool strides_from(Terms *terms, const KernelRun *run, const Term *index) {
    for (guint i = 0; i < run->stride_loops->len; i++)
        if (term_contains(terms, ((const StrideLoop *)run->stride_loops->pdata[i])->start, index))
            return true;
    return false;
}

// A cap that is a multiple of a device's property is a number of blocks to keep it busy. The
// property alone may be the limit on the grid.
static Undone find_capped(Analysis *analysis, const KernelRun *run, const Rounding *rounding) {
    enum { USUAL_PROCESSORS = 132 };
    Terms *terms = analysis->terms;
    const Term *cap = rounding->cap ? rounding->cap : terms->zero;
    int64_t blocks = term_is_constant(cap)         ? cap->value
                     : term_common_factor(cap) > 1 ? term_common_factor(cap) * USUAL_PROCESSORS
                                                   : 0;
    Span one_each = find_one_each(terms, run, rounding);
    if (blocks <= 0 || blocks >= INT32_MAX / rounding->per_step || !one_each.file ||
        strides_from(terms, run, rounding->index) ||
        (is_launched_again(run) && presume(analysis, PRESUMED_REST_ELSEWHERE, run->launch->span)) ||
        function_reach(analysis, run->launch->kernel)->axes[BUILTIN_GRID_DIM] >> rounding->axis & 1)
        return (Undone){0};
    int64_t covered = blocks * rounding->per_step;
    if (SOLVE(analysis->solver, NULL, term_lt(terms, term_constant(terms, covered), rounding->size),
              conditions_on(terms, run->launch->path, rounding->size)) != ANSWER_YES)
        return (Undone){0};
    return (Undone){.fault = COVER_CAPPED,
                    .work = covered + 1,
                    .per_block = rounding->per_step,
                    .covered = covered,
                    .axis = rounding->axis,
                    .cause = one_each};
}

static Undone find_swapped(Terms *terms, const KernelRun *run, const Rounding *rounding) {
    int64_t covered = run->grid[rounding->axis] * run->block[rounding->axis];
    for (int axis = 0; axis < 3; axis++) {
        const Rounding *other = rounding_along(run, axis);
        const IndexTest *guard = other && other->work > covered && !rounding->cap
                                     ? find_guard(terms, run, rounding->axis, other->work)
                                     : NULL;
        if (guard && find_guard(terms, run, axis, rounding->work) &&
            !find_guard(terms, run, rounding->axis, rounding->work))
            return (Undone){.fault = COVER_AXES_SWAPPED,
                            .work = other->work,
                            .covered = covered,
                            .axis = rounding->axis,
                            .cause = guard->span};
    }
    return (Undone){0};
}

// With a block for every item that the host counts, the loop makes one pass and nothing is lost.
static bool may_repeat(const KernelRun *run, const StrideLoop *loop) {
    const Rounding *rounding = rounding_along(run, 0);
    return loop->repeats || !(loop->start->traits & TRAIT_BLOCK) || !rounding || rounding->cap;
}

static Undone find_spoilt_passes(const KernelRun *run) {
    for (guint i = 0; i < run->stride_loops->len; i++) {
        const StrideLoop *loop = run->stride_loops->pdata[i];
        if (!may_repeat(run, loop) ||
            (!loop->repeats && run_scope(run) == PROVED && !loop->is_open))
            continue;
        if (loop->advanced)
            return (Undone){.fault = COVER_POINTER_ADVANCED,
                            .covered = loop->step,
                            .cause = loop->advance,
                            .pointer = loop->advanced->name};
        if (loop->early_return.file)
            return (Undone){
                .fault = COVER_EARLY_RETURN, .covered = loop->step, .cause = loop->early_return};
    }
    return (Undone){0};
}

static bool is_shared_out_by_block(const KernelRun *run) {
    for (guint i = 0; i < run->accesses->len; i++) {
        const Access *access = run->accesses->pdata[i];
        if ((access->offset->traits & TRAIT_THREAD) && (access->offset->traits & TRAIT_BLOCK))
            return true;
    }
    return false;
}

// A loop that steps by the whole grid from a start that is the same in every block.
static Undone find_stride_without_block(Analysis *analysis, const KernelRun *run) {
    for (guint i = 0; i < run->stride_loops->len; i++) {
        const StrideLoop *loop = run->stride_loops->pdata[i];
        const Reach *reach = function_reach(analysis, run->launch->kernel);
        if (run->host && loop->start == run->thread[0] &&
            loop->step == run->grid[0] * run->block[0] && (reach->axes[BUILTIN_GRID_DIM] & 1) &&
            (run->grid[0] > 1 ||
             ((run->assumed_grid_axes & 1) && !(reach->axes[BUILTIN_BLOCK_IDX] & 1))) &&
            !is_shared_out_by_block(run))
            return (Undone){.fault = COVER_BLOCK_IGNORED,
                            .work = 2 * run->block[0],
                            .per_block = run->block[0],
                            .cause = loop->span};
    }
    return (Undone){0};
}

// The same where the size could not be picked: the grid grows with it all the same.
static Undone find_ignored_open_block(Analysis *analysis, const KernelRun *run) {
    Terms *terms = analysis->terms;
    Term *size, *divisor;
    if (!run->host || run->is_block_assumed || !(run->assumed_grid_axes & 1) ||
        (function_reach(analysis, run->launch->kernel)->axes[BUILTIN_BLOCK_IDX] & 1) ||
        run->has_strided_loop ||
        !extent_rounds_up(terms, extent_without_limits(terms, run->launch->grid[0], NULL), &size,
                          &divisor) ||
        substitute(run->sizes, divisor) != term_constant(terms, run->block[0]))
        return (Undone){0};
    return find_ignored_block(terms, run,
                              &(Rounding){.index = run->block_index[0],
                                          .work = 2 * run->block[0],
                                          .per_step = run->block[0],
                                          .steps = 2});
}

// The same where the host divides exactly, and so does not round.
static Undone find_ignored_exact_block(Analysis *analysis, const KernelRun *run,
                                       const Calculation *division) {
    if (division->result != run->launch->grid[0] || division->right != run->launch->block[0] ||
        run->has_strided_loop ||
        (function_reach(analysis, run->launch->kernel)->axes[BUILTIN_BLOCK_IDX] & 1))
        return (Undone){0};
    return find_ignored_block(analysis->terms, run,
                              &(Rounding){.index = run->block_index[0],
                                          .work = run->grid[0] * run->block[0],
                                          .per_step = run->block[0],
                                          .steps = run->grid[0]});
}

// A block along x for each item, in a kernel that asks for its other axes alone.
static Undone find_ignored_first_axis(Analysis *analysis, const KernelRun *run) {
    unsigned asked = function_reach(analysis, run->launch->kernel)->axes[BUILTIN_BLOCK_IDX];
    if (!run->host || !asked || (asked & 1) || run->block[0] > 1 ||
        run->launch->grid[0]->high <= 1 || run->launch->kernel->is_damaged)
        return (Undone){0};
    for (guint i = 0; i < run->accesses->len; i++) {
        const Access *access = run->accesses->pdata[i];
        if (access->kind == ACCESS_WRITE && access->object->space < SPACE_SHARED &&
            (function_reach(analysis, run->launch->kernel)->own_thread_axes & 1))
            return (Undone){.fault = COVER_BLOCK_IGNORED,
                            .work = MAX(run->grid[0], 2),
                            .per_block = 1,
                            .access = access,
                            .cause = access->span};
    }
    return (Undone){0};
}

// A block for each item, up to a cap.
static Undone find_capped_blocks(Analysis *analysis, const KernelRun *run, int axis) {
    Term *extent = run->host ? run->launch->grid[axis] : analysis->terms->one;
    for (int side = 0; side < 2 && extent->kind == TERM_MIN; side++) {
        Term *size = extent->args[side], *cap = extent->args[!side];
        if (term_is_constant(cap) && size->kind == TERM_SYMBOL &&
            substitute(run->sizes, size)->low == run->grid[axis])
            return find_capped(analysis, run,
                               &(Rounding){.axis = axis,
                                           .index = run->block_index[axis],
                                           .work = run->grid[axis],
                                           .per_step = 1,
                                           .size = size,
                                           .cap = cap});
    }
    return (Undone){0};
}

Undone run_undone_work(Analysis *analysis, KernelRun *run) {
    if (run->is_at_limits)
        return (Undone){0};
    const GPtrArray *roundings = run_roundings(analysis, run);
    Undone undone = find_spoilt_passes(run);
    if (!undone.fault)
        undone = find_stride_without_block(analysis, run);
    if (!undone.fault)
        undone = find_ignored_open_block(analysis, run);
    if (!undone.fault)
        undone = find_ignored_first_axis(analysis, run);
    for (int axis = 0; axis < 3 && !undone.fault; axis++)
        undone = find_capped_blocks(analysis, run, axis);
    for (guint i = 0; i < roundings->len && !undone.fault; i++) {
        const Rounding *rounding = roundings->pdata[i];
        if (rounding->axis < 0 || rounding->vector)
            continue;
        if (run->grid[rounding->axis] > 1)
            undone = find_ignored_block(analysis->terms, run, rounding);
        if (!undone.fault)
            undone = find_capped(analysis, run, rounding);
        if (!undone.fault && !run->has_strided_loop)
            undone = find_swapped(analysis->terms, run, rounding);
    }
    if (!run->host || run->is_block_assumed)
        return undone;
    for (guint i = 0; i < run->host->divisions->len; i++)
        for (int axis = 0; axis < 3 && !undone.fault; axis++)
            undone = find_rounding_down(analysis, run, run->host->divisions->pdata[i], axis);
    for (guint i = 0; i < run->host->divisions->len && !undone.fault; i++)
        undone = find_ignored_exact_block(analysis, run, run->host->divisions->pdata[i]);
    if (!undone.fault && !run->is_grid_assumed && !run->has_strided_loop)
        undone = find_too_few_threads(analysis->terms, run);
    return undone;
}
