#include "lint/analysis/kernel/row_overrun.h"
#include "rules/rule.h"

static void check(RuleContext *context) {
    const KernelRun *run = context->run;
    const Spill *spill = run->spill;
    if (!spill)
        return;
    const Access *access = spill->witness.access;
    char letter = "xyz"[spill->axis];
    Finding *finding =
        report(context, access->span, NULL,
               "thread %c = %" PRId64 " runs past the end of a %" PRId64 "-element row of %s",
               letter, spill->width, spill->width, access_name(context, access));
    finding->label =
        text(context, "%s, which is not in its row", witness_text(context, &spill->witness));
    finding->picture = (Picture){text(context, "a row of %s", access_name(context, access)),
                                 spill->width, 0, spill->covered - 1};
    note_calls(context, finding, access->calls);
    note_launch(context, finding);
    note(context, finding, (Span){0}, "the grid is rounded up to %" PRId64 " along %c",
         spill->covered, letter);
    finding->help = text(
        context,
        "check the %c index against the row's length, or pad each row to a multiple of %" PRId64,
        letter, run->block[spill->axis]);
}

const Rule rule_unpadded_index = {
    .name = "unpadded-index",
    .summary =
        "A grid is rounded up over unpadded rows, so the extra threads spill into the next row",
    .yields_to = RULE_NAMES("pitch-index"),
    .check_kernel = check,
};
