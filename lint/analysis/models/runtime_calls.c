// Host calls for streams, events, errors and the program's input. CUDA calls succeed.
#include "lint/analysis/eval/runtime_state.h"
#include "lint/analysis/models/models.h"

#include <string.h>

static void create_handle(const Call *call) {
    Walk *walk = call->walk;
    Handle handle = {.is_event = call->model->effect == CALL_CREATE_EVENT,
                     .is_nonblocking = argument(call, 1)->low > 0,
                     .span = call->expr->span};
    Term *value = handle_new(walk, handle, pointer_name(argument_source(call, 0)));
    record_event(walk, EVENT_CREATE, handle.span)->marker = value;
    place_store(walk, argument(call, 0), &type_pointer, value, NULL);
}

static Term *read_input(const Call *call) {
    Walk *walk = call->walk;
    for (int i = 1; i < call->count; i++) {
        const IrType *type = parameter_type(call, i);
        const IrType *held = type->kind == TYPE_POINTER ? type->element : NULL;
        if (!held || held->is_const)
            continue;
        if (held->kind == TYPE_INT && held->size > 1)
            place_store(walk, argument(call, i), held,
                        unknown_value(walk->analysis, held, TRAIT_INPUT, NULL, 0), NULL);
        else
            havoc_reachable(walk, argument(call, i), false, false, call->expr->span);
    }
    return unknown_result(call, TRAIT_OPAQUE);
}

// The number of bytes that a call goes through from argument `index` on; NULL when unknown.
static Term *range_from(const Call *call, int index) {
    Walk *walk = call->walk;
    const char *name = call->model ? call->model->name : "";
    if (g_str_equal(name, "fwrite") || g_str_equal(name, "fread"))
        return index ? NULL : term_mul(walk->terms, argument(call, 1), argument(call, 2));
    if (g_str_equal(name, "memcmp"))
        return argument(call, 2);
    const Object *object = pointer_resolve(walk, argument(call, index), NULL).object;
    bool has_end = object && index == call->function->is_method &&
                   parameter_type(call, index + 1)->kind == TYPE_POINTER &&
                   pointer_resolve(walk, argument(call, index + 1), NULL).object == object;
    return has_end ? term_sub(walk->terms, argument(call, index + 1), argument(call, index)) : NULL;
}

void access_on_host(const Call *call) {
    Walk *walk = call->walk;
    for (int i = call->function->is_method; i < call->count && walk->host; i++) {
        IrExpr at = *call->expr;
        at.operands += i;
        at.operand_count -= i;
        const IrType *type = parameter_type(call, i);
        if (type->kind != TYPE_POINTER || type->is_reference)
            continue;
        bool is_read = !call->model || i != call->model->index - 1;
        Term *bytes = range_from(call, i);
        guint recorded = walk->host->events->len;
        if (!bytes || bytes->high > 0)
            record_access(walk, is_read ? ACCESS_READ : ACCESS_WRITE, argument(call, i), 1, NULL,
                          &at);
        if (walk->host->events->len > recorded)
            ((Event *)walk->host->events->pdata[recorded])->bytes = bytes;
        // The end of a range is not read.
        i += bytes && term_add(walk->terms, argument(call, i), bytes) == argument(call, i + 1);
    }
}

// Fills in `type` and `devicePointer`, by which a helper decides whether to copy.
static void describe_pointer(const Call *call) {
    enum { DEVICE_POINTER_OFFSET = 8, HOST = 1, DEVICE = 2, MANAGED = 3 };
    Walk *walk = call->walk;
    const Object *object = pointer_resolve(walk, argument(call, 1), NULL).object;
    havoc_reachable(walk, argument(call, 0), false, false, call->expr->span);
    // Pageable memory may have been registered, so it is either kind of host memory.
    if (object && (object->space == SPACE_HOST || object->space == SPACE_PINNED))
        place_store(
            walk, argument(call, 0), &type_int,
            term_variable(walk->terms, TRAIT_OPAQUE, object->space == SPACE_PINNED, HOST, NULL),
            NULL);
    if (!object || (object->space != SPACE_DEVICE && object->space != SPACE_MANAGED))
        return;
    place_store(walk, argument(call, 0), &type_int,
                term_constant(walk->terms, object->space == SPACE_DEVICE ? DEVICE : MANAGED), NULL);
    place_store(walk, term_plus(walk->terms, argument(call, 0), DEVICE_POINTER_OFFSET),
                &type_pointer, argument(call, 1), NULL);
}

static void register_memory(const Call *call) {
    Walk *walk = call->walk;
    Targets targets;
    pointer_targets(walk, argument(call, 0), &targets);
    for (int i = 0; i < targets.count; i++) {
        Event *event = record_event(
            walk, call->model->effect == CALL_REGISTER ? EVENT_REGISTER : EVENT_UNREGISTER,
            call->expr->span);
        event->pointer.object = targets.items[i].object;
        event->call = call->model->index ? call->function->name : NULL;
        watch(walk, event->pointer.object);
    }
    if (strstr(call->function->name, "Async"))
        record_action(call);
}

