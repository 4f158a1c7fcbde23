#include "lint/analysis/bounds.h"
#include "rules/support/race.h"

// The columns that one axis of the launch covers, and the row that they lie in.
typedef struct {
    Term *column;
    int64_t width, covered;
} RowShape;

// The row's length is the next larger stride in the offset.
static bool find_row(RuleContext *context, Term *offset, int axis, RowShape *row) {
    const KernelRun *run = context->run;
    Term *thread = run->thread[axis], *block = run->block_index[axis];
    int64_t unit = term_factor_of(offset, thread), stride = 0;
    if (unit <= 0 ||
        (!term_is_constant(block) && term_factor_of(offset, block) != unit * run->block[axis]))
        return false;
    for (int i = 0; i < term_part_count(offset); i++) {
        int64_t factor = ABS(term_factor(offset, i));
        if (term_part(offset, i) != block && factor > unit && (!stride || factor < stride))
            stride = factor;
    }
    *row = (RowShape){term_add_scaled(context->terms, thread, block, run->block[axis]),
                      stride / unit, run->grid[axis] * run->block[axis]};
    return stride && stride % unit == 0 && row->width < row->covered &&
           row->covered - row->width < run->block[axis] && row->width * 2 > run->block[axis];
}

// Spare threads that only repeat the next row's work do no harm.
static bool does_harm(RuleContext *context, const Object *object) {
    for (Scope scope = SCOPE_BLOCK; scope <= SCOPE_GRID; scope++) {
        const GPtrArray *conflicts = conflicts_at(context, scope);
        for (guint i = 0; i < conflicts->len; i++) {
            const Conflict *conflict = conflicts->pdata[i];
            if (conflict->is_certain && conflict->first.access->object == object)
                return true;
        }
    }
    const GPtrArray *overruns = run_overruns(context->analysis, context->run);
    for (guint i = 0; i < overruns->len; i++)
        if (((const Witness *)overruns->pdata[i])->access->object == object)
            return true;
    return false;
}

static bool check_access(RuleContext *context, const Access *access, int axis) {
    Terms *terms = context->terms;
    RowShape row;
    Witness witness;
    if (!find_row(context, access->offset, axis, &row) ||
        is_bounded_by_unknown(terms, access->guard, row.column) ||
        !find_witness(context->analysis, context->run, access,
                      term_eq(terms, row.column, term_constant(terms, row.width)), &witness) ||
        !does_harm(context, access->object))
        return false;
    char letter = "xyz"[axis];
    Finding *finding =
        report(context, access->span, NULL,
               "thread %c = %" PRId64 " runs past the end of a %" PRId64 "-element row of %s",
               letter, row.width, row.width, access_name(context, access));
    finding->label = text(context, "%s, which is not in its row", witness_text(context, &witness));
    note_calls(context, finding, access->calls);
    note_launch(context, finding);
    note(context, finding, context->run->launch->span,
         "the grid is rounded up to %" PRId64 " along %c", row.covered, letter);
    finding->help =
        text(context,
             "guard the %c index with the row's length, or pad each row to a multiple of %" PRId64,
             letter, context->run->block[axis]);
    return true;
}

static void check(RuleContext *context) {
    const KernelRun *run = context->run;
    if (run->is_grid_assumed || run->is_block_assumed)
        return;
    for (int wants_reads = 0; wants_reads < 2; wants_reads++) {
        for (guint i = 0; i < run->accesses->len; i++) {
            const Access *access = run->accesses->pdata[i];
            if ((access->kind == ACCESS_READ) != wants_reads ||
                access->object->space >= SPACE_SHARED ||
                (access->offset->traits & TRAITS_UNCERTAIN))
                continue;
            for (int axis = 0; axis < 3; axis++)
                if (check_access(context, access, axis))
                    return;
        }
    }
}

const Rule rule_unpadded_index = {
    .name = "unpadded-index",
    .summary = "A grid is rounded up over unpadded rows, so spare threads spill into the next row",
    .yields_to = RULE_NAMES("pitch-index"),
    .check_kernel = check,
};
