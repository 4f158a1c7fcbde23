#include "lint/analysis/kernel/bounds.h"
#include "rules/rule.h"

static const char *cure(const Witness *witness) {
    const IrVariable *variable = witness->access->object->variable;
    if (variable && variable->storage == STORAGE_DYNAMIC_SHARED)
        return "give the launch enough bytes of shared memory in its third argument, or guard the "
               "index";
    if (witness->byte < 0)
        return "guard the index against falling below zero";
    return variable ? "guard the index, or make the array large enough"
                    : "guard the index, or allocate enough bytes for all that the launch covers";
}

// One index that overruns several arrays is one fault.
static bool repeats_earlier(RuleContext *context, const GPtrArray *overruns, guint index) {
    const Access *own = ((const Witness *)overruns->pdata[index])->access;
    for (guint i = 0; i < index; i++) {
        const Access *other = ((const Witness *)overruns->pdata[i])->access;
        if (own->guard == other->guard && term_scale(context->terms, own->offset, other->size) ==
                                              term_scale(context->terms, other->offset, own->size))
            return true;
    }
    return false;
}

static void check(RuleContext *context) {
    const GPtrArray *overruns = run_overruns(context->analysis, context->run);
    for (guint i = 0; i < overruns->len; i++) {
        const Witness *witness = overruns->pdata[i];
        const Access *access = witness->access;
        if (repeats_earlier(context, overruns, i))
            continue;
        Finding *finding = report(context, access->span, access->object, "`%s` %s %s %s",
                                  context->run->launch->kernel->name, access_verb(access),
                                  witness->byte < 0 ? "before the start of" : "past the end of",
                                  access_name(context, access));
        finding->label = witness_text(context, witness);
        finding->help = cure(witness);
        note_calls(context, finding, access->calls);
        note_allocation(context, finding, access->object);
        note_launch(context, finding);
    }
}

const Rule rule_out_of_bounds = {
    .name = "out-of-bounds",
    .summary = "A kernel access outside its allocation or array",
    .yields_to = RULE_NAMES("unpadded-index", "pitch-index", "pointer-drift", "index-overflow"),
    .check_kernel = check,
};
