#include "lint/analysis/host/unwritten_buffers.h"
#include "lint/analysis/kernel/unset_shared.h"
#include "rules/support/host_wording.h"
#include "rules/support/unset_uses.h"

static void check_kernel(RuleContext *context) {
    report_unset_uses(context);
    if (context->run->ordering.is_ragged)
        return;
    const GPtrArray *reads = run_unset_reads(context->analysis, context->run);
    for (guint i = 0; i < reads->len; i++) {
        const Witness *witness = reads->pdata[i];
        const Access *access = witness->access;
        Finding *finding = report(context, access->span, access->object,
                                  "%s is read where no thread of the block has written it",
                                  access_name(context, access));
        finding->label = witness_text(context, witness);
        finding->help =
            "shared memory starts as garbage: write every element that is read, then synchronise";
        note_calls(context, finding, access->calls);
        note_launch(context, finding);
        group_by_memory(context, finding);
    }
}

static void report_kernel_read(RuleContext *context, const UnwrittenRead *found) {
    const Launch *launch = found->event->launch;
    const Access *read = found->witness.access;
    const char *kernel = launch->kernel->name;
    Finding *finding = report(
        context, read->span, found->object, "`%s` reads %s%s, which nothing has written", kernel,
        found->is_partly_written ? "a part of " : "", buffer_text(context, launch, read));
    if (!(read->offset->traits & TRAITS_UNCERTAIN))
        finding->label =
            text(context, "%s %s byte %" PRId64, thread_text(context, found->witness.thread),
                 access_verb(read), found->witness.byte);
    finding->help =
        "device memory starts as garbage: fill it first, with cudaMemset, a copy or a kernel";
    note_argument(context, finding, launch, read);
    note_allocation(context, finding, found->object);
    note(context, finding, launch->span, "`%s` is launched here", kernel);
    group_by_memory(context, finding);
    move_to_caller(context, finding, launch->calls);
}

static void report_download(RuleContext *context, const UnwrittenRead *found) {
    const Event *event = found->event;
    Finding *finding = report(
        context, place_to_fix(found->object, event->span, event->calls), found->object,
        "%s fetches %s%s, which %s", event_actor(context, event),
        found->is_partly_written ? "a part of " : "",
        name_of(context, event->transfer->from.name, found->object),
        found->depends_on_data ? "one path of the kernel leaves unwritten" : "nothing has written");
    if (found->is_partly_written)
        finding->label =
            text(context, "byte %" PRId64 " is garbage, and is then used", found->witness.byte);
    finding->help = "device memory starts as garbage: write every element, or clear it first";
    note_calls(context, finding, event->calls);
    if (found->write && found->write->span.file)
        note(context, finding, found->write->span, "other parts are written here");
    note_allocation(context, finding, found->object);
    group_by_memory(context, finding);
}

static void report_library_read(RuleContext *context, const UnwrittenRead *found) {
    const Event *event = found->event;
    Finding *finding = report(context, place_to_fix(found->object, event->span, event->calls),
                              found->object, "%s reads %s, which nothing has written",
                              event_actor(context, event), name_of(context, NULL, found->object));
    finding->help =
        "device memory starts as garbage: fill it first, with cudaMemset, a copy or a kernel";
    note_calls(context, finding, event->calls);
    note_allocation(context, finding, found->object);
    group_by_memory(context, finding);
}

static void check_host(RuleContext *context) {
    report_unset_uses(context);
    g_autoptr(GArray) reads = find_unwritten_reads(context->analysis, context->host);
    for (guint i = 0; i < reads->len; i++) {
        const UnwrittenRead *found = &g_array_index(reads, UnwrittenRead, i);
        if (found->event->library)
            report_library_read(context, found);
        else
            (found->event->launch ? report_kernel_read : report_download)(context, found);
    }
}

const Rule rule_uninitialized_read = {
    .name = "uninitialized-read",
    .summary = "A kernel reads global or shared memory that nothing wrote",
    .yields_to = RULE_NAMES("memcpy-mismatch", "pitch-index", "out-of-bounds", "divergent-barrier",
                            "in-block-race", "unpadded-index", "launch-config", "host-pointer"),
    .tries_ragged_sizes = true,
    .check_host = check_host,
    .check_kernel = check_kernel,
};
