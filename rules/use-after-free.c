#include "lint/analysis/host/stale_uses.h"
#include "lint/analysis/host/wild_pointers.h"
#include "rules/support/host_wording.h"

#include <string.h>

static const char *cure(const StaleUse *stale) {
    const Event *release = stale->release;
    if (!release || stale->outlives_entry || stale->use->replayed_by)
        return "a graph keeps the address, and not the bytes: the buffer must outlive its launches";
    bool is_by_destructor = release->calls && strchr(release->calls->callee->name, '~');
    return is_by_destructor ? "the destructor of its owner, or of a copy of the owner, has run: "
                              "keep one owner alive, and pass plain pointers"
                            : "free it once, after its last use";
}

static void report_stale(RuleContext *context, const StaleUse *stale) {
    const Event *event = stale->use, *release = stale->release;
    const Object *object = stale->pointer.object;
    const char *name = name_of(context, stale->pointer.name, object);
    Span place = place_to_fix(object, event->span, event->calls);
    if (is_reported(context, place, object))
        return;
    Finding *finding =
        event->kind == EVENT_RELEASE
            ? report(context, place, object, "%s is freed a second time", name)
            : report(context, place, object, "%s is used by %s%s after %s", name,
                     event_actor(context, event),
                     event->replayed_by || stale->outlives_entry ? ", in a graph," : "",
                     object->variable ? "its function has returned" : "it was freed");
    note_if_elsewhere(context, finding, event->span, "the use");
    note_calls(context, finding, event->calls);
    if (event->replayed_by)
        note(context, finding, event->replayed_by->span, "the graph is launched here");
    if (release && !object->variable) {
        note(context, finding, release->span, "it was freed here");
        note_calls(context, finding, release->calls);
    }
    note_allocation(context, finding, object);
    finding->help = cure(stale);
    group_by_memory(context, finding);
}

static void check_unset(RuleContext *context, const Event *event) {
    const IrVariable *variable =
        unset_variable(context->analysis, context->host, event, event->pointer.object);
    if (!variable || !event_can_happen(context->analysis, event))
        return;
    Finding *finding = report(context, event->span, event->pointer.object, "%s frees %s",
                              event->call, unset_text(context, variable));
    finding->help = "initialise the pointer to null, which is safe to free";
    note(context, finding, variable->span, "`%s` is declared here", variable->name);
    note_calls(context, finding, event->calls);
}

static void check(RuleContext *context) {
    g_autoptr(GArray) uses = find_stale_uses(context->analysis, context->host);
    for (guint i = 0; i < uses->len; i++)
        report_stale(context, &g_array_index(uses, StaleUse, i));
    for (guint i = 0; i < context->host->events->len; i++) {
        const Event *event = context->host->events->pdata[i];
        if (event->kind == EVENT_RELEASE && event->family != SPACE_HOST)
            check_unset(context, event);
    }
}

const Rule rule_use_after_free = {
    .name = "use-after-free",
    .summary = "Device memory is used after it is freed, or is freed twice",
    .yields_to = RULE_NAMES("host-pointer"),
    .check_host = check,
};
