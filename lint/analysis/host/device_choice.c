#include "lint/analysis/host/device_choice.h"

#include "lint/analysis/host/device_convention.h"

typedef struct {
    Analysis *analysis;
    const Event *selection;
    const Term *entry_device;
    Term *device_count;
    bool may_have_peers;
    GHashTable *reported;
    GArray *found;
    bool is_spread;
} DeviceTracker;

// Only a caller or the user may make two devices differ: unseen code may well give the same twice.
static bool can_differ(Analysis *analysis, Term *own, Term *used, ForeignUse *use) {
    Terms *terms = analysis->terms;
    if (own == used || ((own->traits | used->traits) & TRAITS_UNCERTAIN & ~TRAITS_FREE))
        return false;
    Term *differ = term_and(terms, term_ne(terms, own, used),
                            term_le(terms, terms->zero, term_min(terms, own, used)));
    Term *happens = term_and(
        terms, differ, term_conjuncts_without(terms, use->event->path, TRAIT_OPAQUE | TRAIT_GUESS));
    Model model;
    if (!event_can_happen(analysis, use->event) ||
        SOLVE(analysis->solver, NULL, differ, use->event->path) == ANSWER_NO ||
        SOLVE(analysis->solver, &model, happens) != ANSWER_YES)
        return false;
    solver_minimize(analysis->solver, happens, term_add(terms, own, used), &model);
    use->own_device = model_value(&model, own);
    use->used_device = model_value(&model, used);
    return true;
}

// A machine with two GPUs is the first on which devices can be mixed up.
static bool can_differ_with_two(const DeviceTracker *search, Term *own, Term *used,
                                ForeignUse *use) {
    Terms *terms = search->analysis->terms;
    Term *count = search->device_count, *two = term_constant(terms, 2);
    if (!count)
        return false;
    const Event *real = use->event;
    Event event = *real;
    event.path = term_replace(terms, event.path, count, two);
    use->event = &event;
    bool differs = can_differ(search->analysis, term_replace(terms, own, count, two),
                              term_replace(terms, used, count, two), use);
    use->event = real;
    return differs;
}

static bool add_if_foreign(DeviceTracker *search, ForeignUse use, Term *own, Term *used) {
    // One guard serves for all the tensors of an entry point.
    const void *subject = use.handle                  ? (const void *)use.handle
                          : use.object->is_frameworks ? (const void *)own
                                                      : use.object;
    use.selection = search->selection;
    if (g_hash_table_contains(search->reported, subject) ||
        !(can_differ(search->analysis, own, used, &use) ||
          can_differ_with_two(search, own, used, &use)))
        return false;
    g_hash_table_add(search->reported, (void *)subject);
    g_array_append_val(search->found, use);
    return true;
}

// A framework's memory is used on its own device. A program's may be reached as a peer's.
static bool must_be_local(const DeviceTracker *search, const Object *object) {
    return object->device && object->space == SPACE_DEVICE &&
           (object->is_frameworks || !search->may_have_peers);
}

// With several tensors, the choice of any one's device stands for all.
static bool is_on_a_tensors_device(const Event *event, const GArray *regions) {
    for (guint i = 0; i < regions->len; i++) {
        const Object *object = g_array_index(regions, Region, i).pointer.object;
        if (object->is_frameworks && object->device == event->device)
            return true;
    }
    return false;
}

static int count_callers_tensors(const GArray *regions) {
    int count = 0;
    for (guint i = 0; i < regions->len; i++) {
        const Object *object = g_array_index(regions, Region, i).pointer.object;
        count += object->is_frameworks && !object->origin;
    }
    return count;
}

// Code that counts through the devices means them all to reach its tensors.
static bool spreads_over_devices(const HostWalk *walk) {
    const Event *first = NULL;
    for (guint i = 0; i < walk->events->len; i++) {
        const Event *event = walk->events->pdata[i];
        if (event->kind != EVENT_SET_DEVICE)
            continue;
        if (first && span_same_start(first->span, event->span) &&
            first->chosen_device != event->chosen_device)
            return true;
        first = !first && term_is_constant(event->chosen_device) ? event : first;
    }
    return false;
}

