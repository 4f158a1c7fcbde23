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
               ? "the earlier call can return before the device has the data: use its Async form, "
                 "in the stream of this work"
               : "use one stream for both, or record an event after the first and wait for it "
                 "with cudaStreamWaitEvent";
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
                              event_actor(context, hazard->queued), queued_verb(hazard));
    note_calls(context, finding, use->calls);
    note(context, finding, hazard->queued->span, "the earlier work is queued here%s",
         use->stream ? ", on another stream" : "");
    note_calls(context, finding, hazard->queued->calls);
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
