#include "lint/analysis/host/dependent_launches.h"
#include "lint/analysis/host/stream_hazards.h"
#include "rules/support/host_wording.h"

static const char *verb(const Hazard *hazard) {
    return hazard->use->kind == EVENT_RELEASE ? "frees" : hazard->is_written ? "writes" : "reads";
}

static const char *queued_verb(const Hazard *hazard) {
    return hazard->queued->kind == EVENT_ALLOCATE ? "allocated"
           : hazard->is_queued_read               ? "read"
                                                  : "written";
}

static const char *cure(const Hazard *hazard) {
    const Event *queued = hazard->queued;
    if (!hazard->use->stream)
        return queued->device != hazard->use->device && term_is_constant(queued->device)
                   ? "wait for the work first: cudaDeviceSynchronize waits only for the current "
                     "device"
                   : "wait for the work first, with cudaStreamSynchronize or cudaDeviceSynchronize";
    return queued->transfer && !queued->is_async
               ? "use the Async form of the earlier call, in the stream of this work, or call "
                 "cudaDeviceSynchronize after it"
               : "use one stream for both, or record an event after the first and wait for it with "
                 "cudaStreamWaitEvent; if they are meant to overlap, give each its own buffer";
}

static const char *earlier_actor(RuleContext *context, const Hazard *hazard) {
    const char *actor = event_actor(context, hazard->queued);
    return g_str_equal(actor, event_actor(context, hazard->use))
               ? text(context, "an earlier %s", actor)
               : actor;
}

static const char *stream_text(RuleContext *context, const Term *stream) {
    const char *name = stream->symbol ? value_name(context->analysis, stream) : NULL;
    return name                       ? text(context, "the stream `%s`", name)
           : term_is_constant(stream) ? "the default stream"
                                      : "another stream";
}

// A call with no Async in its name is commonly taken to have finished when it returns.
static void note_early_return(RuleContext *context, Finding *finding, const Hazard *hazard) {
    const Transfer *transfer = hazard->queued->transfer;
    if (!transfer || hazard->queued->is_async)
        return;
    const Object *source = transfer->from.object;
    bool is_upload = !transfer->is_fill && (source ? source->space != SPACE_DEVICE
                                                   : !transfer_says_device(transfer, false));
    note(context, finding, (Span){0}, "%s %s can return before it has finished%s",
         hazard->queued->call, is_upload ? "from pageable host memory" : "within device memory",
         hazard->use->stream
             ? ", and a non-blocking or per-thread stream does not wait for the default one"
             : "");
}

static void report_early_timing(RuleContext *context, const Hazard *hazard) {
    Finding *finding =
        report(context, hazard->use->span, NULL,
               "%s is asked about an event that may not have happened yet", hazard->use->call);
    finding->help = "call cudaEventSynchronize on the second event first: until then the call "
                    "fails with cudaErrorNotReady, and gives no time";
    note_calls(context, finding, hazard->use->calls);
    note(context, finding, hazard->queued->span, "the event comes after this work");
}

static void report_hazard(RuleContext *context, const Hazard *hazard) {
    const Event *use = hazard->use;
    if (!hazard->object) {
        report_early_timing(context, hazard);
        return;
    }
    Finding *finding = report(context, use->span, hazard->object,
                              "%s %s %s, which %s may not have %s yet", event_actor(context, use),
                              verb(hazard), name_of(context, use->pointer.name, hazard->object),
                              earlier_actor(context, hazard), queued_verb(hazard));
    note_calls(context, finding, use->calls);
    note(context, finding, hazard->queued->span, "the earlier work is queued here%s",
         use->stream && hazard->queued->stream
             ? text(context, ", on %s", stream_text(context, hazard->queued->stream))
             : "");
    note_calls_of(context, finding, hazard->queued->calls, "the earlier work");
    note_early_return(context, finding, hazard);
    group_by_memory(context, finding);
    finding->help = cure(hazard);
}

static void report_lost_record(RuleContext *context, const LostRecord *lost) {
    Finding *finding =
        report(context, lost->wait->span, NULL,
               "the event is recorded in several streams, and this waits only for the last");
    finding->help = "each cudaEventRecord replaces the one before: wait after each, or give each "
                    "stream its own event";
    note(context, finding, lost->lost->span,
         "the event is recorded here, and nothing waits for that");
    if (!span_same_start(lost->lost->span, lost->record->span))
        note(context, finding, lost->record->span, "it is recorded again here");
    note_calls(context, finding, lost->wait->calls);
}

static void check_dependent_launch(RuleContext *context, guint index) {
    const Launch *launch = ((const Event *)context->host->events->pdata[index])->launch;
    for (guint i = 0; launch && launch->uses && i < launch->uses->len; i++) {
        const Use *use = launch->uses->pdata[i];
        EarlyUse fault = find_early_use(context->analysis, context->host, index, use);
        if (!fault.predecessor)
            continue;
        const Access *access = fault.early->access;
        const Launch *before = fault.predecessor->launch;
        Finding *finding = report(
            context, access->span, use->object,
            "`%s` %s %s before it has waited for `%s`, which writes it", launch->kernel->name,
            access_verb(access), name_of(context, access->name, use->object), before->kernel->name);
        finding->label =
            text(context, "%s gets here with no wait", thread_text(context, fault.early->thread));
        finding->help = "call cudaGridDependencySynchronize() first, on every path";
        note_calls(context, finding, access->calls);
        note(context, finding, fault.write->span, "`%s` writes it here", before->kernel->name);
        note(context, finding, launch->span, "this launch lets the two kernels overlap");
        group_by_memory(context, finding);
    }
}

static void check(RuleContext *context) {
    for (guint i = 0; i < context->host->events->len; i++)
        check_dependent_launch(context, i);
    g_autoptr(GArray) hazards = find_hazards(context->analysis, context->host);
    for (guint i = 0; i < hazards->len; i++)
        report_hazard(context, &g_array_index(hazards, Hazard, i));
    g_autoptr(GArray) records = find_lost_records(context->analysis, context->host);
    for (guint i = 0; i < records->len; i++)
        report_lost_record(context, &g_array_index(records, LostRecord, i));
}

const Rule rule_missing_sync = {
    .name = "missing-sync",
    .summary = "The host or another stream uses memory that queued work has yet to write or read",
    .check_host = check,
};
