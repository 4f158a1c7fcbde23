#include "lint/analysis/host/stream_hazards.h"

#include "lint/analysis/host/stream_order.h"
#include "lint/analysis/host/touch.h"
#include "lint/analysis/host/value_flow.h"
#include "lint/cuda/host_order.h"

typedef struct {
    Analysis *analysis;
    const HostWalk *walk;
    guint index; // of the event at hand
    StreamOrder order;
    GHashTable *registered; // of Object
    GHashTable *host_used;  // of Object: those that host code reads or writes anywhere
    GArray *hazards;
} HazardTracker;

static bool is_known(const HazardTracker *search, const Event *queued, const Touch *use) {
    for (guint i = 0; i < search->hazards->len; i++) {
        const Hazard *known = &g_array_index(search->hazards, Hazard, i);
        if (known->object == use->object && span_same_start(known->use->span, use->event->span) &&
            span_same_start(known->queued->span, queued->span))
            return true;
    }
    return false;
}

// Code that tests its caller's streams against each other has seen to the case that they differ.
static bool can_both_happen(Analysis *analysis, const Pending *pending, const Event *event) {
    Terms *terms = analysis->terms;
    Term *first = pending->event->stream, *both = term_and(terms, pending->unfinished, event->path);
    if (event->stream && is_callers_handle(event->stream) && is_callers_handle(first))
        both = term_and(terms, both, term_ne(terms, first, event->stream));
    return SOLVE(analysis->solver, NULL, both) != ANSWER_NO &&
           event_admits(analysis, event,
                        term_conjuncts_without(terms, pending->unfinished, TRAITS_FREE));
}

// As in a test of bandwidth: all that the two write is released, and none of it is ever used.
static bool goes_unnoticed(const HazardTracker *search, const Event *earlier, const Event *later) {
    g_autoptr(GArray) stains = g_array_new(FALSE, FALSE, sizeof(Stain));
    const Event *both[] = {earlier, later};
    for (size_t i = 0; i < G_N_ELEMENTS(both); i++) {
        if (!event_is_work(both[i]) || (both[i]->launch && launch_exposes_data(both[i]->launch)))
            return false;
        g_autoptr(GArray) regions = event_regions(search->analysis, both[i]);
        for (guint j = 0; j < regions->len; j++) {
            Stain stain = {g_array_index(regions, Region, j).pointer.object, -1};
            if (g_array_index(regions, Region, j).writes)
                g_array_append_val(stains, stain);
        }
    }
    return stains->len &&
           !reaches_a_use(search->analysis, search->walk, search->index, stains, USE_OR_KEPT);
}

static void check_pair(HazardTracker *search, const Pending *pending, const Touch *earlier,
                       const Touch *later) {
    Analysis *analysis = search->analysis;
    bool is_freed_at_once = earlier->event->kind == EVENT_ALLOCATE &&
                            later->event->kind == EVENT_RELEASE && !later->event->stream;
    if (earlier->object != later->object || is_freed_at_once ||
        is_known(search, pending->event, later) || !touches_collide(analysis, earlier, later) ||
        !can_both_happen(analysis, pending, later->event) ||
        goes_unnoticed(search, pending->event, later->event))
        return;
    Hazard hazard = {pending->event, later->event, later->object, !earlier->writes, later->writes};
    g_array_append_val(search->hazards, hazard);
}

// `queue` is NULL for the host itself.
static void check_touches(HazardTracker *search, const GArray *touches, const Queue *queue) {
    for (guint i = 0; touches->len && i < search->order.pending->len; i++) {
        const Pending *pending = search->order.pending->pdata[i];
        const GArray *queued = pending->details;
        if (queue && is_before(pending, queue))
            continue;
        for (guint j = 0; j < touches->len; j++)
            for (guint k = queued->len; k-- > 0;)
                check_pair(search, pending, &g_array_index(queued, Touch, k),
                           &g_array_index(touches, Touch, j));
    }
}

// Where one side of a transfer lies. What is not known lies where the call waits the most.
static Space side_of(const HazardTracker *search, const Transfer *transfer, bool is_destination) {
    const Object *object = is_destination ? transfer->to.object : transfer->from.object;
    Space space = object ? object->space : SPACE_UNKNOWN;
    if (space == SPACE_HOST && g_hash_table_contains(search->registered, object))
        return SPACE_PINNED;
    if (space != SPACE_UNKNOWN)
        return space == SPACE_CONSTANT ? SPACE_DEVICE : space;
    if (transfer_says_device(transfer, is_destination))
        return g_hash_table_contains(search->host_used, object) ? SPACE_MANAGED : SPACE_DEVICE;
    return is_destination ? SPACE_HOST : SPACE_PINNED;
}

static TransferWait wait_of(const HazardTracker *search, const Event *event) {
    const Transfer *transfer = event->transfer;
    if (!transfer)
        return event->is_async ? TRANSFER_QUEUED : TRANSFER_DONE;
    return transfer_wait(event->is_async,
                         transfer->is_fill ? SPACE_UNKNOWN : side_of(search, transfer, false),
                         side_of(search, transfer, true));
}

// Pageable memory has been taken, or filled, when the call returns.
static bool is_staged(const HazardTracker *search, const Touch *touch) {
    const Transfer *transfer = touch->event->transfer;
    if (touch->object->space == SPACE_HOST)
        return !g_hash_table_contains(search->registered, touch->object);
    return transfer && touch->object->space == SPACE_UNKNOWN &&
           !transfer_says_device(transfer, touch->writes);
}

