// The edges are those of the runtime's "Stream synchronization behavior", and of the entries for
// cudaEventRecord, cudaStreamWaitEvent and cudaDeviceSynchronize.
#include "lint/analysis/host/stream_order.h"

enum { MOST_PENDING = 256 };

StreamOrder stream_order_new(Analysis *analysis, Arena *arena) {
    return (StreamOrder){analysis, arena, arena_list(arena), arena_list(arena)};
}

bool is_callers_handle(const Term *handle) {
    return handle->kind == TERM_SYMBOL && handle->traits == (TRAIT_ADDRESS | TRAIT_PARAMETER) &&
           (handle->count == 0 || term_is_constant(handle->args[handle->count - 1]));
}

static bool is_known(const Term *handle) {
    return term_is_constant(handle) || handle_of(handle) || is_callers_handle(handle);
}

const Queue *queue_of(StreamOrder *order, const Event *event) {
    Analysis *analysis = order->analysis;
    Queue wanted = {event->stream, NULL};
    if (term_is_false(wanted.stream))
        wanted.stream = term_constant(analysis->terms, analysis->options->per_thread_default_stream
                                                           ? PER_THREAD_STREAM
                                                           : LEGACY_STREAM);
    if (term_is_constant(wanted.stream))
        wanted.device = event->device;
    else if (handle_of(wanted.stream))
        wanted.device = handle_of(wanted.stream)->device;
    for (guint i = order->queues->len; i-- > 0;) {
        const Queue *queue = order->queues->pdata[i];
        if (queue->stream == wanted.stream && queue->device == wanted.device)
            return queue;
    }
    Queue *queue = arena_copy(order->arena, &wanted, sizeof wanted);
    g_ptr_array_add(order->queues, queue);
    return queue;
}

static bool may_be_same_device(const Term *a, const Term *b) {
    return !a || !b || a == b || !term_is_constant(a) || !term_is_constant(b);
}

static bool is_legacy(const Queue *queue) {
    return term_is_constant(queue->stream) && queue->stream->value == LEGACY_STREAM;
}

// A caller's stream that does not block is a matter for the choice of stream.
static bool is_blocking(const Queue *queue) {
    const Handle *handle = handle_of(queue->stream);
    return !handle || !handle->is_nonblocking;
}

// A default stream, or a framework's, may be the very one that a caller passes.
static bool is_ambient(const Queue *queue) {
    const Handle *handle = handle_of(queue->stream);
    return term_is_constant(queue->stream) || (handle && handle->is_frameworks);
}

static bool may_stand_for(const Queue *ambient, const Queue *other) {
    return is_ambient(ambient) &&
           (is_callers_handle(other->stream) || (is_legacy(ambient) && is_blocking(other)) ||
            (is_ambient(other) && handle_of(ambient->stream) && handle_of(other->stream)));
}

static bool are_ordered(const Queue *a, const Queue *b) {
    if (a == b || !is_known(a->stream) || !is_known(b->stream))
        return true;
    return may_be_same_device(a->device, b->device) &&
           (a->stream == b->stream || may_stand_for(a, b) || may_stand_for(b, a));
}

bool is_before(const Pending *pending, const Queue *queue) {
    for (guint i = 0; i < pending->queues->len; i++)
        if (are_ordered(pending->queues->pdata[i], queue))
            return true;
    return false;
}

static void add_once(GPtrArray *list, const void *item) {
    if (!g_ptr_array_find(list, item, NULL))
        g_ptr_array_add(list, (void *)item);
}

static bool is_before_event(StreamOrder *order, const Pending *pending, const Event *event,
                            const Queue *queue) {
    if (!is_before(pending, queue))
        return false;
    if (!g_ptr_array_find(pending->queues, queue, NULL) &&
        (!is_known(queue->stream) || !is_known(pending->event->stream)))
        presume(order->analysis, PRESUMED_UNKNOWN_STREAM, event->span);
    return true;
}

void order_act(StreamOrder *order, const Event *event) {
    const Queue *queue = queue_of(order, event);
    for (guint i = 0; i < order->pending->len; i++) {
        Pending *pending = order->pending->pdata[i];
        if (is_before_event(order, pending, event, queue))
            add_once(pending->queues, queue);
    }
}

Pending *order_enqueue(StreamOrder *order, const Event *event, void *details) {
    if (order->pending->len == MOST_PENDING)
        g_ptr_array_remove_index(order->pending, 0);
    Pending pending = {event,       details, arena_list(order->arena), arena_list(order->arena),
                       event->path, false};
    g_ptr_array_add(pending.queues, (void *)queue_of(order, event));
    g_ptr_array_add(order->pending, arena_copy(order->arena, &pending, sizeof pending));
    return order->pending->pdata[order->pending->len - 1];
}

