#include "rules/support/host_wording.h"

const char *event_actor(RuleContext *context, const Event *event) {
    return event->launch ? text(context, "`%s`", event->launch->kernel->name)
           : event->call ? event->call
                         : "host code";
}

static const char *claim_text(RuleContext *context, const Claim *claim) {
    const char *actor = event_actor(context, claim->event);
    const char *name = name_of(context, claim->pointer.name, claim->pointer.object);
    switch (claim->kind) {
    case CLAIM_HOST_SIDE:
        return text(context, "%s treats %s as host memory", actor, name);
    case CLAIM_DEVICE_SIDE:
    case CLAIM_FILL:
        return text(context, "%s treats %s as device memory", actor, name);
    case CLAIM_HOST_ACCESS:
        return text(context, "host code %s %s",
                    claim->event->kind == EVENT_READ ? "reads" : "writes", name);
    case CLAIM_KERNEL_ACCESS:
        return text(context, "%s dereferences %s on the device", actor, name);
    default:
        return text(context, "%s frees %s as %s memory", actor, name,
                    space_name(claim->event->family));
    }
}

void report_contradictions(RuleContext *context, unsigned kinds, const char *help) {
    g_autoptr(GArray) found = find_contradictions(context->analysis, context->host);
    for (guint i = 0; i < found->len; i++) {
        const Contradiction *both = &g_array_index(found, Contradiction, i);
        const Event *event = both->blamed.event;
        if (!(kinds & 1U << both->blamed.kind))
            continue;
        Finding *finding =
            report(context, event->span, both->blamed.pointer.object, "%s, but %s",
                   claim_text(context, &both->blamed), claim_text(context, &both->other));
        finding->help = help;
        note_calls(context, finding, event->calls);
        note(context, finding, both->other.event->span, "here %s",
             claim_text(context, &both->other));
        note_calls(context, finding, both->other.event->calls);
        group_by_memory(context, finding);
    }
}

const char *unset_text(RuleContext *context, const IrVariable *variable) {
    return text(context, "%s`%s`, which was never set",
                variable->type->kind == TYPE_POINTER ? "" : "a pointer in ", variable->name);
}
