#include "rules/support/unsized_overrun.h"

#include "lint/analysis/memory/formula.h"

static void note_rounding(RuleContext *context, Finding *finding, const Overrun *overrun) {
    const Access *access = overrun->witness.access;
    const char *name = name_of(context, indexed_name(context, access), NULL);
    const char *what =
        overrun->axis < 0 ? "the loop" : text(context, "the grid's %c axis", "xyz"[overrun->axis]);
    note(context, finding, overrun->evidence,
         "%s is rounded up%s from %" PRId64 " items to %" PRId64
         ", and nothing in the code pads %s to match",
         what, overrun->evidence.file ? " here" : "", overrun->work, overrun->covered, name);
    // Items that are rows or vectors would not match the witness's index.
    if (overrun->witness.byte == overrun->work * access->size)
        finding->picture =
            (Picture){"the size", overrun->work, 0,
                      overrun->kind == OVERRUN_BY_ONE ? overrun->work : overrun->covered - 1};
}

static bool is_in_helper(const RuleContext *context, const Access *access) {
    return access->calls && access->calls->callee != context->run->launch->kernel;
}

static const char *bound_text(RuleContext *context, const Overrun *overrun) {
    const char *formula = formula_text(context->analysis, overrun->bound, context->findings->arena);
    return formula ? text(context, "`%s`", formula) : "a size";
}

void explain_unsized_overrun(RuleContext *context, Finding *finding, const Overrun *overrun) {
    const char *name = access_name(context, overrun->witness.access);
    switch (overrun->kind) {
    case OVERRUN_OF_SIZE:
        break;
    case OVERRUN_OF_PART:
        note(context, finding, (Span){0},
             "a subscript is outside its row or member array, so the access lands in the next or "
             "the previous one");
        finding->help = "keep each subscript within the length that its array is declared with";
        break;
    case OVERRUN_AT_COMPARED_VALUE:
        note(context, finding, overrun->evidence,
             "the check here shows that the loaded index can be %s", bound_text(context, overrun));
        finding->help = "skip the reported access for that value too";
        break;
    case OVERRUN_OF_SHAPE:
        note(context, finding, (Span){0},
             "by the sizes that the host reads from the tensor, %s has %" PRId64 " bytes", name,
             overrun->work);
        finding->help = "check the index that is accessed, with its offset, against the size";
        break;
    case OVERRUN_OF_COPY:
        note(context, finding, overrun->evidence,
             "the copy or fill here treats %s as %" PRId64 " bytes", name, overrun->work);
        finding->help =
            "check the index against the size, or copy and fill all that the kernel uses";
        break;
    case OVERRUN_SPARE_THREAD:
    case OVERRUN_SPARE_ITERATION:
        note_rounding(context, finding, overrun);
        finding->help = text(
            context,
            "add a bounds check before this access%s, or check on the host that the size divides "
            "evenly",
            is_in_helper(context, overrun->witness.access) ? " or the call that leads to it" : "");
        break;
    case OVERRUN_BY_ONE:
        note_rounding(context, finding, overrun);
        finding->help = "the bounds check lets an index equal to the size through: use `<`, or "
                        "`>=` before a return";
        break;
    case OVERRUN_VECTOR_TAIL:
        note(context, finding, (Span){0},
             "%" PRId64
             " elements are rounded up to whole vectors, and nothing in the code pads %s to match",
             overrun->work, name);
        finding->help = "use vectors only where all their elements are within the size, and do the "
                        "rest one by one";
        break;
    case OVERRUN_OF_TEST:
        note(context, finding, overrun->evidence,
             "the access here checks the same index against %s; if that is %" PRId64
             ", the thread shown is out of range",
             bound_text(context, overrun), overrun->work);
        finding->help = "put the reported access under the same bounds check";
        break;
    case OVERRUN_OF_ROW:
        note(context, finding, (Span){0},
             "the index assumes rows whose length is %s; if that is %" PRId64
             ", this thread is past the end of its row and still passes the bounds check",
             bound_text(context, overrun), overrun->work);
        finding->help = "check each coordinate with `<` against its own size; join the checks with "
                        "`&&` around the access, or `>=` and `||` before a return";
        break;
    case OVERRUN_SWAPPED_EXTENTS:
        note(context, finding, (Span){0},
             "the index assumes rows whose length is %s, but the column is checked against the "
             "number of rows; with rows of %" PRId64 ", this thread is past the end of its row",
             bound_text(context, overrun), overrun->work);
        finding->help = "swap the two sizes in the bounds check";
        break;
    }
}
