#include "rules/support/made_up_instances.h"

static void doubt(Findings *findings, Finding *finding) {
    *finding = (Finding){
        .rule = "incomplete-analysis",
        .span = finding->span,
        .message = arena_printf(findings->arena,
                                "this template was not checked in full: nothing instantiates it, "
                                "and with made-up arguments, %s",
                                finding->message),
        .label = finding->label,
        .notes = finding->notes,
        .help = "name an instance under `instances` in .cudalint.yaml, as in `instances: "
                "['fill<float, 128>']`",
        .cause = "made-up arguments"};
}

void doubt_made_up_instances(const IrUnit *unit, bool reports_gaps, Findings *findings,
                             guint first_finding, Coverage *coverage, guint first_place) {
    if (!ir_unit_is_made_up(unit))
        return;
    if (!reports_gaps)
        g_ptr_array_set_size(findings->items, (int)first_finding);
    for (guint i = first_finding; i < findings->items->len; i++)
        if (!finding_is_gap(findings->items->pdata[i]))
            doubt(findings, findings->items->pdata[i]);
    for (guint i = first_place; i < coverage->places->len; i++) {
        CoveredPlace *place = coverage->places->pdata[i];
        for (Verdict *verdict = place->verdicts; verdict < place->verdicts + QUESTION_COUNT;
             verdict++)
            *verdict = *verdict == FAULTY ? UNKNOWN_AFTER_FAULT
                                          : verdict_worse(*verdict, PRESUMED_MADE_UP_INSTANCE);
    }
}