static void follow_work(HazardTracker *search, const Event *event) {
    StreamOrder *order = &search->order;
    GArray *touches = arena_adopt(order->arena, event_touches(search->analysis, event),
                                  (GDestroyNotify)g_array_unref);
    check_touches(search, touches, queue_of(order, event));
    order_act(order, event);
    TransferWait wait = wait_of(search, event);
    // A destination that may be any of several is no sign of pageable memory.
    bool is_guess = event->is_async && event->transfer && !event->transfer->to.object;
    if (wait != TRANSFER_QUEUED && !is_guess)
        order_drain(order, event);
    for (guint i = touches->len; i-- > 0;)
        if (is_staged(search, &g_array_index(touches, Touch, i)))
            g_array_remove_index(touches, i);
    if (wait != TRANSFER_DONE && touches->len && event->kind != EVENT_RELEASE)
        order_enqueue(order, event, touches)->is_staged = wait == TRANSFER_STAGED;
}

static void follow_host_use(HazardTracker *search, const Event *event) {
    const Object *object = event->pointer.object;
    if (!object || !search->order.pending->len)
        return;
    // Other releases wait for the device, or keep the memory for its stream.
    bool is_at_once = event->kind == EVENT_RELEASE
                          ? object_is_pooled(object) || object->space == SPACE_HOST
                          : object->space != SPACE_DEVICE || event->takes_device_memory;
    if (!is_at_once)
        return;
    g_autoptr(GArray) touches = event_touches(search->analysis, event);
    check_touches(search, touches, NULL);
}

// The entry for cudaEventElapsedTime: it fails with cudaErrorNotReady before the event has
// happened.
static void follow_timing(HazardTracker *search, const Event *event) {
    for (guint i = search->order.pending->len; i-- > 0;) {
        const Pending *pending = search->order.pending->pdata[i];
        if (g_ptr_array_find(pending->markers, event->marker, NULL) &&
            can_both_happen(search->analysis, pending, event)) {
            Hazard hazard = {.queued = pending->event, .use = event};
            g_array_append_val(search->hazards, hazard);
            return;
        }
    }
}

static void follow(HazardTracker *search, const Event *event) {
    if (event->is_captured)
        return;
    if (event->is_volatile)
        order_presume_finished(&search->order, PRESUMED_HOST_SIGNAL, event->span);
    else if (event->kind == EVENT_SYNC || event->kind == EVENT_RECORD || event->kind == EVENT_WAIT)
        order_follow(&search->order, event);
    else if (event->kind == EVENT_READ_TIME)
        follow_timing(search, event);
    else if (event->stream)
        follow_work(search, event);
    else if (event_kind_is_access_or_release(event->kind))
        follow_host_use(search, event);
    else if (event->kind == EVENT_REGISTER && event->call)
        g_hash_table_add(search->registered, event->pointer.object);
    else if (event->kind == EVENT_UNREGISTER)
        g_hash_table_remove(search->registered, event->pointer.object);
}

GArray *find_hazards(Analysis *analysis, const HostWalk *walk) {
    Arena *arena = arena_new();
    HazardTracker search = {.analysis = analysis,
                            .walk = walk,
                            .order = stream_order_new(analysis, arena),
                            .registered = arena_table(arena),
                            .host_used = arena_table(arena),
                            .hazards = g_array_new(FALSE, FALSE, sizeof(Hazard))};
    for (guint i = 0; i < walk->events->len; i++) {
        const Event *event = walk->events->pdata[i];
        if (event_kind_is_access(event->kind) && !event->takes_device_memory)
            g_hash_table_add(search.host_used, event->pointer.object);
    }
    for (; search.index < walk->events->len; search.index++)
        follow(&search, walk->events->pdata[search.index]);
    arena_free(arena);
    return search.hazards;
}

static bool is_lost(Analysis *analysis, const Event *lost, const Event *record) {
    Terms *terms = analysis->terms;
    return lost->stream != record->stream && is_callers_handle(lost->stream) &&
           is_callers_handle(record->stream) &&
           SOLVE(analysis->solver, NULL, lost->path, record->path,
                 term_ne(terms, lost->stream, record->stream)) == ANSWER_YES;
}

// Looks back from a wait, as far as the last thing that may have ordered the streams otherwise.
static bool find_lost_record(Analysis *analysis, const HostWalk *walk, guint index,
                             LostRecord *found) {
    const Event *wait = walk->events->pdata[index];
    *found = (LostRecord){.wait = wait};
    for (guint i = index; i-- > 0;) {
        const Event *event = walk->events->pdata[i];
        if (event->kind == EVENT_SYNC || event->kind == EVENT_WAIT)
            return false;
        if (event->kind != EVENT_RECORD || event->marker != wait->marker)
            continue;
        found->lost = event;
        if (found->record && event->stream != wait->stream &&
            is_lost(analysis, event, found->record))
            return true;
        found->record = event;
    }
    return false;
}

GArray *find_lost_records(Analysis *analysis, const HostWalk *walk) {
    GArray *records = g_array_new(FALSE, FALSE, sizeof(LostRecord));
    for (guint i = 0; i < walk->events->len; i++) {
        const Event *event = walk->events->pdata[i];
        LostRecord found;
        if ((event->kind == EVENT_WAIT || event->kind == EVENT_SYNC) && event->marker &&
            find_lost_record(analysis, walk, i, &found) && event_can_happen(analysis, event))
            g_array_append_val(records, found);
    }
    return records;
}
