// Host calls for streams, events, errors and the program's input. CUDA calls succeed.
#include "lint/analysis/eval/runtime_state.h"
#include "lint/analysis/models/models.h"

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
            surrender(walk, argument(call, i), false, false, call->expr->span);
    }
    return unknown_result(call, TRAIT_OPAQUE);
}

void access_on_host(const Call *call) {
    for (int i = 0; i < call->count; i++) {
        IrExpr at = *call->expr;
        at.operands += i;
        at.operand_count -= i;
        const IrType *type = parameter_type(call, i);
        bool is_read = !call->model || i != call->model->index - 1;
        if (type->kind == TYPE_POINTER && !type->is_reference)
            record_access(call->walk, is_read ? ACCESS_READ : ACCESS_WRITE, argument(call, i), 1,
                          NULL, &at);
    }
}

static void register_memory(const Call *call) {
    Targets targets;
    pointer_targets(call->walk, argument(call, 0), &targets);
    for (int i = 0; i < targets.count; i++)
        record_event(call->walk,
                     call->model->effect == CALL_REGISTER ? EVENT_REGISTER : EVENT_UNREGISTER,
                     call->expr->span)
            ->pointer.object = targets.items[i].object;
}

static void record_order(const Call *call, EventKind kind, Term *stream, Term *marker) {
    Event *event = record_event(call->walk, kind, call->expr->span);
    event->stream = stream;
    event->marker = marker;
    call->walk->cuda_calls++;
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
    case CALL_BEGIN_CAPTURE:
    case CALL_END_CAPTURE:
        walk->is_capturing = call->model->effect == CALL_BEGIN_CAPTURE;
        return NULL;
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
        record_order(call, EVENT_SYNC, NULL, NULL);
        // It resets only the current device, so with several the memory may be another's.
        if (walk->host && !walk->has_chosen_device)
            record_event(walk, EVENT_RESET, call->expr->span)->size = walk->host->allocations->len;
        break;
    case CALL_SET_DEVICE:
        walk->has_chosen_device |= argument(call, 0) != walk->terms->zero;
        select_device(walk, argument(call, 0), call->expr->span);
        break;
    case CALL_GET_DEVICE:
        place_store(walk, argument(call, 0), &type_int, current_device(walk), NULL);
        break;
    case CALL_SYNC_DEVICE:
        record_order(call, EVENT_SYNC, NULL, NULL);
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
