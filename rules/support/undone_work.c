#include "rules/support/undone_work.h"

static const Calculation *division_in(RuleContext *context, Term *extent) {
    const GPtrArray *divisions = context->run->host->divisions;
    for (guint i = 0; i < divisions->len; i++) {
        const Calculation *division = divisions->pdata[i];
        if (term_is_constant(extent)
                ? division->result == extent
                : !term_is_constant(division->result) &&
                      term_contains(context->terms, extent, term_part(division->result, 0)))
            return division;
    }
    return NULL;
}

static void report_grid(RuleContext *context, const Launch *launch, const Undone *undone,
                        const char *fault, const char *label, const char *help) {
    bool is_ignored = undone->fault == COVER_BLOCK_IGNORED;
    Finding *finding =
        report(context, launch->span, is_ignored && undone->access ? undone->access->object : NULL,
               "%s`%s` %s, so work is left undone", is_ignored ? "" : "the grid of ",
               launch->kernel->name, fault);
    finding->label = label;
    finding->help = help;
    note_calls(context, finding, launch->calls);
    note(context, finding, undone->cause,
         !undone->access ? "the division is here"
         : is_ignored    ? "every block does the same here"
                         : "the elements that are left out would be accessed here");
    const Calculation *division = undone->access && undone->fault == COVER_ROUNDED_DOWN
                                      ? division_in(context, launch->grid[undone->axis])
                                      : NULL;
    if (division && !span_same_start(division->span, finding->span))
        note(context, finding, division->span, "the division is here");
}

static void report_loop(RuleContext *context, const Undone *undone, const char *message,
                        const char *label, const char *help) {
    Finding *finding = report(context, undone->cause, NULL, "%s", message);
    finding->label = label;
    finding->help = help;
    note_launch(context, finding);
}

void report_undone_work(RuleContext *context, const Launch *launch, Undone undone) {
    static const char *const stride =
        "launch a thread for each element, or loop in the kernel with a stride of the whole grid";
    char axis = "xyz"[undone.axis];
    switch (undone.fault) {
    case COVER_WHOLE:
        break;
    case COVER_ROUNDED_DOWN:
        report_grid(context, launch, &undone, "is rounded down",
                    text(context,
                         "for %" PRId64 " items along %c, the blocks cover %" PRId64
                         " and leave out the last %" PRId64,
                         undone.work, axis, undone.covered, undone.work - undone.covered),
                    text(context,
                         "round up by the whole divisor, as in (n + %" PRId64 ") / %" PRId64
                         "; the kernel must check its index against the size",
                         undone.per_block - 1, undone.per_block));
        break;
    case COVER_TOO_FEW_THREADS:
        report_grid(context, launch, &undone, "is too small",
                    text(context,
                         "along %c, the indices reach %" PRId64 " of the %" PRId64
                         " elements of %s",
                         axis, undone.covered, undone.work, access_name(context, undone.access)),
                    stride);
        break;
    case COVER_GAPS:
        report_grid(context, launch, &undone, "skips some indices",
                    text(context, "of %" PRId64 " items, no thread has the index %" PRId64,
                         undone.work, undone.covered),
                    "make the index blockIdx.x * blockDim.x + threadIdx.x, and a loop's stride "
                    "gridDim.x * blockDim.x");
        break;
    case COVER_BLOCK_IGNORED:
        report_grid(context, launch, &undone,
                    text(context, "never uses blockIdx.%c in its index", axis),
                    text(context, "of %" PRId64 " items, every block does the first %" PRId64,
                         undone.work, undone.per_block),
                    text(context, "add blockIdx.%c * blockDim.%c to the index", axis, axis));
        break;
    case COVER_CAPPED:
        report_grid(context, launch, &undone, "is capped",
                    text(context, "with %" PRId64 " items, it covers the first %" PRId64,
                         undone.work, undone.covered),
                    stride);
        break;
    case COVER_AXES_SWAPPED:
        report_grid(
            context, launch, &undone, "has its axes swapped",
            text(context, "%" PRId64 " threads along %c are given %" PRId64 " elements",
                 undone.covered, axis, undone.work),
            "compute each axis of the grid from the size that the kernel checks that axis against");
        break;
    case COVER_EARLY_RETURN:
        report_loop(context, &undone,
                    "a return inside a grid-stride loop leaves the thread's later elements undone",
                    text(context,
                         "a thread that returns for element 0 never gets to element %" PRId64,
                         undone.covered),
                    "use `continue` to skip one element");
        break;
    case COVER_POINTER_ADVANCED:
        report_loop(context, &undone,
                    text(context,
                         "`%s` is advanced by the index in every iteration of a grid-stride loop",
                         undone.pointer),
                    text(context,
                         "in its second iteration, thread 1 adds the offset of element %" PRId64
                         " to that of element 1",
                         undone.covered + 1),
                    "leave the pointer as it is, and add the offset to a copy inside the loop");
        break;
    }
}
