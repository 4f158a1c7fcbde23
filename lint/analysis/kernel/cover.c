#include "lint/analysis/kernel/cover.h"

#include "lint/analysis/eval/function_summary.h"
#include "lint/analysis/kernel/host_conditions.h"
#include "lint/analysis/memory/contents.h"

static bool is_given(const Launch *launch, const Object *object) {
    for (int i = 0; i < launch->kernel->parameter_count; i++)
        if (term_factor_of(launch->arguments[i], object->base))
            return true;
    return !launch->kernel->body;
}

// Whether the grid's count rounds by it. One that the kernel is given too is the amount of work.
static bool is_own_quotient(Terms *terms, const Launch *launch, Term *count, const Term *quotient) {
    for (int i = 0; i < launch->kernel->parameter_count; i++)
        if (term_contains(terms, launch->arguments[i], quotient))
            return false;
    return term_contains(terms, count, quotient);
}

// Whether a term's roundings include a remainder, or the grid's own quotient.
static bool follows_rounding(Terms *terms, Term *term, const Launch *launch, Term *count) {
    g_autoptr(GPtrArray) pieces = term_pieces(terms, term, SIZE_TRAITS);
    for (guint i = 0; i < pieces->len; i++) {
        const Term *piece = pieces->pdata[i];
        if (piece->kind == TERM_MOD ||
            (piece->kind == TERM_DIV && is_own_quotient(terms, launch, count, piece)))
            return true;
    }
    return false;
}

// Which turn is whose may be a member of a struct.
static bool have_unequal_member(Analysis *analysis, const Launch *a, const Launch *b, int index) {
    const Contents *own = launch_members(analysis, a, index),
                   *other = launch_members(analysis, b, index);
    for (int i = 0; own && other && i < own->count; i++)
        if (own->count != other->count || own->cells[i].value != other->cells[i].value)
            return true;
    return false;
}

// Another launch on the same buffer starts where this one ends, or takes turns with it; or the host
// works out the remainder for some other use than the grid.
static bool is_rest_done_elsewhere(Analysis *analysis, const KernelRun *run, const Undone *undone) {
    Terms *terms = analysis->terms;
    const Launch *launch = run->launch;
    Term *count = launch->grid[undone->axis];
    for (guint i = 0; i < run->host->remainders->len && undone->fault == COVER_ROUNDED_DOWN; i++) {
        const Calculation *remainder = run->host->remainders->pdata[i];
        if (!term_contains(terms, count, term_part(remainder->result, 0)) &&
            (term_is_constant(count)
                 ? remainder->left->low == undone->work
                 : is_own_quotient(terms, launch, count,
                                   term_div(terms, remainder->left, remainder->right))))
            return true;
    }
    for (guint i = 0; i < run->host->events->len; i++) {
        const Launch *other = ((const Event *)run->host->events->pdata[i])->launch;
        if (!other || other == launch || !is_given(other, undone->access->object))
            continue;
        bool is_next_chunk =
            span_same_start(other->span, launch->span) && undone->fault != COVER_ROUNDED_DOWN;
        if (other->grid[undone->axis] != count && (is_next_chunk || other->grid[0]->high == 1))
            return true;
        for (int j = 0; j < other->kernel->parameter_count; j++) {
            Term *given = other->arguments[j];
            bool is_number = other->kernel->parameters[j]->type->kind == TYPE_INT;
            const Term *shift = other->kernel == launch->kernel
                                    ? term_sub(terms, given, launch->arguments[j])
                                    : term_parts_without(terms, given, TRAIT_ADDRESS);
            if (other->kernel == launch->kernel && undone->fault == COVER_GAPS &&
                have_unequal_member(analysis, launch, other, j))
                return true;
            if (shift != terms->zero &&
                (follows_rounding(terms, given, launch, count) ||
                 shift->low == undone->covered * (is_number ? 1 : undone->access->size) ||
                 (is_number && other->kernel == launch->kernel && undone->fault == COVER_GAPS)))
                return true;
        }
    }
    return false;
}

static bool is_presumed_done(Analysis *analysis, const KernelRun *run, const Undone *undone) {
    return is_rest_done_elsewhere(analysis, run, undone) &&
           presume(analysis, PRESUMED_REST_ELSEWHERE, run->launch->span);
}

// Whether a loop may take the access over the elements that later blocks were meant to.
static bool loops_over_blocks(Terms *terms, const Access *access, Term *blocks,
                              int64_t block_bytes) {
    for (int i = 0; i < term_part_count(access->offset); i++) {
        Term *part = term_part(access->offset, i);
        if ((part->traits & TRAIT_COUNTER) && !term_contains(terms, part, term_part(blocks, 0)) &&
            term_factor(access->offset, i) <= block_bytes &&
            part->high >= block_bytes / MAX(term_factor(access->offset, i), 1))
            return true;
    }
    return false;
}

// Whether the host gives the axis a block for each so many items.
static bool shares_out_items(Terms *terms, const KernelRun *run, int axis) {
    Term *count = run->launch->grid[axis], *open = substitute(run->symbolic->sizes, count);
    g_autoptr(GPtrArray) sizes = term_symbols(terms, open, SIZE_TRAITS);
    for (guint i = 0; i < sizes->len; i++)
        if (plain_steps(terms, open, sizes->pdata[i]).period > 1 || run->block[axis] == 1)
            return true;
    return count->low > 1 && division_behind_grid(run->host, run->launch, axis);
}

