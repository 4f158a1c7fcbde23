#include "lint/analysis/host/timeline.h"
#include "rules/rule.h"

#include <string.h>

// `released` maps each object to the first event that released it.
static void check_use(RuleContext *context, GHashTable *released, const Event *event,
                      Pointer pointer, Term *condition) {
    const Event *release = pointer.object ? g_hash_table_lookup(released, pointer.object) : NULL;
    // Destructors often run after a reset, and no harm comes of it.
    if (!release || (release->kind == EVENT_RESET && event->kind == EVENT_RELEASE) ||
        !event_admits(context->analysis, event, term_and(context->terms, release->path, condition)))
        return;
    const char *name = name_of(context, pointer.name, pointer.object);
    Span place = place_to_fix(pointer.object, event->span, event->calls);
    if (is_reported(context, place, pointer.object))
        return;
    Finding *finding =
        event->kind == EVENT_RELEASE
            ? report(context, place, pointer.object, "%s is released a second time", name)
            : report(context, place, pointer.object, "%s is used by %s after its release", name,
                     event->launch ? text(context, "`%s`", event->launch->kernel->name)
                     : event->call ? event->call
                                   : "host code");
    note_calls(context, finding, event->calls);
    note(context, finding, release->span, "it was released here");
    note_calls(context, finding, release->calls);
    note_allocation(context, finding, pointer.object);
    bool is_by_destructor = release->calls && strchr(release->calls->callee->name, '~');
    finding->help = is_by_destructor ? "the destructor of its owner, or of a copy of the owner, "
                                       "has run: keep one owner alive, and pass plain pointers"
                                     : "release it once, after its last use";
    group_by_memory(context, finding);
}

static void check(RuleContext *context) {
    Term *always = context->terms->one;
    g_autoptr(GHashTable) released = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < context->host->events->len; i++) {
        const Event *event = context->host->events->pdata[i];
        Object *object = event->pointer.object;
        if (event->kind <= EVENT_RELEASE)
            check_use(context, released, event, event->pointer, always);
        for (int j = 0; event->kind == EVENT_RESET && j < event->size; j++) {
            Object *allocation = context->host->allocations->pdata[j];
            if (allocation->space != SPACE_HOST && allocation->space != SPACE_UNKNOWN &&
                !g_hash_table_contains(released, allocation))
                g_hash_table_insert(released, allocation, (void *)event);
        }
        if (event->transfer) {
            check_use(context, released, event, event->transfer->to, always);
            check_use(context, released, event, event->transfer->from, always);
        }
        for (guint j = 0; event->launch && j < event->launch->uses->len; j++) {
            const Use *use = event->launch->uses->pdata[j];
            const Access *access = use->read ? use->read : use->write;
            if (access)
                check_use(context, released, event, (Pointer){.object = use->object},
                          launch_points_to(event->launch, use->object, access));
        }
        if (event->kind == EVENT_RELEASE && event->family != SPACE_HOST && object &&
            object->space != SPACE_HOST &&
            (object->origin || (object->base->traits & TRAIT_PARAMETER)) && !event->is_captured &&
            !object->is_indirect && event->pointer.offset == context->terms->zero &&
            !g_hash_table_contains(released, object))
            g_hash_table_insert(released, object, (void *)event);
    }
}

const Rule rule_use_after_free = {
    .name = "use-after-free",
    .summary = "Device memory is used or freed after its release",
    .check_host = check,
};
