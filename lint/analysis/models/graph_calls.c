// Graphs. Work is checked where it is captured or added, and is queued again at each launch.
#include "lint/analysis/eval/runtime_state.h"
#include "lint/analysis/models/models.h"

enum { MOST_REPLAYED_EVENTS = 20000 };

struct Graph {
    GPtrArray *events; // of Event
    Term *origin;      // the stream whose work goes to that of the graph's launch
    unsigned edits;    // of any graph, before this one was made
};

static Graph *give_graph(const Call *call, int index, Term *origin) {
    Walk *walk = call->walk;
    Graph *graph = ARENA_NEW(walk->store.arena, Graph);
    *graph = (Graph){arena_list(walk->store.arena), origin, walk->host->graph_edits};
    place_store(walk, argument(call, index), &type_pointer,
                handle_new(walk, (Handle){.graph = graph, .span = call->expr->span}, NULL), NULL);
    return graph;
}

static Graph *graph_of(const Call *call, int index) {
    const Handle *handle = handle_of(state_refine(call->walk, argument(call, index)));
    return handle ? handle->graph : NULL;
}

// A capture spreads to each stream that waits for an event which was recorded within it.
static bool joins_capture(GHashTable *members, const Event *event) {
    if (!event->stream)
        return event->kind == EVENT_SYNC && !event->marker;
    bool is_member = g_hash_table_contains(members, event->stream) ||
                     (!term_is_constant(event->stream) && !handle_of(event->stream)) ||
                     (event->kind == EVENT_WAIT && event->marker &&
                      (!handle_of(event->marker) || g_hash_table_contains(members, event->marker)));
    if (is_member)
        g_hash_table_add(members, event->stream);
    if (is_member && event->kind == EVENT_RECORD)
        g_hash_table_add(members, event->marker);
    return is_member;
}

static void end_capture(const Call *call) {
    const GPtrArray *events = call->walk->host->events;
    guint begin = events->len;
    while (begin > 0 && ((const Event *)events->pdata[begin - 1])->kind != EVENT_BEGIN_CAPTURE)
        begin--;
    Graph *graph = give_graph(call, 1, argument(call, 0));
    g_autoptr(GHashTable) members = g_hash_table_new(NULL, NULL);
    g_hash_table_add(members, graph->origin);
    for (guint i = begin; begin > 0 && i < events->len && walk_is_recording(call->walk); i++) {
        Event *event = events->pdata[i];
        if (!joins_capture(members, event))
            continue;
        // What may wait for the device does so now as well.
        event->is_captured = event->stream != NULL;
        g_ptr_array_add(graph->events, event);
    }
}

// Nodes are taken to run in the order in which they are added.
static void add_node(const Call *call) {
    Walk *walk = call->walk;
    bool is_edit = call->model->effect == CALL_GRAPH_SET_KERNEL;
    Graph *graph = is_edit ? NULL : graph_of(call, 1);
    Term *stream = graph ? graph->origin : handle_new(walk, (Handle){0}, NULL);
    guint first = walk->host->events->len;
    if (call->model->effect == CALL_GRAPH_COPY)
        copy_for_node(call, call->count - call->model->index);
    else if (parameter_type(call, call->count - 1)->element)
        launch_from_node(call, argument(call, call->count - 1),
                         parameter_type(call, call->count - 1)->element, stream);
    for (guint i = first; i < walk->host->events->len; i++) {
        Event *event = walk->host->events->pdata[i];
        if (!event_is_work(event))
            continue;
        event->stream = stream;
        event->offered_stream = NULL;
        event->is_captured = event->is_async = true;
        if (graph)
            g_ptr_array_add(graph->events, event);
    }
    walk->host->graph_edits += is_edit;
    if (!is_edit)
        place_forget(walk, argument(call, 0), term_constant(walk->terms, type_pointer.size), NULL);
}

// A function's variables hold nothing once it has returned.
static void release_if_gone(Walk *walk, Object *object) {
    if (!object || !object_is_local(object) || memory_get(walk->state.memory, object))
        return;
    Event *event = record_event(walk, EVENT_RELEASE, object->span);
    event->pointer = (Pointer){object, walk->terms->zero, object->name};
    event->family = SPACE_HOST;
}

static void forget_results(Walk *walk, const Event *event) {
    if (event->transfer && event->transfer->to.object)
        place_forget(walk, event->transfer->to.object->base, NULL, NULL);
    if (event->launch)
        launch_forget_results(walk, event->launch);
}

// Each of the capture's other streams becomes a branch that only the graph's own edges order.
static Term *branch_for(Walk *walk, GHashTable *branches, Term *stream) {
    if (stream && !g_hash_table_contains(branches, stream))
        g_hash_table_insert(
            branches, stream,
            handle_of(stream) ? handle_new(walk, (Handle){.is_nonblocking = true}, NULL) : stream);
    return g_hash_table_lookup(branches, stream);
}

static void replay(Walk *walk, const Graph *graph, const Event *launch) {
    g_autoptr(GHashTable) branches = g_hash_table_new(NULL, NULL);
    g_hash_table_insert(branches, graph->origin, launch->stream);
    for (guint i = 0; i < graph->events->len; i++) {
        const Event *node = graph->events->pdata[i];
        forget_results(walk, node);
        // A graph's own allocations are made anew for each launch.
        if (node->kind == EVENT_RELEASE || node->kind == EVENT_ALLOCATE)
            continue;
        if (node->transfer) {
            release_if_gone(walk, node->transfer->from.object);
            release_if_gone(walk, node->transfer->to.object);
        }
        Event *event = record_event(walk, node->kind, node->span);
        *event = *node;
        event->path = term_and(walk->terms, node->path, launch->path);
        event->stream = branch_for(walk, branches, node->stream);
        event->device = launch->device;
        event->is_captured = false;
        event->replayed_by = launch;
    }
}

static void launch_graph(const Call *call) {
    Walk *walk = call->walk;
    const Graph *graph = graph_of(call, 0);
    Event *event = record_event(walk, EVENT_WORK, call->expr->span);
    event->stream = argument(call, 1);
    event->call = name_as_written(call);
    event->is_async = event->is_graph_launch = true;
    if (graph && graph->edits == walk->host->graph_edits &&
        walk->host->events->len < MOST_REPLAYED_EVENTS)
        replay(walk, graph, event);
}

Term *call_graph(const Call *call) {
    Walk *walk = call->walk;
    switch (call->model && walk->host ? call->model->effect : CALL_HARMLESS) {
    case CALL_BEGIN_CAPTURE:
        record_event(walk, EVENT_BEGIN_CAPTURE, call->expr->span);
        break;
    case CALL_END_CAPTURE:
        end_capture(call);
        break;
    case CALL_GRAPH_CREATE:
        give_graph(call, 0, handle_new(walk, (Handle){0}, NULL));
        break;
    case CALL_GRAPH_KERNEL:
    case CALL_GRAPH_SET_KERNEL:
    case CALL_GRAPH_COPY:
        add_node(call);
        break;
    case CALL_GRAPH_LAUNCH:
        launch_graph(call);
        break;
    default:
        return NULL;
    }
    walk->cuda_calls++;
    return walk->terms->zero;
}
