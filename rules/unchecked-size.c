#include "lint/analysis/host/admitted_inputs.h"
#include "rules/support/unhandled_sizes.h"

static const char *consequence(RuleContext *context, const Admission *found) {
    switch (found->kind) {
    case ADMITS_GRID:
        return text(context, "gridDim.%c exceeds its limit of %" PRId64, "xyz"[found->axis],
                    found -> limit);
    case ADMITS_BLOCK:
        return text(context, "a block has more than %" PRId64 " threads", found->limit);
    case ADMITS_SHARED:
        return text(context, "a block asks for more than %" PRId64 " bytes of shared memory",
                    found->limit);
    case ADMITS_NARROWED:
        return "a size does not fit the kernel's 32-bit parameter";
    default:
        return "a 32-bit index in the kernel overflows";
    }
}

static const char *cure(RuleContext *context, const Admission *found) {
    return text(context, "%s%s",
                found->quantity
                    ? text(context, "check that `%s <= %" PRId64 "`", found->quantity, found->limit)
                    : "reject such a size",
                admission_is_of_32_bits(found->kind) ? ", or use 64 bits throughout"
                                                     : ", or loop in the kernel");
}

static void check_allocations(RuleContext *context) {
    const HostWalk *host = context->host;
    for (guint i = 0; i < host->allocations->len; i++) {
        const Object *object = host->allocations->pdata[i];
        Admission found = find_wrapped_allocation(context->analysis, object);
        if (!found.kind)
            continue;
        Finding *finding =
            report(context, object->span, NULL,
                   "the byte count for %s overflows 32 bits at sizes that `%s` accepts",
                   name_of(context, NULL, object), host->root->name);
        finding->label = text(
            context, "for %s, the product overflows before it is widened to size_t", found.input);
        finding->help = cure(context, &found);
        note_calls(context, finding, object->calls);
        group_by_kernel(context, finding);
    }
}

static void check(RuleContext *context) {
    check_allocations(context);
    for (guint i = 0; i < context->host->events->len; i++) {
        const Event *event = context->host->events->pdata[i];
        Admission found = event->kind == EVENT_LAUNCH
                              ? find_oversized_input(context->analysis, event->launch)
                              : (Admission){0};
        if (!found.kind)
            continue;
        const Launch *launch = event->launch;
        Finding *finding = report(context, launch->span, NULL,
                                  "`%s` accepts a size that is too large for this launch of `%s`",
                                  context->host->root->name, launch->kernel->name);
        finding->label = text(context, "for %s, %s", found.input, consequence(context, &found));
        finding->help = cure(context, &found);
        if (found.span.file)
            note(context, finding, found.span, "the multiplication is here");
        note_calls(context, finding, launch->calls);
        group_by_kernel(context, finding);
    }
}

const Rule rule_unchecked_size = {
    .name = "unchecked-size",
    .summary = "An entry point accepts a size that its launch or its kernel cannot take",
    .is_off_by_default = true,
    .group = GROUP_HARDENING,
    .check_host = check,
    .check_probe = report_unhandled_sizes,
};
