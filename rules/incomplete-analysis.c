#include "rules/rule.h"

#include <string.h>

// Many places may have one reason, which follows what each message says of its place.
static const char *reason_in(const char *message) {
    const char *colon = strstr(message, ": ");
    return colon ? colon + strlen(": ") : message;
}

static void check(RuleContext *context) {
    const IrUnit *units[] = {context->unit, context->unit->host_pass};
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
        for (guint g = 0; units[i] && g < units[i]->gaps->len; g++) {
            const IrGap *gap = units[i]->gaps->pdata[g];
            Finding *finding = report(context, gap->span, NULL, "%s", gap->cause);
            finding->help = gap->cure;
            finding->cause = reason_in(finding->message);
        }
    }
    for (guint i = 0; i < context->unchecked->len; i++) {
        const Unchecked *unchecked = context->unchecked->pdata[i];
        report(context, unchecked->span, NULL, "`%s` was not checked in full: %s",
               unchecked->function->name, unchecked->why)
            ->help = "simplify or split it, or check it by other means and suppress this finding";
    }
}

const Rule rule_incomplete_analysis = {
    .name = "incomplete-analysis",
    .summary = "A kernel or launch could not be checked",
    .check_unit = check,
};