static void check_launch(DeviceTracker *search, const Event *event) {
    const Handle *stream = handle_of(event->stream);
    if (stream &&
        add_if_foreign(search, (ForeignUse){FOREIGN_STREAM, event, .handle = event->stream},
                       stream->device, event->device))
        return;
    g_autoptr(GArray) regions = event_regions(search->analysis, event);
    // A guard that has ended has selected the entry's device again.
    bool is_guarded = search->is_spread || is_on_a_tensors_device(event, regions) ||
                      (event->device != search->entry_device && !term_is_constant(event->device));
    if (is_guarded && count_callers_tensors(regions) > 1)
        presume(search->analysis, PRESUMED_ONE_GPU, event->span);
    for (guint i = 0; i < regions->len; i++) {
        const Object *object = g_array_index(regions, Region, i).pointer.object;
        if (must_be_local(search, object) && !(object->is_frameworks && is_guarded) &&
            add_if_foreign(search, (ForeignUse){FOREIGN_MEMORY, event, .object = object},
                           object->device, event->device))
            return;
    }
}

static void check_record(DeviceTracker *search, const Event *event) {
    const Handle *marker = handle_of(event->marker), *stream = handle_of(event->stream);
    if (marker && (stream || term_is_constant(event->stream)))
        add_if_foreign(search, (ForeignUse){FOREIGN_EVENT, event, .handle = event->marker},
                       marker->device, stream ? stream->device : event->device);
}

static bool is_used(const HostWalk *walk, const Event *creation) {
    for (guint i = 0; i < walk->events->len; i++) {
        const Event *event = walk->events->pdata[i];
        if (event != creation &&
            (event->stream == creation->marker || event->marker == creation->marker))
            return true;
    }
    return false;
}

// A set-up function that selects one device for good means all that it makes to be that device's.
static void check_set_up(DeviceTracker *search, const HostWalk *walk) {
    const Event *early = NULL, *selection = NULL;
    for (guint i = 0; i < walk->events->len; i++) {
        const Event *event = walk->events->pdata[i];
        bool is_creation = event->kind == EVENT_CREATE && !handle_of(event->marker)->is_event;
        if (selection && (is_creation || event->kind == EVENT_SET_DEVICE))
            return;
        if (event->kind == EVENT_SET_DEVICE)
            selection = event;
        else if (is_creation && !early && !is_used(walk, event))
            early = event;
    }
    if (!early || !selection || term_is_constant(early->device) ||
        early->device != selection->device || selection->chosen_device == early->device ||
        term_is_false(selection->chosen_device) || !event_can_happen(search->analysis, selection) ||
        !event_admits(search->analysis, selection, early->path) ||
        stream_carries_only_copies(search->analysis, walk->root->unit, early->marker->symbol->name))
        return;
    ForeignUse use = {EARLY_HANDLE, early, selection, .handle = early->marker};
    g_array_append_val(search->found, use);
}

static bool uses_object(Analysis *analysis, const Event *event, const Object *object) {
    g_autoptr(GArray) regions = event_regions(analysis, event);
    for (guint i = 0; i < regions->len; i++)
        if (g_array_index(regions, Region, i).pointer.object == object)
            return true;
    return false;
}

// The one device that the entry point selects, apart from the one that it goes back to. NULL if
// there are more, or if peers may reach each other.
static const Event *only_selection(const DeviceTracker *search, const HostWalk *walk) {
    const Event *selection = NULL;
    for (guint i = 0; i < walk->events->len; i++) {
        const Event *event = walk->events->pdata[i];
        bool selects =
            event->kind == EVENT_SET_DEVICE && event->chosen_device != search->entry_device;
        if (event->kind == EVENT_ALLOW_PEERS ||
            (selects && selection && selection->chosen_device != event->chosen_device))
            return NULL;
        selection = selects && !selection ? event : selection;
    }
    return selection;
}

