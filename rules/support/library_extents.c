#include "rules/support/library_extents.h"

#include "lint/analysis/host/library_faults.h"

typedef void Check(RuleContext *context, const Event *event, const Extent *extent);

static void check_extents(RuleContext *context, Check *check) {
    for (guint i = 0; i < context->host->events->len; i++) {
        const Event *event = context->host->events->pdata[i];
        for (guint j = 0; event->library && j < event->library->extents->len; j++)
            check(context, event, event->library->extents->pdata[j]);
    }
}

static const char *for_sizes(RuleContext *context, Sample sample, const char *label) {
    return sample.text ? text(context, "%s, for %s", label, sample.text) : label;
}

static void add_notes(RuleContext *context, Finding *finding, const Event *event,
                      const Extent *extent) {
    note_calls(context, finding, event->calls);
    note_allocation(context, finding, extent->pointer.object);
}

static void check_length(RuleContext *context, const Event *event, const Extent *extent) {
    const Object *object = extent->pointer.object;
    // The bytes by which it is out of line are those by which it runs over.
    if (term_is_true(extent_is_misaligned(context->terms, extent)))
        return;
    Sample sample =
        library_sample(context->analysis, event, extent_overruns(context->analysis, extent));
    if (!sample.is_found)
        return;
    Finding *finding =
        report(context, event->span, object, "`%s` %s past the end of %s", event->call,
               extent->writes ? "writes" : "reads", name_of(context, extent->pointer.name, object));
    const char *needed = bytes_text(
        context, valuation_apply(&sample.sizes,
                                 term_add(context->terms, extent->pointer.offset, extent->bytes)));
    const char *held = bytes_text(context, valuation_apply(&sample.sizes, object->size));
    if (needed && held)
        finding->label = for_sizes(context, sample,
                                   text(context, "it needs %s, and there are %s", needed, held));
    finding->help = "make the counts and strides fit the buffer: they count elements, and an "
                    "allocation counts bytes";
    add_notes(context, finding, event, extent);
}

static void check_alignment(RuleContext *context, const Event *event, const Extent *extent) {
    const Object *object = extent->pointer.object;
    Sample sample =
        library_sample(context->analysis, event, extent_is_misaligned(context->terms, extent));
    if (!sample.is_found)
        return;
    Finding *finding =
        report(context, event->span, object,
               "`%s` is given %s at an address that is not aligned to %" PRId64 " bytes",
               event->call, name_of(context, extent->pointer.name, object), extent->alignment);
    const char *offset =
        bytes_text(context, valuation_apply(&sample.sizes, extent->pointer.offset));
    if (offset)
        finding->label =
            for_sizes(context, sample, text(context, "it lies %s into its buffer", offset));
    finding->help =
        text(context, "keep the offset a multiple of %" PRId64 " bytes", extent->alignment);
    add_notes(context, finding, event, extent);
}

void report_library_overruns(RuleContext *context) {
    check_extents(context, check_length);
}

void report_library_misalignments(RuleContext *context) {
    check_extents(context, check_alignment);
}
