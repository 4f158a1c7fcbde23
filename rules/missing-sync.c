#include "lint/analysis/host/stream_hazards.h"
#include "rules/rule.h"

static const char *actor(RuleContext *context, const Event *event) {
    return event->launch ? text(context, "`%s`", event->launch->kernel->name)
           : event->call ? event->call
                         : "host code";
}

static void check(RuleContext *context) {
    g_autoptr(GArray) hazards = find_hazards(context->analysis, context->host);
    for (guint i = 0; i < hazards->len; i++) {
        const Hazard *hazard = &g_array_index(hazards, Hazard, i);
        const Event *use = hazard->use;
        Finding *finding =
            report(context, use->span, hazard->object, "%s %s %s, which %s may not have %s yet",
                   actor(context, use), use->kind == EVENT_WRITE ? "writes" : "reads",
                   name_of(context, use->pointer.name, hazard->object),
                   actor(context, hazard->queued), hazard->is_queued_read ? "read" : "written");
        note_calls(context, finding, use->calls);
        note(context, finding, hazard->queued->span, "that work is queued here%s",
             use->stream ? ", on another stream" : "");
        note_calls(context, finding, hazard->queued->calls);
        group_by_memory(context, finding);
        finding->help =
            use->stream
                ? "use one stream for both, or record an event after the first and wait for it "
                  "with cudaStreamWaitEvent"
                : "wait for the work first, with cudaStreamSynchronize or cudaDeviceSynchronize";
    }
}

const Rule rule_missing_sync = {
    .name = "missing-sync",
    .summary = "The host or another stream uses memory that queued work has yet to write",
    .check_host = check,
};