// if (is_full) reuse<<<1, 256>>>(bins); else { cudaSetDevice(gpu); grow<<<1, 256>>>(bins); }
static bool find_unselected_use(DeviceTracker *search, const HostWalk *walk, const Event *selection,
                                const Event *selected, const Object *object) {
    Terms *terms = search->analysis->terms;
    ForeignUse use = {UNSELECTED_USE, NULL, selection, .object = object};
    if (object->space == SPACE_DEVICE && object->device == search->entry_device && object->origin)
        use.event = selected;
    for (guint i = 0; i < walk->events->len && !use.event && !object->variable; i++) {
        const Event *event = walk->events->pdata[i];
        // A test of the device's number is a choice to stay.
        if (event_is_work(event) && (!event->transfer || event->transfer->is_fill) &&
            event->device == search->entry_device &&
            (object->space == SPACE_DEVICE || object->space == SPACE_UNKNOWN) &&
            uses_object(search->analysis, event, object) &&
            !term_contains(terms, event->path, selection->chosen_device))
            use.event = event;
    }
    if (!use.event || !event_can_happen(search->analysis, use.event))
        return false;
    g_array_append_val(search->found, use);
    return true;
}

static void check_late_selection(DeviceTracker *search, const HostWalk *walk) {
    const Event *selection = only_selection(search, walk);
    if (!selection || search->found->len || walk->framework ||
        search->entry_device->traits != TRAIT_PARAMETER ||
        selection->chosen_device->kind != TERM_SYMBOL ||
        (selection->chosen_device->traits & TRAIT_GUESS))
        return;
    for (guint i = 0; i < walk->events->len; i++) {
        const Event *event = walk->events->pdata[i];
        if (!event_is_work(event) || event->transfer || event->device != selection->chosen_device)
            continue;
        g_autoptr(GArray) regions = event_regions(search->analysis, event);
        for (guint j = 0; j < regions->len; j++)
            if (find_unselected_use(search, walk, selection, event,
                                    g_array_index(regions, Region, j).pointer.object))
                return;
    }
}

static void check_convention(DeviceTracker *search, const HostWalk *walk) {
    const Event *launch = NULL;
    for (guint i = 0; i < walk->events->len; i++) {
        const Event *event = walk->events->pdata[i];
        if (!launch && event->launch)
            launch = event;
    }
    if (!launch || search->found->len || search->selection || walk->framework ||
        launch->device->traits != TRAIT_PARAMETER)
        return;
    ForeignUse use = {NO_SELECTION, launch,
                      .siblings_selection = selection_by_siblings(search->analysis, walk->root)};
    if (use.siblings_selection && event_can_happen(search->analysis, launch))
        g_array_append_val(search->found, use);
}

GArray *find_foreign_uses(Analysis *analysis, const HostWalk *walk) {
    g_autoptr(GHashTable) reported = g_hash_table_new(NULL, NULL);
    DeviceTracker search = {analysis,
                            NULL,
                            walk->events->len ? ((const Event *)walk->events->pdata[0])->device
                                              : NULL,
                            walk->device_count,
                            !g_str_equal(walk->root->name, "main"),
                            reported,
                            g_array_new(FALSE, FALSE, sizeof(ForeignUse)),
                            spreads_over_devices(walk)};
    for (guint i = 0; i < walk->events->len; i++) {
        const Event *event = walk->events->pdata[i];
        search.may_have_peers |= event->kind == EVENT_ALLOW_PEERS;
        if (event->replayed_by)
            continue;
        if (event->kind == EVENT_SET_DEVICE)
            search.selection = event;
        else if (event->kind == EVENT_LAUNCH)
            check_launch(&search, event);
        else if (event->kind == EVENT_RECORD)
            check_record(&search, event);
    }
    check_set_up(&search, walk);
    check_late_selection(&search, walk);
    check_convention(&search, walk);
    return search.found;
}