static Event *record_order(const Call *call, EventKind kind, Term *stream, Term *marker) {
    Event *event = record_event(call->walk, kind, call->expr->span);
    event->stream = stream ? state_refine(call->walk, stream) : NULL;
    event->marker = marker ? state_refine(call->walk, marker) : NULL;
    call->walk->cuda_calls++;
    return event;
}

// Code that looks at the answer goes on once the work is done.
static Term *poll(const Call *call, Term *stream, Term *marker) {
    if (!call->is_discarded)
        record_order(call, EVENT_SYNC, stream, marker)->presumption = PRESUMED_HOST_SIGNAL;
    return unknown_result(call, TRAIT_OPAQUE);
}

static void call_back(const Call *call) {
    for (int i = 1; i < call->count; i++)
        havoc_reachable(call->walk, argument(call, i), false, false, call->expr->span);
    record_order(call, EVENT_SYNC, argument(call, 0), NULL)->presumption = PRESUMED_HOST_SIGNAL;
    if (call->walk->host)
        call->walk->host->has_skipped_code = true;
}

static void count_devices(const Call *call) {
    Walk *walk = call->walk;
    Term *count = walk->host ? walk->host->device_count : NULL;
    if (!count)
        count = term_variable(walk->terms, TRAIT_OPAQUE, 0, INT16_MAX, NULL);
    if (walk->host)
        walk->host->device_count = count;
    place_store(walk, argument(call, 0), &type_int, count, NULL);
}

// The device decides these, so they are no sizes for a scenario to pick.
static void measure_memory(const Call *call) {
    for (int i = 0; i < 2; i++)
        place_store(
            call->walk, argument(call, i), &type_size,
            term_variable(call->walk->terms, TRAIT_OPAQUE | TRAIT_FIXED, 0, INT64_MAX, NULL), NULL);
}

Term *call_runtime(const Call *call) {
    Walk *walk = call->walk;
    switch (call->model ? call->model->effect : CALL_HARMLESS) {
    case CALL_INPUT:
        return unknown_value(walk->analysis, call->expr->type, TRAIT_INPUT, NULL, 0);
    case CALL_INPUT_OUT:
        return read_input(call);
    case CALL_HOST_ACCESS:
        access_on_host(call);
        return NULL;
    case CALL_REGISTER:
    case CALL_UNREGISTER:
        register_memory(call);
        break;
    case CALL_UNFOLLOWED:
        return unknown_result(call, TRAIT_GUESS);
    case CALL_POINTER_ATTRIBUTES:
        describe_pointer(call);
        break;
    case CALL_ALIAS:
        place_store(walk, argument(call, 0), &type_pointer, argument(call, 1), NULL);
        break;
    case CALL_SYMBOL_ADDRESS:
        place_store(walk, argument(call, 0), &type_pointer,
                    pointer_to_symbol(walk, argument(call, 1)), NULL);
        break;
    case CALL_CREATE_STREAM:
    case CALL_CREATE_EVENT:
        create_handle(call);
        walk->cuda_calls++;
        break;
    case CALL_RESET:
        record_order(call, EVENT_SYNC, NULL, NULL)->is_of_one_device = true;
        if (walk->host)
            record_event(walk, EVENT_RESET, call->expr->span)->size = walk->host->allocations->len;
        break;
    case CALL_SET_DEVICE:
        select_device(walk, argument(call, 0), call->expr->span);
        break;
    case CALL_GET_DEVICE:
        place_store(walk, argument(call, 0), &type_int, current_device(walk), NULL);
        break;
    case CALL_MEASURE_MEMORY:
        measure_memory(call);
        break;
    case CALL_COUNT_DEVICES:
        count_devices(call);
        break;
    case CALL_SYNC_DEVICE:
        record_order(call, EVENT_SYNC, NULL, NULL)->is_of_one_device = true;
        break;
    case CALL_QUERY_STREAM:
        return poll(call, argument(call, 0), NULL);
    case CALL_QUERY_EVENT:
        return poll(call, NULL, argument(call, 0));
    case CALL_ELAPSED_TIME:
        record_order(call, EVENT_READ_TIME, NULL, argument(call, 2))->call = call->function->name;
        place_forget(walk, argument(call, 0), term_constant(walk->terms, sizeof(float)), NULL);
        break;
    case CALL_CALL_BACK:
        call_back(call);
        break;
    case CALL_SYNC_STREAM:
        record_order(call, EVENT_SYNC, argument(call, 0), NULL);
        break;
    case CALL_SYNC_EVENT:
        record_order(call, EVENT_SYNC, NULL, argument(call, 0));
        break;
    case CALL_RECORD_EVENT:
        record_order(call, EVENT_RECORD, argument(call, 1), argument(call, 0));
        break;
    case CALL_WAIT_EVENT:
        record_order(call, EVENT_WAIT, argument(call, 0), argument(call, 1));
        if (walk->host)
            walk->host->has_stream_waits = true;
        break;
    case CALL_LAST_ERROR:
        if (!call->is_discarded)
            record_event(walk, EVENT_ERROR_CHECK, call->expr->span);
        break;

    default:
        return NULL;
    }
    return walk->terms->zero;
}
