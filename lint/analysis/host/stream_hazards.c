// Follows which queued work is ordered before which, through streams and events.
#include "lint/analysis/host/stream_hazards.h"

enum { MOST_PENDING = 256 };

// Some bytes of an object, wherever `guard` holds.
typedef struct {
    Object *object;
    Term *offset, *size, *guard;
    Substitution *sizes; // picked sizes that the other side must take on; may be NULL
    bool writes, is_atomic;
} Touch;

typedef struct {
    const Event *event;
    Touch touch;
    GPtrArray *followers; // the streams and events that are ordered after it
} Pending;

typedef struct {
    Analysis *analysis;
    Arena *arena;
    GPtrArray *pending;
    GArray *hazards;
} Queues;

static Term *stream_of(const Queues *queues, Term *stream) {
    Terms *terms = queues->analysis->terms;
    if (stream == terms->zero)
        return term_constant(terms, queues->analysis->options->per_thread_default_stream
                                        ? PER_THREAD_STREAM
                                        : LEGACY_STREAM);
    return stream;
}

// A stream that is not known is presumed to be ordered with every other.
static bool is_unknown(const Term *stream) {
    return !term_is_constant(stream) && !handle_of(stream);
}

static bool is_legacy(const Term *stream) {
    return term_is_constant(stream) && stream->value == LEGACY_STREAM;
}

static bool is_blocking(const Term *stream) {
    return term_is_constant(stream) || !handle_of(stream)->is_nonblocking;
}

static bool is_before(const Pending *pending, const Term *stream) {
    for (guint i = 0; i < pending->followers->len; i++) {
        const Term *follower = pending->followers->pdata[i];
        if (is_unknown(follower) || is_unknown(stream))
            return true;
        bool is_event = !term_is_constant(follower) && handle_of(follower)->is_event;
        if (follower == stream || (!is_event && ((is_legacy(stream) && is_blocking(follower)) ||
                                                 (is_legacy(follower) && is_blocking(stream)))))
            return true;
    }
    return false;
}

static void add_follower(Pending *pending, Term *follower) {
    if (!g_ptr_array_find(pending->followers, follower, NULL))
        g_ptr_array_add(pending->followers, follower);
}

static bool touches_meet(const Queues *queues, const Pending *pending, const Event *event,
                         Touch later) {
    Terms *terms = queues->analysis->terms;
    // One kernel, given other unknown numbers, is presumed to work on another range.
    const Launch *first = pending->event->launch, *second = event->launch;
    if (first && second && first->kernel == second->kernel && first->unknowns != second->unknowns)
        return false;
    Touch earlier = pending->touch;
    Substitution *sizes = earlier.sizes ? earlier.sizes : later.sizes;
    Term *gap = term_sub(terms, earlier.offset, later.offset);
    Term *parts[] = {gap, earlier.size, later.size, term_and(terms, earlier.guard, later.guard)};
    for (size_t i = 0; sizes && i < G_N_ELEMENTS(parts); i++)
        parts[i] = substitute(sizes, parts[i]);
    if (parts[0]->traits & TRAITS_UNCERTAIN & ~TRAIT_PITCH)
        return false;
    // A length that is not known covers at least its first byte.
    for (int i = 1; i <= 2; i++)
        if (parts[i]->traits & TRAITS_UNCERTAIN)
            parts[i] = terms->one;
    return SOLVE(queues->analysis->solver, NULL, term_lt(terms, parts[0], parts[2]),
                 term_lt(terms, term_scale(terms, parts[1], -1), parts[0]),
                 parts[3]) == ANSWER_YES &&
           event_admits(queues->analysis, event,
                        term_conjuncts_without(terms, pending->event->path, TRAITS_FREE));
}

static bool is_known(const Queues *queues, const Event *queued, const Event *use,
                     const Object *object) {
    for (guint i = 0; i < queues->hazards->len; i++) {
        const Hazard *known = &g_array_index(queues->hazards, Hazard, i);
        if (known->object == object && span_same_start(known->use->span, use->span) &&
            span_same_start(known->queued->span, queued->span))
            return true;
    }
    return false;
}

// `stream` is NULL for the host itself.
static void use(Queues *queues, const Event *event, Term *stream, Touch touch) {
    for (guint i = 0; touch.object && i < queues->pending->len; i++) {
        const Pending *pending = queues->pending->pdata[i];
        bool matters = pending->touch.writes ? !stream || !touch.writes : touch.writes && !stream;
        if (pending->touch.object != touch.object || !matters ||
            (stream && is_before(pending, stream)) ||
            (pending->touch.is_atomic && touch.is_atomic) ||
            is_known(queues, pending->event, event, touch.object) ||
            !touches_meet(queues, pending, event, touch))
            continue;
        Hazard hazard = {pending->event, event, touch.object, !pending->touch.writes};
        g_array_append_val(queues->hazards, hazard);
    }
}

