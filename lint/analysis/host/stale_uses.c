#include "lint/analysis/host/stale_uses.h"

#include "lint/analysis/memory/contents.h"

typedef struct {
    Analysis *analysis;
    const HostWalk *walk;
    GHashTable *released; // Object to the first Event that released it
    GArray *found;
    bool has_returned;
} ReleaseTracker;

// A container's elements may have been moved to another, in code that is not followed.
static bool is_sure_on_host(const Event *release, const Event *use) {
    const Object *object = release->pointer.object;
    if (object->tensor)
        return true;
    if (release->is_deferred || !use->transfer)
        return false;
    return use->replayed_by || use->is_captured ||
           (object->origin && !g_str_has_prefix(object->origin, "std::") &&
            !g_str_has_prefix(object->origin, "thrust::"));
}

static void check_use(ReleaseTracker *search, const Event *event, Pointer pointer,
                      Term *condition) {
    Analysis *analysis = search->analysis;
    const Event *release = g_hash_table_lookup(search->released, pointer.object);
    // Destructors often run after a reset, and no harm comes of it.
    if (!release || (release->kind == EVENT_RESET && event->kind == EVENT_RELEASE) ||
        (release->family == SPACE_HOST && !is_sure_on_host(release, event)) ||
        !event_admits(analysis, event, term_and(analysis->terms, release->path, condition)))
        return;
    StaleUse found = {event, release, pointer, search->has_returned};
    g_array_append_val(search->found, found);
}

static void check_event(ReleaseTracker *search, const Event *event) {
    Term *always = search->analysis->terms->one;
    if (event_kind_is_access_or_release(event->kind))
        check_use(search, event, event->pointer, always);
    if (event->transfer) {
        check_use(search, event, event->transfer->to, always);
        check_use(search, event, event->transfer->from, always);
    }
    for (int i = 0; i < event->region_count; i++)
        check_use(search, event, event->regions[i].pointer, always);
    for (guint i = 0; event->launch && i < event->launch->uses->len; i++) {
        const Use *use = event->launch->uses->pdata[i];
        const Access *access = use->read ? use->read : use->write;
        if (access)
            check_use(search, event, (Pointer){.object = use->object},
                      launch_points_to(event->launch, use->object, access));
    }
}

static void add_release(ReleaseTracker *search, Object *object, const Event *event) {
    if (!g_hash_table_contains(search->released, object))
        g_hash_table_insert(search->released, object, (void *)event);
}

// The entry for cudaDeviceReset: it frees the current device's memory, but not that of its pools.
static void follow_reset(ReleaseTracker *search, const Event *event) {
    for (int i = 0; i < event->size; i++) {
        Object *object = search->walk->allocations->pdata[i];
        if (object->space != SPACE_UNKNOWN && object->device == event->device &&
            !object_is_pooled(object))
            add_release(search, object, event);
    }
}

static void follow_release(ReleaseTracker *search, const Event *event) {
    Object *object = event->pointer.object;
    if (!object || event->is_captured || object->is_indirect ||
        !term_is_false(event->pointer.offset) ||
        (event->family == SPACE_HOST) != (object->space == SPACE_HOST))
        return;
    // No call releases a variable: that is the end of its scope.
    if (object->variable ? !event->call
                         : object->origin || (object->base->traits & TRAIT_PARAMETER))
        add_release(search, object, event);
}

static void check_kept_side(ReleaseTracker *search, const Event *event, Pointer side) {
    if (!side.object || side.object->space != SPACE_HOST)
        return;
    StaleUse found = {event, NULL, side, true};
    if (!object_is_local(side.object))
        check_use(search, event, side, search->analysis->terms->one);
    else if (event_can_happen(search->analysis, event))
        g_array_append_val(search->found, found);
}

// Looks at the copies that are captured after the last launch of any graph.
static void check_kept_graphs(ReleaseTracker *search) {
    const GPtrArray *events = search->walk->events;
    search->has_returned = true;
    for (guint i = events->len; i-- > 0 && !search->walk->graph_edits;) {
        const Event *event = events->pdata[i];
        // Code that is out of sight may launch the graph in time.
        if (event->is_graph_launch || event->presumption == PRESUMED_UNSEEN_CODE)
            return;
        if (event->is_captured && event->transfer) {
            check_kept_side(search, event, event->transfer->to);
            check_kept_side(search, event, event->transfer->from);
        }
    }
}

static gboolean is_variable(void *object, void *release G_GNUC_UNUSED, void *data G_GNUC_UNUSED) {
    return ((const Object *)object)->variable != NULL;
}

GArray *find_stale_uses(Analysis *analysis, const HostWalk *walk) {
    g_autoptr(GHashTable) released = g_hash_table_new(NULL, NULL);
    ReleaseTracker search = {analysis, walk, released, g_array_new(FALSE, FALSE, sizeof(StaleUse)),
                             false};
    for (guint i = 0; i < walk->events->len; i++) {
        const Event *event = walk->events->pdata[i];
        check_event(&search, event);
        if (event->kind == EVENT_RESET)
            follow_reset(&search, event);
        else if (event->kind == EVENT_RELEASE)
            follow_release(&search, event);
        // A variable lives again when its function is called again.
        else if (event->is_graph_launch)
            g_hash_table_foreach_remove(released, is_variable, NULL);
    }
    if (!g_str_equal(walk->root->name, "main"))
        check_kept_graphs(&search);
    return search.found;
}
