#include "lint/analysis/host/admitted_inputs.h"
#include "rules/rule.h"

static void check(RuleContext *context) {
    for (guint i = 0; i < context->host->events->len; i++) {
        const Event *event = context->host->events->pdata[i];
        Admission found = event->kind == EVENT_LAUNCH
                              ? find_empty_input(context->analysis, event->launch)
                              : (Admission){0};
        if (!found.kind)
            continue;
        const Launch *launch = event->launch;
        Finding *finding =
            report(context, launch->span, NULL,
                   "`%s` accepts an input for which `%s` is launched with zero blocks",
                   context->host->root->name, launch->kernel->name);
        finding->label = text(context, "for %s, gridDim.%c is 0 and the launch fails", found.input,
                              "xyz"[found.axis]);
        finding->help = found.quantity
                            ? text(context, "return early: `if (%s == 0) return;`", found.quantity)
                            : "return early when there is no work";
        note_calls(context, finding, launch->calls);
        group_by_kernel(context, finding);
    }
}

const Rule rule_empty_launch = {
    .name = "empty-launch",
    .summary = "An entry point accepts an input that gives a grid of zero",
    .is_off_by_default = true,
    .group = GROUP_HARDENING,
    .check_host = check,
};