// The host may keep this instance of the kernel for a grid of one block.
static bool may_have_two_blocks(Analysis *analysis, const KernelRun *symbolic, int axis) {
    Term *count = symbolic->open_grid[axis];
    return SOLVE(analysis->solver, NULL, term_lt(analysis->terms, analysis->terms->one, count),
                 host_conditions_on(analysis, symbolic, count)) == ANSWER_YES;
}

// k<<<(n + 255) / 256, 256>>>(a), and in the kernel a[threadIdx.x]: every block does the same.
static Undone find_ignored_block(Analysis *analysis, const KernelRun *run, int axis) {
    Terms *terms = analysis->terms;
    const KernelRun *symbolic = run->symbolic;
    const Access *example = NULL;
    Term *thread = symbolic->thread[axis], *block = symbolic->block_index[axis];
    bool has_threads = !term_is_constant(thread);
    for (guint i = 0; i < symbolic->accesses->len && !term_is_constant(block); i++) {
        const Access *access = symbolic->accesses->pdata[i];
        int64_t bytes = term_factor_of(access->offset, thread) * run->block[axis];
        if (space_is_on_chip(access->object->space))
            continue;
        if (term_contains(terms, access->offset, block) ||
            term_contains(terms, access->guard, block) ||
            ((access->offset->traits | access->guard->traits) & TRAIT_TICKET) ||
            (bytes &&
             loops_over_blocks(terms, access, run_grid_extent(terms, symbolic, axis), bytes)))
            return (Undone){0};
        bool shows_items =
            has_threads
                ? term_contains(terms, term_parts_without(terms, access->offset, TRAIT_DATA),
                                thread)
                : access->kind == ACCESS_WRITE &&
                      (access->offset->traits & (TRAIT_BLOCK | TRAIT_DATA)) == TRAIT_BLOCK &&
                      (function_reach(analysis, run->launch->kernel)->own_thread_axes >> axis & 1);
        if (shows_items && (!example || example->kind == ACCESS_READ))
            example = access;
    }
    if (!example || run->launch->kernel->is_damaged || symbolic->unfollowed->len ||
        !shares_out_items(terms, run, axis) || !may_have_two_blocks(analysis, symbolic, axis))
        return (Undone){0};
    return (Undone){.fault = COVER_BLOCK_IGNORED,
                    .work = MAX(run->grid[axis], 2) * run->block[axis],
                    .per_block = run->block[axis],
                    .access = example,
                    .axis = axis,
                    .cause = example->span};
}

// With a block for every item that the host counts, a stride loop never gets to a second iteration.
static bool may_repeat(Terms *terms, const KernelRun *run, const StrideLoop *loop) {
    enum { LARGE_SIZE = 1 << 28 };
    if (loop->repeats || !(loop->start->traits & TRAIT_BLOCK) || !run->host)
        return true;
    for (int i = 0; i < run->values.count && run->symbolic && run->symbolic->open_grid[0]; i++) {
        Term *count = run->symbolic->open_grid[0], *size = run->values.sizes[i];
        if (plain_steps(terms, count, size).rounds_up &&
            valuation_with(run->values, size, LARGE_SIZE, count) >
                valuation_with(run->values, size, LARGE_SIZE / 2, count))
            return false;
    }
    return true;
}

static Undone find_spoilt_iterations(Terms *terms, const KernelRun *run) {
    for (guint i = 0; i < run->stride_loops->len; i++) {
        const StrideLoop *loop = run->stride_loops->pdata[i];
        if ((!loop->advanced && !loop->early_return.file) || !may_repeat(terms, run, loop) ||
            (!loop->repeats && run_scope(run) == PROVED && !loop->is_open))
            continue;
        if (loop->advanced)
            return (Undone){.fault = COVER_POINTER_ADVANCED,
                            .covered = loop->step,
                            .cause = loop->advance,
                            .pointer = loop->advanced->name};
        return (Undone){
            .fault = COVER_EARLY_RETURN, .covered = loop->step, .cause = loop->early_return};
    }
    return (Undone){0};
}

Undone run_undone_work(Analysis *analysis, KernelRun *run) {
    Undone undone = run->is_at_limits ? (Undone){0} : find_spoilt_iterations(analysis->terms, run);
    if (undone.fault || run->is_at_limits || !run->symbolic)
        return undone;
    for (int axis = 0; axis < 3 && !undone.fault; axis++)
        undone = find_ignored_block(analysis, run, axis);
    if (undone.fault)
        return undone;
    undone = find_unreached_items(analysis, run, false);
    return undone.fault && is_presumed_done(analysis, run, &undone) ? (Undone){0} : undone;
}

Undone run_uncovered_size(Analysis *analysis, KernelRun *run) {
    if (!run->symbolic || run->has_strided_loop)
        return (Undone){0};
    Undone undone = find_unreached_items(analysis, run, true);
    return !undone.fault || run_undone_work(analysis, run).fault ||
                   is_presumed_done(analysis, run, &undone)
               ? (Undone){0}
               : undone;
}

Undone launch_rounded_to_nothing(const HostWalk *host, const Launch *launch) {
    for (int axis = 0; axis < 3; axis++) {
        const Calculation *division = division_behind_grid(host, launch, axis);
        if (division && term_is_false(launch->grid[axis]) && division->left->value > 0 &&
            division->left->value < division->right->value - 1)
            return (Undone){.fault = COVER_ROUNDED_DOWN,
                            .work = division->left->value,
                            .per_block = division->right->value,
                            .cause = division->span};
    }
    return (Undone){0};
}
