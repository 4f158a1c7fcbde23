#include "rules/check.h"

void rules_check(const IrUnit *unit, const AnalysisOptions *options, const bool *enabled,
                 Findings *findings, Coverage *coverage) {
    (void)options;
    (void)enabled;
    (void)coverage;
    for (guint i = 0; i < unit->gaps->len; i++) {
        const IrGap *gap = unit->gaps->pdata[i];
        findings_add(findings, "incomplete-analysis", gap->span, gap->cause)->help =
            arena_strdup(findings->arena, gap->cure);
    }
}
