#include "lint/analysis/host/stream_choice.h"

static bool is_default(const Term *stream) {
    return stream && term_is_false(stream);
}

// The legacy stream is ordered with every blocking stream, so only the others can go wrong.
static bool may_run_apart(const Analysis *analysis, const Term *stream) {
    if (term_is_constant(stream) || (stream->traits & TRAIT_GUESS) || stream->kind != TERM_SYMBOL)
        return false;
    const Handle *handle = handle_of(stream);
    return !handle || handle->is_nonblocking || analysis->options->per_thread_default_stream;
}

// Whether the event makes the host, or another stream, wait for the default stream.
static bool joins_default_stream(const Event *event) {
    if (event->kind == EVENT_SYNC)
        return !event->marker && (!event->stream || is_default(event->stream));
    return is_default(event->stream) &&
           (event->kind == EVENT_RECORD || (event->kind == EVENT_TRANSFER && !event->is_async));
}

static bool is_joined_later(const HostWalk *walk, guint index, const Term *stream) {
    for (guint i = index + 1; i < walk->events->len; i++) {
        const Event *event = walk->events->pdata[i];
        if (joins_default_stream(event))
            return true;
        if (event_is_work(event) && event->stream == stream)
            break;
    }
    return false;
}

// Whether the default stream has been made to wait for what `stream` held.
static bool is_joined_earlier(const HostWalk *walk, guint index, const Term *stream) {
    for (guint i = index; i-- > 0;) {
        const Event *event = walk->events->pdata[i];
        if ((event->kind == EVENT_SYNC && (!event->stream || event->stream == stream)) ||
            (event->kind == EVENT_WAIT && is_default(event->stream)))
            return true;
        if (event_is_work(event) && event->stream == stream)
            break;
    }
    return false;
}

// The code chooses between the two streams, as in `if (is_async)`.
static bool has_alternative(Analysis *analysis, const HostWalk *walk, const Event *event) {
    for (guint i = 0; i < walk->events->len; i++) {
        const Event *other = walk->events->pdata[i];
        if (other->kind == event->kind && other->stream == event->offered_stream &&
            (!event->launch || other->launch->kernel == event->launch->kernel) &&
            SOLVE(analysis->solver, NULL, event->path, other->path) == ANSWER_NO)
            return true;
    }
    return false;
}

static bool ignores_offer(Analysis *analysis, const HostWalk *walk, guint index) {
    const Event *event = walk->events->pdata[index];
    Term *stream = event->offered_stream;
    if (!stream || !may_run_apart(analysis, stream))
        return false;
    // A framework's stream holds the work that makes the inputs.
    const Handle *handle = handle_of(stream);
    if (is_joined_later(walk, index, stream) &&
        (!handle || !handle->is_frameworks || is_joined_earlier(walk, index, stream)))
        return false;
    return SOLVE(analysis->solver, NULL, term_truth(analysis->terms, stream), event->path) !=
               ANSWER_NO &&
           !has_alternative(analysis, walk, event);
}

static const Object *contested_object(Analysis *analysis, const Event *a, const Event *b) {
    g_autoptr(GArray) ours = event_regions(analysis, a);
    g_autoptr(GArray) theirs = event_regions(analysis, b);
    for (guint i = 0; i < ours->len; i++) {
        for (guint j = 0; j < theirs->len; j++) {
            const Region *x = &g_array_index(ours, Region, i),
                         *y = &g_array_index(theirs, Region, j);
            if (x->pointer.object == y->pointer.object && (x->writes || y->writes))
                return x->pointer.object;
        }
    }
    return NULL;
}

// Looks one way for work on the same memory, in a stream from elsewhere, with no wait between.
static bool find_neighbour(Analysis *analysis, const HostWalk *walk, guint index, int step,
                           StrayWork *stray) {
    enum { FARTHEST = 64 };
    const Event *event = stray->event;
    for (guint i = index + step, n = 0; i < walk->events->len && n < FARTHEST; i += step, n++) {
        const Event *other = walk->events->pdata[i];
        n -= event_kind_is_access(other->kind);
        if (other->kind == EVENT_SYNC || other->kind == EVENT_WAIT || joins_default_stream(other))
            return false;
        if (!event_is_work(other) || handle_of(other->stream) ||
            !may_run_apart(analysis, other->stream) ||
            (!event->is_async && (other->is_captured || other->stream != event->offered_stream)))
            continue;
        stray->object = contested_object(analysis, event, other);
        if (stray->object && SOLVE(analysis->solver, NULL, event->path, other->path,
                                   term_truth(analysis->terms, other->stream)) == ANSWER_YES) {
            stray->neighbour = other;
            return true;
        }
    }
    return false;
}

static const Object *first_written(Analysis *analysis, const Event *event) {
    g_autoptr(GArray) regions = event_regions(analysis, event);
    for (guint i = 0; i < regions->len; i++)
        if (g_array_index(regions, Region, i).writes)
            return g_array_index(regions, Region, i).pointer.object;
    return NULL;
}

// A copy that takes no stream may be early for the work before it. A fill may also be late.
static bool is_stray(Analysis *analysis, const HostWalk *walk, guint index, StrayWork *stray) {
    const Event *event = stray->event;
    if (event->is_async)
        return ignores_offer(analysis, walk, index) ||
               find_neighbour(analysis, walk, index, 1, stray) ||
               find_neighbour(analysis, walk, index, -1, stray);
    return event->transfer && event->offered_stream &&
           (find_neighbour(analysis, walk, index, -1, stray) ||
            (event->transfer->is_fill && find_neighbour(analysis, walk, index, 1, stray)));
}

GArray *find_stray_work(Analysis *analysis, const HostWalk *walk) {
    GArray *found = g_array_new(FALSE, FALSE, sizeof(StrayWork));
    for (guint i = 0; i < walk->events->len; i++) {
        const Event *event = walk->events->pdata[i];
        if (!event_is_work(event) || !is_default(event->stream) || event->replayed_by)
            continue;
        StrayWork stray = {.event = event, .object = first_written(analysis, event)};
        if (is_stray(analysis, walk, i, &stray) && event_can_happen(analysis, event))
            g_array_append_val(found, stray);
    }
    return found;
}
