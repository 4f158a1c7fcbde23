#include "lint/analysis/bounds.h"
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

static void check(RuleContext *context) {
    const GPtrArray *overruns = run_overruns(context->analysis, context->run);
    for (guint i = 0; i < overruns->len; i++) {
        const Witness *witness = overruns->pdata[i];
        const Access *access = witness->access;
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
