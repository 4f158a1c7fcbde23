#include "lint/analysis/driver/unpicked_walk.h"
#include "lint/analysis/kernel/misalignment.h"
#include "rules/support/library_extents.h"

static const char *cure(RuleContext *context, const Misalignment *fault) {
    switch (fault->cause) {
    case MISALIGNED_ARRAY:
        return text(context, "declare the array with alignas(%" PRId64 ")", fault->alignment);
    case MISALIGNED_REGION:
        return text(context,
                    "round the region's offset up to a multiple of %" PRId64
                    " bytes, or put the widest type first",
                    fault->alignment);
    case MISALIGNED_ROW:
        return "pad each row to whole vectors, or take a scalar path when rows are not aligned";
    default:
        return text(context,
                    "keep the offset a multiple of %" PRId64
                    " bytes, or copy the value with memcpy",
                    fault->alignment);
    }
}

// The line of the access does not show the type that a macro casts to.
static void note_cast(RuleContext *context, Finding *finding, const IrExpr *address) {
    while (address && (address->kind == EXPR_INDEX || address->kind == EXPR_FIELD))
        address = address->operands[0];
    if (address && address->in_macro)
        note(context, finding, *address->in_macro, "the cast to `%s` is here",
             address->type->spelling);
}

static void note_cause(RuleContext *context, Finding *finding, const Misalignment *fault) {
    const Object *object = fault->witness.access->object;
    const Launch *launch = context->run->launch;
    if (fault->cause == MISALIGNED_ARRAY)
        note(context, finding, object->span,
             "%s starts at byte %" PRId64 " of shared memory, after %s",
             name_of(context, NULL, object), fault->place.start,
             name_of(context, NULL, fault->place.previous));
    else if (!fault->sizes)
        note_allocation(context, finding, object);
    if (!fault->sizes)
        note_launch(context, finding);
    else if (context->run->host)
        note(context, finding, launch->span, "`%s` is launched here", launch->kernel->name);
}

static void report_fault(RuleContext *context, const Misalignment *fault) {
    const Access *access = fault->witness.access;
    Finding *finding = report(context, access->span, access->object,
                              "`%s` %s %s at an address that is not aligned to %" PRId64 " bytes",
                              context->run->launch->kernel->name, access_verb(access),
                              access_name(context, access), fault->alignment);
    const char *name = access->object->name ? access->object->name : access->name;
    finding->label = text(context, "%s %s from byte %" PRId64 " of %s%s%s",
                          thread_text(context, fault->witness.thread), access_verb(access),
                          fault->witness.byte, name_of(context, name, NULL),
                          fault->sizes ? ", for " : "", fault->sizes ? fault->sizes : "");
    finding->help = cure(context, fault);
    note_cast(context, finding, access->address);
    note_calls(context, finding, access->calls);
    note_cause(context, finding, fault);
    group_by_memory(context, finding);
}

static void check(RuleContext *context) {
    const KernelRun *run = context->run;
    if (!launch_may_misalign(context->analysis, run))
        return;
    const GPtrArray *faults = run_misalignments(
        context->analysis, run->picked ? kernel_walk_unpicked(context->analysis, run) : run,
        run->sizes);
    for (guint i = 0; i < faults->len; i++)
        report_fault(context, faults->pdata[i]);
}

const Rule rule_misaligned_access = {
    .name = "misaligned-access",
    .summary = "A kernel access at an address that is no multiple of its alignment",
    .yields_to = RULE_NAMES("pitch-index", "pointer-drift"),
    .check_host = report_library_misalignments,
    .check_kernel = check,
};
