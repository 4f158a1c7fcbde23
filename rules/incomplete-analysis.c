#include "rules/rule.h"

static void check(RuleContext *context) {
    const IrUnit *units[] = {context->unit, context->unit->host_pass};
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
        for (guint g = 0; units[i] && g < units[i]->gaps->len; g++) {
            const IrGap *gap = units[i]->gaps->pdata[g];
            report(context, gap->span, NULL, "%s", gap->cause)->help = gap->cure;
        }
    }
    if (context->unit->gaps->len > 0)
        return;
    const Unchecked *unchecked = &context->unchecked;
    if (unchecked->function)
        report(context, unchecked->span, NULL, "`%s` was not checked in full: %s",
               unchecked->function->name, unchecked->why)
            ->help = "simplify or split it, or check it by other means and suppress this finding";
}

const Rule rule_incomplete_analysis = {
    .name = "incomplete-analysis",
    .summary = "A kernel or launch could not be checked",
    .check_unit = check,
};
