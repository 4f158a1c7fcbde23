#include "rules/support/unsized_overrun.h"

#include "lint/analysis/memory/formula.h"

static void note_rounding(RuleContext *context, Finding *finding, const Overrun *overrun) {
    const char *name = access_name(context, overrun->witness.access);
    const char *what =
        overrun->axis < 0 ? "the loop" : text(context, "the grid's %c axis", "xyz"[overrun->axis]);
    note(context, finding, overrun->evidence,
         "%s is rounded up from %" PRId64 " items to %" PRId64
         ", and nothing shows %s to be padded",
         what, overrun->work, overrun->covered, name);
    finding->picture =
        (Picture){"the work", overrun->work, 0,
                  overrun->kind == OVERRUN_BY_ONE ? overrun->work : overrun->covered - 1};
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
             "a subscript is outside its row or member array, so the access lands in a neighbour");
        finding->help = "keep each subscript within the length that its array is declared with";
        break;
    case OVERRUN_OF_COPY:
        note(context, finding, overrun->evidence, "this call takes %s to be %" PRId64 " bytes",
             name, overrun->work);
        finding->help = "guard the index, or copy and fill all that the kernel uses";
        break;
    case OVERRUN_SPARE_THREAD:
    case OVERRUN_SPARE_ITERATION:
        note_rounding(context, finding, overrun);
        finding->help = "test the index against the size before this access, or check on the host "
                        "that the size is a whole multiple";
        break;
    case OVERRUN_BY_ONE:
        note_rounding(context, finding, overrun);
        finding->help =
            "the guard lets an index equal to the size through: use `<`, or `>=` before a return";
        break;
    case OVERRUN_VECTOR_TAIL:
        note(context, finding, (Span){0},
             "%" PRId64
             " elements are rounded up to whole vectors, and nothing shows %s to be padded",
             overrun->work, name);
        finding->help = "use vectors only where all their elements are within the size, and do the "
                        "rest one by one";
        break;
    case OVERRUN_OF_TEST:
        note(context, finding, overrun->evidence,
             "this access tests the same index against %s; if that is %" PRId64
             ", the thread above is beyond it",
             bound_text(context, overrun), overrun->work);
        finding->help = "put this access under the same test";
        break;
    case OVERRUN_OF_ROW:
        note(context, finding, (Span){0},
             "the index takes a row to have %s elements; if that is %" PRId64
             ", this thread is beyond it and passes the tests",
             bound_text(context, overrun), overrun->work);
        finding->help = "test each coordinate with `<` against its own size; join the tests with "
                        "`&&` around the access, or `>=` and `||` before a return";
        break;
    case OVERRUN_SWAPPED_EXTENTS:
        note(context, finding, (Span){0},
             "the index takes a row to have %s elements, but the column is tested against the "
             "number of rows; with rows of %" PRId64 ", this thread is beyond its row",
             bound_text(context, overrun), overrun->work);
        finding->help = "swap the two sizes in the test";
        break;
    }
}
