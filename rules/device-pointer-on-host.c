#include "rules/support/host_wording.h"

static const char *deallocator_for(const Object *object) {
    return object_is_pooled(object)             ? "cudaFreeAsync"
           : object->space == SPACE_PINNED      ? "cudaFreeHost"
           : object->space != SPACE_HOST        ? "cudaFree"
           : g_str_equal(object->origin, "new") ? "delete"
                                                : "free";
}

static Finding *check_release(RuleContext *context, const Event *event, Span place) {
    const Object *object = event->pointer.object;
    Space family =
        object->space == SPACE_MANAGED || object_is_pooled(object) ? SPACE_DEVICE : object->space;
    if (family == event->family || family == SPACE_UNKNOWN || !object->origin)
        return NULL;
    Finding *finding = report(context, place, object, "%s is %s memory, but is freed with %s",
                              name_of(context, event->pointer.name, object),
                              space_name(object->space), event->call);
    finding->help = text(context, "free it with %s", deallocator_for(object));
    return finding;
}

static Finding *check_access(RuleContext *context, const Event *event, Span place) {
    const Object *object = event->pointer.object;
    bool is_symbol = object->on_device && !object->variable->type->is_const;
    if (object->space != SPACE_DEVICE && !is_symbol)
        return NULL;
    Finding *finding = report(context, place, object, "host code %s %s, which is device memory",
                              event->kind == EVENT_READ ? "reads" : "writes",
                              name_of(context, event->pointer.name, object));
    finding->help =
        is_symbol ? "use cudaMemcpyToSymbol or cudaMemcpyFromSymbol, or declare it __managed__"
                  : "use cudaMemcpy, or allocate it with cudaMallocManaged";
    return finding;
}

static void check(RuleContext *context) {
    for (guint i = 0; i < context->host->events->len; i++) {
        const Event *event = context->host->events->pdata[i];
        Object *object = event->pointer.object;
        if (!event_kind_is_access_or_release(event->kind) || !object || event->takes_device_memory)
            continue;
        bool is_suspect = event->kind == EVENT_RELEASE
                              ? object->space != event->family
                              : object->space == SPACE_DEVICE || object->on_device;
        Span place = place_to_fix(object, event->span, event->calls);
        if (!is_suspect || is_reported(context, place, object) ||
            !event_can_happen(context->analysis, event))
            continue;
        Finding *finding =
            (event->kind == EVENT_RELEASE ? check_release : check_access)(context, event, place);
        if (!finding)
            continue;
        group_by_memory(context, finding);
        note_if_elsewhere(context, finding, event->span, "the use");
        note_calls(context, finding, event->calls);
        note_allocation(context, finding, object->on_device ? object->on_device : object);
    }
    report_contradictions(
        context, 1U << CLAIM_HOST_ACCESS | 1U << CLAIM_RELEASE,
        "one of the two is wrong: check whether the host and device pointers are mixed up");
}

const Rule rule_device_pointer_on_host = {
    .name = "device-pointer-on-host",
    .summary = "Host code dereferences device memory, or gives memory to the wrong deallocator",
    .check_host = check,
};
