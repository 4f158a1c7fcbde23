#include "lint/analysis/host/stream_choice.h"

#include "lint/ir/visit.h"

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
static bool has_alternative(Analysis *analysis, const HostWalk *walk, const StrayWork *stray) {
    const Event *event = stray->event;
    for (guint i = 0; i < walk->events->len; i++) {
        const Event *other = walk->events->pdata[i];
        if (other->kind == event->kind && other->stream == stray->meant &&
            (!event->launch || other->launch->kernel == event->launch->kernel) &&
            SOLVE(analysis->solver, NULL, event->path, other->path) == ANSWER_NO)
            return true;
    }
    return false;
}

static bool count_launch(const IrExpr *expr, void *lead) {
    if (expr->kind == EXPR_LAUNCH)
        *(int *)lead += without_casts(expr->operands[LAUNCH_STREAM])->kind == EXPR_INT ? -1 : 1;
    return true;
}

// A struct's stream may be for its copies alone, unless most launches of the file name a stream.
static bool launches_name_streams(const IrUnit *unit) {
    int lead = 0;
    for (guint i = 0; i < unit->functions->len; i++)
        visit_expressions(((const IrFunction *)unit->functions->pdata[i])->body, count_launch,
                          &lead);
    return lead > 0;
}

// The nearest launch of the same call, in a stream that comes from elsewhere.
static const Event *find_sibling(Analysis *analysis, const HostWalk *walk, guint index) {
    enum { FARTHEST = 64 };
    const Event *event = walk->events->pdata[index];
    for (guint i = 1; i < 2 * FARTHEST; i++) {
        guint at = i % 2 ? index - (i + 1) / 2 : index + i / 2;
        const Event *other = at < walk->events->len ? walk->events->pdata[at] : NULL;
        if (other && other->launch && other->calls == event->calls && !handle_of(other->stream) &&
            may_run_apart(analysis, other->stream) &&
            SOLVE(analysis->solver, NULL, event->path, other->path) == ANSWER_YES)
            return other;
    }
    return NULL;
}

static bool is_callers_memory(Analysis *analysis, const Event *event) {
    g_autoptr(GArray) regions = event_regions(analysis, event);
    for (guint i = 0; i < regions->len; i++) {
        const Region *region = &g_array_index(regions, Region, i);
        bool is_on_device =
            !event->transfer || transfer_says_device(event->transfer, region->writes);
        if (is_on_device && (region->reads || !event->transfer || event->transfer->is_fill) &&
            region->pointer.object->base->traits == (TRAIT_ADDRESS | TRAIT_PARAMETER))
            return true;
    }
    return false;
}

static bool ignores_offer(Analysis *analysis, const HostWalk *walk, guint index,
                          const StrayWork *stray) {
    const Event *event = stray->event;
    Term *stream = stray->meant;
    if (!stream || !may_run_apart(analysis, stream))
        return false;
    bool is_early = !is_joined_earlier(walk, index, stream);
    bool is_late = !is_joined_later(walk, index, stream);
    // A framework's stream holds the work that makes the inputs, as a caller's does for its memory.
    const Handle *handle = handle_of(stream);
    bool is_stray =
        !event->is_async ? is_early && !handle && event->offer != OFFER_MEMBER &&
                               is_callers_memory(analysis, event)
        : event->offer == OFFER_MEMBER
            ? is_early && is_late && (stray->sibling || launches_name_streams(walk->root->unit))
            : is_late || (is_early && handle && handle->is_frameworks);
    return is_stray &&
           SOLVE(analysis->solver, NULL, term_truth(analysis->terms, stream), event->path) !=
               ANSWER_NO &&
           !has_alternative(analysis, walk, stray);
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
            (!event->is_async && (other->is_captured || other->stream != stray->meant)))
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
        return (event->offer == OFFER_OWN && ignores_offer(analysis, walk, index, stray)) ||
               find_neighbour(analysis, walk, index, 1, stray) ||
               find_neighbour(analysis, walk, index, -1, stray) ||
               (event->offer != OFFER_OWN && ignores_offer(analysis, walk, index, stray));
    return stray->meant && (find_neighbour(analysis, walk, index, -1, stray) ||
                            (event->transfer && event->transfer->is_fill &&
                             find_neighbour(analysis, walk, index, 1, stray)) ||
                            ignores_offer(analysis, walk, index, stray));
}

// A global's stream is the project's own, and cudaStreamCreate makes one that blocks.
static bool is_presumed_blocking(Analysis *analysis, const StrayWork *stray) {
    const Term *stream = stray->neighbour ? stray->neighbour->stream : stray->meant;
    return !handle_of(stream) && !analysis->options->per_thread_default_stream &&
           g_hash_table_contains(analysis->held_by_globals, stream) &&
           presume(analysis, PRESUMED_BLOCKING_GLOBAL, stray->event->span);
}

GArray *find_stray_work(Analysis *analysis, const HostWalk *walk) {
    GArray *found = g_array_new(FALSE, FALSE, sizeof(StrayWork));
    for (guint i = 0; i < walk->events->len; i++) {
        const Event *event = walk->events->pdata[i];
        if (!event_is_work(event) || !is_default(event->stream) || event->replayed_by)
            continue;
        StrayWork stray = {event, event->offered_stream, .object = first_written(analysis, event)};
        stray.sibling = event->offer == OFFER_MEMBER ? find_sibling(analysis, walk, i) : NULL;
        stray.meant = stray.sibling ? stray.sibling->stream : stray.meant;
        if (is_stray(analysis, walk, i, &stray) && event_can_happen(analysis, event) &&
            !is_presumed_blocking(analysis, &stray))
            g_array_append_val(found, stray);
    }
    return found;
}