static void enqueue(Queues *queues, const Event *event, Term *stream, Touch touch) {
    if (!touch.object || queues->pending->len == MOST_PENDING)
        return;
    Pending *pending = arena_copy(
        queues->arena, &(Pending){event, touch, arena_list(queues->arena)}, sizeof(Pending));
    add_follower(pending, stream);
    g_ptr_array_add(queues->pending, pending);
}

// Passes on to `follower` all that is before `stream`, or before `marker`; NULL means the host.
static void order(Queues *queues, Term *stream, Term *marker, Term *follower) {
    for (guint i = queues->pending->len; i-- > 0;) {
        Pending *pending = queues->pending->pdata[i];
        bool is_ordered = stream ? is_before(pending, stream)
                                 : !marker || g_ptr_array_find(pending->followers, marker, NULL);
        if (is_ordered && follower)
            add_follower(pending, follower);
        else if (is_ordered)
            g_ptr_array_remove_index(queues->pending, i);
    }
}

static Touch kernel_touch(const Queues *queues, const Use *use, const Access *access, bool writes) {
    return (Touch){use->object,
                   access->offset,
                   term_constant(queues->analysis->terms, access->size),
                   term_and(queues->analysis->terms, access->guard, access->presumed),
                   use->run->sizes,
                   writes,
                   access->kind == ACCESS_ATOMIC};
}

static void follow_launch(Queues *queues, const Event *event, Term *stream) {
    const GPtrArray *uses = event->launch->uses;
    for (guint i = 0; i < uses->len; i++) {
        const Use *one = uses->pdata[i];
        if (one->read)
            use(queues, event, stream, kernel_touch(queues, one, one->read, false));
    }
    order(queues, stream, NULL, stream);
    for (guint i = 0; i < uses->len; i++) {
        const Use *one = uses->pdata[i];
        if (one->write)
            enqueue(queues, event, stream, kernel_touch(queues, one, one->write, true));
    }
}

static bool is_in(const Pointer *pointer, Space space) {
    return pointer->object && pointer->object->space == space;
}

static void follow_transfer(Queues *queues, const Event *event, Term *stream) {
    const Transfer *transfer = event->transfer;
    Term *always = queues->analysis->terms->one;
    Touch read = {
        transfer->from.object, transfer->from.offset, transfer->bytes, always, NULL, false, false};
    Touch write = {
        transfer->to.object, transfer->to.offset, transfer->bytes, always, NULL, true, false};
    use(queues, event, stream, read);
    // A copy into pageable memory has finished when it returns.
    bool is_known = is_in(&transfer->to, SPACE_DEVICE) || is_in(&transfer->to, SPACE_PINNED) ||
                    is_in(&transfer->to, SPACE_MANAGED);
    bool is_queued = event->is_async && is_known;
    order(queues, stream, NULL, is_queued ? stream : NULL);
    if (is_queued)
        enqueue(queues, event, stream, write);
    if (is_queued && is_in(&transfer->from, SPACE_PINNED))
        enqueue(queues, event, stream, read);
}

static void follow(Queues *queues, const Event *event) {
    Terms *terms = queues->analysis->terms;
    if (event->kind == EVENT_CREATE)
        return;
    Term *stream = stream_of(queues, event->stream);
    Term *marker = event->marker && handle_of(event->marker) ? event->marker : NULL;
    // A host that polls a flag, or work in a graph, is ordered in ways that are not followed.
    if (event->kind == EVENT_WORK || event->is_captured || event->is_volatile ||
        (event->marker && !marker))
        order(queues, NULL, NULL, NULL);
    else if (event->kind == EVENT_LAUNCH)
        follow_launch(queues, event, stream);
    else if (event->kind == EVENT_TRANSFER)
        follow_transfer(queues, event, stream);
    else if (event->kind == EVENT_SYNC || event->kind == EVENT_RECORD)
        order(queues, stream, marker, event->kind == EVENT_RECORD ? marker : NULL);
    else if (event->kind == EVENT_WAIT)
        order(queues, NULL, marker, stream);

    else if ((event->kind == EVENT_READ || event->kind == EVENT_WRITE) &&
             !is_in(&event->pointer, SPACE_DEVICE))
        use(queues, event, NULL,
            (Touch){event->pointer.object, event->pointer.offset, term_constant(terms, event->size),
                    term_conjuncts_without(terms, event->path, TRAIT_OPAQUE | TRAIT_GUESS), NULL,
                    event->kind == EVENT_WRITE, false});
}

GArray *find_hazards(Analysis *analysis, const HostWalk *walk) {
    Arena *arena = arena_new();
    Queues queues = {analysis, arena, arena_list(arena), g_array_new(FALSE, FALSE, sizeof(Hazard))};
    for (guint i = 0; i < walk->events->len; i++)
        follow(&queues, walk->events->pdata[i]);
    arena_free(arena);
    return queues.hazards;
}
