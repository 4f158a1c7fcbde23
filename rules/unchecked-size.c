#include "lint/analysis/host/admitted_inputs.h"
#include "lint/analysis/host/wrapped_indices.h"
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
        return "a size does not fit the 32 bits that it is put into";
    case ADMITS_WRAPPED_SIZE:
        return "a 32-bit product overflows before it is widened";
    default:
        return "a 32-bit index in the kernel overflows";
    }
}

// With one size, `n < 65536` says more than the rounded formula that it feeds.
static const char *size_check(RuleContext *context, const Admission *found) {
    const char *value = strstr(found->input, " = ");
    if (strchr(found->quantity, '/') && value && !strchr(value, ','))
        return text(context, "check that `%.*s < %s`", (int)(value - found->input), found->input,
                    value + strlen(" = "));
    return text(context, "check that `%s <= %" PRId64 "`", found->quantity, found->limit);
}

static const char *cure(RuleContext *context, const Admission *found) {
    if (found->kind == ADMITS_WIDE_INDEX)
        return "compute the kernel's indices in 64 bits, casting the first factor of each; or "
               "reject "
               "such sizes";
    return text(context, "%s%s",
                found->quantity ? size_check(context, found) : "reject such a size",
                admission_is_of_32_bits(found->kind) ? ", or use 64 bits throughout"
                                                     : ", or loop in the kernel");
}

// An entry point gets one finding for each limit, and a kernel one for each cause.
static void explain(RuleContext *context, Finding *finding, const Admission *found) {
    finding->label = text(context, "for %s, %s", found->input, consequence(context, found));
    finding->help = cure(context, found);
    if (found->span.file && found->span.line != finding->span.line)
        note(context, finding, found->span, "the %s is here",
             found->kind == ADMITS_WRAPPED_SIZE ? "multiplication" : "32-bit value");
    group_by_kernel(context, finding);
    finding->cause =
        text(context, "%s %d %d", finding->cause, found->kind, found->axis + found->cause);
}

static void check_bytes(RuleContext *context, const Object *object, const Event *transfer) {
    g_autoptr(GArray) found = find_wrapped_bytes(context->analysis, object, transfer);
    if (!found->len)
        return;
    Finding *finding =
        report(context, transfer ? transfer->span : object->span, NULL,
               "the byte count for %s overflows 32 bits at sizes that `%s` accepts",
               object ? name_of(context, NULL, object) : "this call", context->host->root->name);
    explain(context, finding, &g_array_index(found, Admission, 0));
    note_calls(context, finding, object ? object->calls : transfer->calls);
}

// The first cause is shown at the launch, and each other at its own place if the file has one.
static void check_launch(RuleContext *context, const Launch *launch) {
    g_autoptr(GArray) causes = find_oversized_inputs(context->analysis, launch);
    Finding *first = NULL;
    for (guint i = 0; i < causes->len; i++) {
        const Admission *found = &g_array_index(causes, Admission, i);
        if (first && found->span.file != launch->span.file) {
            note(context, first, found->span.file ? found->span : launch->span, "also, for %s, %s",
                 found->input, consequence(context, found));
            continue;
        }
        Finding *finding =
            report(context, first ? found->span : launch->span, NULL,
                   "`%s` accepts a size that is too large for %s launch of `%s`",
                   context->host->root->name, first ? "a" : "this", launch->kernel->name);
        explain(context, finding, found);
        if (first)
            note(context, finding, launch->span, "`%s` is launched here", launch->kernel->name);
        note_calls(context, finding, launch->calls);
        first = first ? first : finding;
    }
}

static void check_kernel(RuleContext *context) {
    report_unchecked_lengths(context);
    const KernelRun *run = context->run;
    const Launch *launch = run->launch;
    g_autoptr(GArray) indices = find_wrapped_indices(context->analysis, run);
    g_autoptr(GArray) others =
        indices->len && run->host ? find_oversized_inputs(context->analysis, launch) : NULL;
    for (guint i = 0; i < indices->len; i++) {
        const Admission *found = &g_array_index(indices, Admission, i);
        bool is_at_launch = others && i + others->len == 0;
        Finding *finding = report(context, is_at_launch ? launch->span : found->span, NULL,
                                  "an index in `%s` overflows 32 bits at sizes that %s accepts",
                                  launch->kernel->name,
                                  run->host ? text(context, "`%s`", run->host->root->name) : "it");
        explain(context, finding, found);
        if (run->host && !is_at_launch)
            note(context, finding, launch->span, "`%s` is launched here", launch->kernel->name);
        note_calls(context, finding, launch->calls);
    }
}

static void check_host(RuleContext *context) {
    const HostWalk *host = context->host;
    for (guint i = 0; i < host->allocations->len; i++)
        check_bytes(context, host->allocations->pdata[i], NULL);
    for (guint i = 0; i < host->events->len; i++) {
        const Event *event = host->events->pdata[i];
        if (event->kind == EVENT_LAUNCH)
            check_launch(context, event->launch);
        else if (event->transfer)
            check_bytes(context, NULL, event);
    }
}

const Rule rule_unchecked_size = {
    .name = "unchecked-size",
    .summary = "An entry point accepts a size that its launch or its kernel cannot take",
    .is_off_by_default = true,
    .group = GROUP_HARDENING,
    .check_host = check_host,
    .check_kernel = check_kernel,
    .check_probe = report_unhandled_sizes,
};
