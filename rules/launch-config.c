#include "lint/analysis/eval/function_summary.h"
#include "lint/analysis/host/timeline.h"
#include "lint/cuda/arch.h"
#include "rules/rule.h"

static bool may_opt_in(const IrUnit *unit) {
    for (guint i = 0; i < unit->functions->len; i++)
        if (g_str_has_suffix(((const IrFunction *)unit->functions->pdata[i])->name, "SetAttribute"))
            return true;
    return false;
}

// What is wrong with the shape on `arch`; NULL if nothing is. An axis that is not known is 1.
static const char *excess(RuleContext *context, const Launch *launch, const int64_t *grid,
                          const int64_t *block, int64_t shared, int arch) {
    const ArchLimits *limits = arch_limits(arch);
    double threads = (double)block[0] * (double)block[1] * (double)block[2];
    if (threads > (double)limits->threads)
        return text(context, "has %.0f threads in a block, but sm_%d allows %" PRId64, threads,
                    arch, limits->threads);
    if (launch->kernel->launch_bound && threads > launch->kernel->launch_bound)
        return text(context, "has %.0f threads in a block, but its __launch_bounds__ allow %d",
                    threads, launch->kernel->launch_bound);
    for (int axis = 0; axis < 3; axis++) {
        if (block[axis] > limits->block[axis])
            return text(context, "has %" PRId64 " threads along %c, but sm_%d allows %" PRId64,
                        block[axis], "xyz"[axis], arch, limits -> block[axis]);
        if (grid[axis] > limits->grid[axis])
            return text(context, "has %" PRId64 " blocks along %c, but sm_%d allows %" PRId64,
                        grid[axis], "xyz"[axis], arch, limits -> grid[axis]);
    }
    if (shared > limits->shared_bytes && !(arch >= 70 && may_opt_in(context->unit)))
        return text(
            context, "asks for %" PRId64 " bytes of shared memory, but sm_%d allows %" PRId64 "%s",
            shared, arch, limits->shared_bytes, arch >= 70 ? " without cudaFuncSetAttribute" : "");
    return NULL;
}

static Finding *check_limits(RuleContext *context, const Launch *launch, const int64_t *grid,
                             const int64_t *block, int64_t static_shared) {
    // Limits only grow with the architecture, so the oldest target decides.
    const char *fault =
        excess(context, launch, grid, block, static_shared + launch->shared_bytes->low,
               context->options->targets[0]);
    if (!fault)
        return NULL;
    Finding *finding =
        report(context, launch->span, NULL, "this launch of `%s` %s", launch->kernel->name, fault);
    finding->help = "the kernel does not run at all: use smaller blocks and more of them, or loop "
                    "in the kernel";
    note_calls(context, finding, launch->calls);
    return finding;
}

static void report_rounding(RuleContext *context, const Launch *launch, const Calculation *division,
                            int64_t work, int64_t per_block) {
    Finding *finding =
        report(context, launch->span, NULL,
               "the grid of `%s` is rounded down, so work is left undone", launch->kernel->name);
    finding->label = text(
        context, "%" PRId64 " / %" PRId64 " is %" PRId64 ", which leaves out the last %" PRId64,
        work, per_block, work / per_block, work % per_block);
    finding->help = "round up, as in (n + size - 1) / size, and guard the index in the kernel";
    note(context, finding, division->span, "the division is here");
}

static bool add_shared_variable(const IrExpr *expr, void *data) {
    if (expr->variable && expr->variable->storage == STORAGE_SHARED &&
        !g_ptr_array_find(data, expr->variable, NULL))
        g_ptr_array_add(data, expr->variable);
    return true;
}

// The compiler already refuses too much of it alone.
static int64_t static_shared_bytes(const Launch *launch) {
    g_autoptr(GPtrArray) variables = g_ptr_array_new();
    if (launch->shared_bytes->low > 0)
        visit_expressions(launch->kernel->body, add_shared_variable, variables);
    int64_t bytes = 0;
    for (guint i = 0; i < variables->len; i++)
        bytes += ((const IrVariable *)variables->pdata[i])->type->size;
    return bytes;
}

