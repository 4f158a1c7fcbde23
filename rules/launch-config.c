#include "lint/analysis/host/launch_limits.h"
#include "lint/analysis/host/timeline.h"
#include "rules/support/undone_work.h"

static const char *const cures[] = {
    [LIMIT_SHAPE] = "use smaller blocks and more of them, or loop in the kernel",
    [LIMIT_SWAPPED] = "write <<<blocks, threads>>>",
    [LIMIT_EMPTY] = "skip the launch when there is no work, and give each unused axis a size of 1",
    [LIMIT_CLUSTER] = "round the grid up to whole clusters, of at most 8 blocks",
    [LIMIT_OPT_IN] = ("first opt in to all the dynamic bytes, with cudaFuncSetAttribute(kernel, "
                      "cudaFuncAttributeMaxDynamicSharedMemorySize, bytes)"),
    [LIMIT_CEILING] = "use smaller tiles, or keep some of the data in global memory",
};

static void report_excess(RuleContext *context, const Launch *launch, Excess excess) {
    if (!excess.fault)
        return;
    Finding *finding = report(context, launch->span, NULL, "this launch of `%s` %s",
                              launch->kernel->name, excess.fault);
    if (excess.sizes)
        finding->label =
            text(context, "for %s, which the program's own checks allow", excess.sizes);
    // A file's checks that all let one block too many through were copied from each other.
    if (excess.sizes && excess.limit == LIMIT_SHAPE)
        finding->cause = text(context, "%s %s", launch->span.file, excess.fault);
    finding->help = text(context, "the kernel does not run at all: %s", cures[excess.limit]);
    note_calls(context, finding, launch->calls);
}

static void check_host(RuleContext *context) {
    const HostWalk *host = context->host;
    for (guint i = 0; i < host->events->len; i++) {
        const Event *event = host->events->pdata[i];
        if (!event->launch)
            continue;
        Undone undone = launch_rounded_to_nothing(host, event->launch);
        Excess excess = launch_excess(context->analysis, event->launch);
        if ((!undone.fault && !excess.fault) || !event_can_happen(context->analysis, event))
            continue;
        if (undone.fault)
            report_undone_work(context, event->launch, undone);
        else
            report_excess(context, event->launch, excess);
    }
}

static void check_cooperation(RuleContext *context, const KernelRun *run) {
    const Barrier *barrier = run_lacks_grid_barrier(run);
    if (!barrier || !term_is_false(run->launch->is_cooperative) ||
        (barrier->guard->traits & (TRAIT_OPAQUE | TRAIT_GUESS | TRAIT_DATA)) ||
        SOLVE(context->analysis->solver, NULL, barrier->guard) != ANSWER_YES)
        return;
    Finding *finding = report(context, run->launch->span, NULL,
                              "`%s` synchronises its grid, but this launch is not cooperative",
                              run->launch->kernel->name);
    finding->help = "grid.sync() fails otherwise: launch it with cudaLaunchCooperativeKernel";
    note(context, finding, barrier->span, "the grid's barrier is here");
    note_calls(context, finding, barrier->calls);
}

static void check_kernel(RuleContext *context) {
    const KernelRun *run = context->run;
    check_cooperation(context, run);
    if (run->launch->nesting)
        report_excess(context, run->launch, launch_excess(context->analysis, run->launch));
    else if (run->is_at_limits && run->host && !run->is_block_assumed)
        report_excess(context, run->launch, run_excess(context->analysis, run));
    report_undone_work(context, run->launch, run_undone_work(context->analysis, context->run));
}

const Rule rule_launch_config = {
    .name = "launch-config",
    .summary =
        "A launch past the target's limits, or a grid rounded down so that work is left undone",
    .tries_largest_sizes = true,
    .check_host = check_host,
    .check_kernel = check_kernel,
};
