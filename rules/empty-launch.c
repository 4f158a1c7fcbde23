#include "lint/analysis/host/admitted_inputs.h"
#include "rules/rule.h"

static const char *consequence(RuleContext *context, const Admission *found) {
    return text(context, "for %s, %s.%c is 0 and the launch fails", found->input,
                found->kind == ADMITS_EMPTY_GRID ? "gridDim" : "blockDim", "xyz"[found->axis]);
}

static void check_launch(RuleContext *context, const Launch *launch) {
    g_autoptr(GArray) causes = find_empty_inputs(context->analysis, launch);
    if (!causes->len)
        return;
    const Admission *first = &g_array_index(causes, Admission, 0);
    Finding *finding = report(context, launch->span, NULL,
                              "`%s` accepts an input for which `%s` is launched with zero %s",
                              context->host->root->name, launch->kernel->name,
                              first->kind == ADMITS_EMPTY_GRID ? "blocks" : "threads");
    finding->label = consequence(context, first);
    finding->help = first->quantity
                        ? text(context, "return early: `if (%s == 0) return;`", first->quantity)
                        : "return early when there is no work";
    // Launches that the same checks would cure share one finding.
    group_by_kernel(context, finding);
    for (guint i = 0; i < causes->len; i++) {
        const Admission *found = first + i;
        if (i && g_strcmp0(found->quantity, first->quantity) == 0)
            continue;
        if (i)
            note(context, finding, launch->span, "also, %s", consequence(context, found));
        finding->cause =
            text(context, "%s %s", finding->cause, found->quantity ? found->quantity : "");
    }
    note_calls(context, finding, launch->calls);
}

static void check(RuleContext *context) {
    for (guint i = 0; i < context->host->events->len; i++) {
        const Event *event = context->host->events->pdata[i];
        if (event->kind == EVENT_LAUNCH)
            check_launch(context, event->launch);
    }
}

const Rule rule_empty_launch = {
    .name = "empty-launch",
    .summary = "An entry point accepts an input that gives a grid of zero",
    .is_off_by_default = true,
    .group = GROUP_HARDENING,
    .check_host = check,
};
