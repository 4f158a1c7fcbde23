#include "lint/analysis/host/library_faults.h"
#include "rules/rule.h"

static void check_call(RuleContext *context, const Event *event) {
    const GPtrArray *preconditions = event->library->preconditions;
    for (guint i = 0; i < preconditions->len; i++) {
        const Precondition *precondition = preconditions->pdata[i];
        Sample sample = library_sample(context->analysis, event, precondition->is_broken);
        if (!sample.is_found)
            continue;
        Finding *finding =
            report(context, event->span, NULL, "`%s` %s", event->call, precondition->fault);
        finding->label = sample.text ? text(context, "for %s", sample.text) : NULL;
        finding->help = text(context, "%s", precondition->help);
        note_calls(context, finding, event->calls);
        return;
    }
}

static void check(RuleContext *context) {
    for (guint i = 0; i < context->host->events->len; i++) {
        const Event *event = context->host->events->pdata[i];
        if (event->library)
            check_call(context, event);
    }
}

const Rule rule_library_misuse = {
    .name = "library-misuse",
    .summary = "A call of a CUDA library, or a tensor map, that breaks a documented precondition",
    .check_host = check,
};