static void check_host(RuleContext *context) {
    const HostWalk *host = context->host;
    for (guint i = 0; i < host->events->len; i++) {
        const Event *event = host->events->pdata[i];
        const Launch *launch = event->launch;
        if (!launch)
            continue;
        int64_t grid[3], block[3];
        for (int axis = 0; axis < 3; axis++) {
            grid[axis] = MAX(launch->grid[axis]->low, 1);
            block[axis] = MAX(launch->block[axis]->low, 1);
            for (guint j = 0;
                 j < host->divisions->len && launch->grid[axis] == context->terms->zero; j++) {
                const Calculation *division = host->divisions->pdata[j];
                if (division->result == launch->grid[axis] &&
                    division->right == launch->block[axis] && term_is_constant(division->right) &&
                    term_is_constant(division->left) && division->left->value > 0 &&
                    division->left->value < division->right->value - 1 &&
                    event_can_happen(context->analysis, event))
                    report_rounding(context, launch, division, division->left->value,
                                    division->right->value);
            }
        }
        int64_t shared = static_shared_bytes(launch);
        if (excess(context, launch, grid, block, shared + launch->shared_bytes->low,
                   context->options->targets[0]) &&
            event_can_happen(context->analysis, event))
            check_limits(context, launch, grid, block, shared);
    }
}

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
    for (guint i = 0; i < run->idle_tests->len; i++) {
        const IdleTest *test = run->idle_tests->pdata[i];
        if (test->bound == work && !test->is_inclusive && test->index->high == covered - 1 &&
            term_factor_of(test->index, run->block_index[axis]))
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
static void check_coverage(RuleContext *context) {
    const KernelRun *run = context->run;
    for (guint i = 0; i < run->idle_tests->len; i++) {
        const IdleTest *test = run->idle_tests->pdata[i];
        bool is_whole_index = !test->is_inclusive &&
                              test->index == term_add_scaled(context->terms, run->thread[0],
                                                             run->block_index[0], run->block[0]);
        for (guint j = 0;
             j < run->accesses->len && is_whole_index && test->index->high + 1 < test->bound; j++) {
            const Access *access = run->accesses->pdata[j];
            const Term *size = run_size_of(run, access->object);
            if (access->kind != ACCESS_WRITE || !size || size->low != test->bound * access->size ||
                access->offset != term_scale(context->terms, test->index, access->size) ||
                is_reached_by_other_work(run, access->object) || is_written_elsewhere(run, access))
                continue;
            Finding *finding = report(context, run->launch->span, NULL,
                                      "the grid of `%s` is too small, so work is left undone",
                                      run->launch->kernel->name);
            finding->label = text(context, "%" PRId64 " threads cover %" PRId64 " elements of %s",
                                  test->index->high + 1, test->bound, access_name(context, access));
            finding->help = "launch a thread for each element, or loop in the kernel with a stride "
                            "of the whole grid";
            note(context, finding, test->span, "the kernel's guard is here");
            return;
        }
    }
}

static void check_kernel(RuleContext *context) {
    const KernelRun *run = context->run;
    const Launch *launch = run->launch;
    if (!run->host || run->is_block_assumed)
        return;
    Finding *finding =
        run->is_at_limits ? check_limits(context, launch, run->grid, run->block, 0) : NULL;
    if (finding)
        finding->label = text(context, "for %s, which the program's own checks allow", run->picked);
    for (guint i = 0; i < run->host->divisions->len && !run->is_at_limits && !run->has_strided_loop;
         i++) {
        const Calculation *division = run->host->divisions->pdata[i];
        const Term *work = substitute(run->sizes, division->left),
                   *per_block = substitute(run->sizes, division->right);
        for (int axis = 0; axis < 3; axis++) {
            if (division->result != launch->grid[axis] || !term_is_constant(work) ||
                !term_is_constant(per_block) || run->grid[axis] * run->block[axis] == 1 ||
                per_block->value < 2 || per_block->value % run->block[axis])
                continue;
            // A size that was picked as a multiple could as well be one more.
            bool is_free = !term_is_constant(division->left);
            Term *rest = term_mod(context->terms, division->left,
                                  term_constant(context->terms, per_block->value));
            if ((is_free ? SOLVE(context->analysis->solver, NULL, term_truth(context->terms, rest),
                                 launch->path) == ANSWER_YES
                         : rest != context->terms->zero) &&
                !handles_rest(run, division) &&
                is_meant_to_cover(run, axis, work->value, run->grid[axis] * per_block->value,
                                  is_free || division->is_of_sum))
                report_rounding(context, launch, division,
                                work->value + (work->value % per_block->value == 0),
                                per_block->value);
        }
    }
    if (!run->picked && !run->is_grid_assumed && !run->has_strided_loop)
        check_coverage(context);
}

const Rule rule_launch_config = {
    .name = "launch-config",
    .summary =
        "A launch past the target's limits, or a grid rounded down so that work is left undone",
    .tries_largest_sizes = true,
    .check_host = check_host,
    .check_kernel = check_kernel,
};
