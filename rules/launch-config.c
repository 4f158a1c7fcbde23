#include "lint/analysis/host/launch_limits.h"
#include "lint/analysis/host/timeline.h"
#include "rules/support/undone_work.h"

static Finding *report_excess(RuleContext *context, const Launch *launch, const char *fault) {
    Finding *finding =
        report(context, launch->span, NULL, "this launch of `%s` %s", launch->kernel->name, fault);
    finding->help = "the kernel does not run at all: use smaller blocks and more of them, or loop "
                    "in the kernel";
    note_calls(context, finding, launch->calls);
    return finding;
}

static void check_host(RuleContext *context) {
    const HostWalk *host = context->host;
    for (guint i = 0; i < host->events->len; i++) {
        const Event *event = host->events->pdata[i];
        if (!event->launch)
            continue;
        Undone undone = launch_rounded_to_nothing(host, event->launch);
        if (undone.fault && event_can_happen(context->analysis, event))
            report_undone_work(context, event->launch, undone);
        const char *fault = launch_excess(context->analysis, event);
        if (fault)
            report_excess(context, event->launch, fault);
    }
}

static void check_kernel(RuleContext *context) {
    const KernelRun *run = context->run;
    const char *fault = run->is_at_limits && run->host && !run->is_block_assumed
                            ? run_excess(context->analysis, run)
                            : NULL;
    if (fault)
        report_excess(context, run->launch, fault)->label =
            text(context, "for %s, which the program's own checks allow", run->picked);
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
