#include "rules/support/undone_work.h"

void report_undone_work(RuleContext *context, const Launch *launch, Undone undone) {
    Finding *finding;
    const char *kernel = launch->kernel->name;
    switch (undone.fault) {
    case COVER_WHOLE:
        break;
    case COVER_ROUNDED_DOWN:
        finding = report(context, launch->span, NULL,
                         "the grid of `%s` is rounded down, so work is left undone", kernel);
        finding->label = text(
            context, "%" PRId64 " / %" PRId64 " is %" PRId64 ", which leaves out the last %" PRId64,
            undone.work, undone.per_block, undone.work / undone.per_block,
            undone.work - undone.covered);
        finding->help = "round up, as in (n + size - 1) / size, and guard the index in the kernel";
        note(context, finding, undone.cause, "the division is here");
        break;
    case COVER_TOO_FEW_THREADS:
        finding = report(context, launch->span, NULL,
                         "the grid of `%s` is too small, so work is left undone", kernel);
        finding->label = text(context, "%" PRId64 " threads cover %" PRId64 " elements of %s",
                              undone.covered, undone.work, access_name(context, undone.access));
        finding->help = "launch a thread for each element, or loop in the kernel with a stride "
                        "of the whole grid";
        note(context, finding, undone.cause, "the kernel's guard is here");
        break;
    }
}