static bool is_flag_test(const Term *test) {
    const Term *flag = test->kind == TERM_ZERO || test->kind == TERM_NONZERO ? test->args[0] : test;
    return flag->kind == TERM_SYMBOL && flag->traits == TRAIT_PARAMETER && flag->low == 0 &&
           flag->high == 1;
}

static void presume_uploads_done(StreamOrder *order, guint count, Span span) {
    for (guint i = 0; i < count; i++) {
        Pending *upload = order->pending->pdata[i];
        if (upload->is_staged && presume(order->analysis, PRESUMED_UPLOAD_ENDS, span))
            upload->unfinished = order->analysis->terms->zero;
    }
}

// A wait that only a caller's flag decides leaves the work unfinished without that flag.
static void finish(StreamOrder *order, guint index, const Event *event) {
    Terms *terms = order->analysis->terms;
    Pending *pending = order->pending->pdata[index];
    Term *flags = terms->one;
    if (pending->event->launch && !term_is_false(pending->event->stream))
        presume_uploads_done(order, index, event->span);
    for (int i = 0; i < term_conjunct_count(event->path); i++) {
        Term *test = term_conjunct(event->path, i);
        if (is_flag_test(test) && !term_has_conjunct(pending->unfinished, test))
            flags = term_and(terms, flags, test);
    }
    pending->unfinished = term_and(terms, pending->unfinished, term_not(terms, flags));
    if (term_is_false(pending->unfinished))
        g_ptr_array_remove_index(order->pending, index);
}

void order_drain(StreamOrder *order, const Event *event) {
    const Queue *queue = queue_of(order, event);
    for (guint i = order->pending->len; i-- > 0;)
        if (is_before_event(order, order->pending->pdata[i], event, queue))
            finish(order, i, event);
}

void order_presume_finished(StreamOrder *order, Verdict presumption, Span span) {
    if (order->pending->len && presumption != PROVED)
        presume(order->analysis, presumption, span);
    g_ptr_array_set_size(order->pending, 0);
}

static bool is_on_device(const Pending *pending, const Term *device) {
    for (guint i = 0; i < pending->queues->len; i++)
        if (may_be_same_device(((const Queue *)pending->queues->pdata[i])->device, device))
            return true;
    return false;
}

static void follow_sync(StreamOrder *order, const Event *event) {
    if (event->presumption != PROVED && order->pending->len)
        presume(order->analysis, event->presumption, event->span);
    if (event->stream) {
        order_drain(order, event);
        return;
    }
    for (guint i = order->pending->len; i-- > 0;) {
        const Pending *pending = order->pending->pdata[i];
        if (event->marker ? g_ptr_array_find(pending->markers, event->marker, NULL)
                          : !event->is_of_one_device || is_on_device(pending, event->device))
            finish(order, i, event);
    }
}

// An event stands for what its latest record captured, and for nothing else.
static void follow_record(StreamOrder *order, const Event *event) {
    Terms *terms = order->analysis->terms;
    const Queue *queue = queue_of(order, event);
    order_act(order, event);
    for (guint i = 0; i < order->pending->len; i++) {
        Pending *pending = order->pending->pdata[i];
        if (is_before(pending, queue)) {
            add_once(pending->markers, event->marker);
        } else if (g_ptr_array_find(pending->markers, event->marker, NULL) &&
                   SOLVE(order->analysis->solver, NULL, pending->unfinished, event->path) ==
                       ANSWER_YES) {
            g_ptr_array_remove(pending->markers, event->marker);
            pending->unfinished = term_and(terms, pending->unfinished, event->path);
        }
    }
}

static void follow_wait(StreamOrder *order, const Event *event) {
    const Queue *queue = queue_of(order, event);
    order_act(order, event);
    for (guint i = 0; event->marker && i < order->pending->len; i++) {
        Pending *pending = order->pending->pdata[i];
        if (g_ptr_array_find(pending->markers, event->marker, NULL))
            add_once(pending->queues, queue);
    }
}

void order_follow(StreamOrder *order, const Event *event) {
    if (event->marker && !is_known(event->marker))
        order_presume_finished(order, PRESUMED_UNKNOWN_STREAM, event->span);
    else if (event->kind == EVENT_SYNC)
        follow_sync(order, event);
    else if (event->kind == EVENT_RECORD)
        follow_record(order, event);
    else
        follow_wait(order, event);
}
