// Host calls that allocate and release memory.
#include "lint/analysis/eval/runtime_state.h"
#include "lint/analysis/models/models.h"

#include "lint/cuda/arch.h"

static Term *deliver(const Call *call, Object *object, int index) {
    place_store(call->walk, argument(call, index), &type_pointer, object->base,
                index ? NULL : call->expr);
    name_allocation(call->walk, object->base, argument_source(call, index),
                    argument_pointee(call, index));
    return call->walk->terms->zero;
}

static Object *allocate_pitched(const Call *call, Term *row_bytes, Term *rows) {
    Terms *terms = call->walk->terms;
    Symbol *blocks = symbol_new(terms, TRAIT_PITCH, 1, INT32_MAX, "pitch");
    Term *pitch = term_scale(terms, term_apply(terms, blocks, NULL, 0), PITCH_ALIGNMENT);
    Object *object = allocate(call->walk, SPACE_DEVICE, term_mul(terms, pitch, rows),
                              call->function->name, call->expr->span);
    blocks->owner = object;
    object->pitch = pitch;
    object->row_bytes = row_bytes;
    object->rows = rows;
    g_hash_table_add(call->walk->scaled, pitch);
    return object;
}

static Term *call_malloc_3d(const Call *call) {
    Walk *walk = call->walk;
    const IrType *extent = parameter_type(call, 1), *result = parameter_type(call, 0)->element;
    Term *width = member_value(walk, argument(call, 1), extent, "width");
    Term *height = member_value(walk, argument(call, 1), extent, "height");
    Term *depth = member_value(walk, argument(call, 1), extent, "depth");
    Object *object = allocate_pitched(call, width, term_mul(walk->terms, height, depth));
    object->name = pointer_name(argument_source(call, 0));
    Term *values[] = {object->base, object->pitch, width, height};
    for (int i = 0; result && i < MIN(result->field_count, (int)G_N_ELEMENTS(values)); i++)
        place_store(walk, term_plus(walk->terms, argument(call, 0), result->fields[i].offset),
                    result->fields[i].type, values[i], NULL);
    return walk->terms->zero;
}

static Term *call_malloc(const Call *call) {
    Term *size = call->model->index >= 0 ? call->walk->terms->one : NULL;
    for (int i = call->model->index; size && i < call->count; i++)
        size = term_mul(call->walk->terms, size, argument(call, i));
    return allocate(call->walk, SPACE_HOST, size, call->model->name, call->expr->span)->base;
}

static Term *call_free(const Call *call) {
    Walk *walk = call->walk;
    const CallModel *model = call->model;
    const Object *object = pointer_resolve(walk, argument(call, 0), NULL).object;
    // The entry for cudaFree: it does not wait for a pool's memory, and does nothing for null.
    if (model->space != SPACE_HOST && !model->index && !term_is_false(argument(call, 0)) &&
        !(object && object_is_pooled(object)))
        record_event(walk, EVENT_SYNC, call->expr->span);
    Event *event =
        release(walk, argument(call, 0), argument_source(call, 0), model->space,
                model->space == SPACE_HOST ? model->name : name_as_written(call), call->expr->span);
    event->stream = model->index ? argument(call, model->index) : NULL;
    event->is_async = model->index;
    return walk->terms->zero;
}

static Space space_of_new_pool(const Call *call) {
    enum { LOCATION_DEVICE = 1, ALLOCATION_MANAGED = 2 };
    Walk *walk = call->walk;
    const IrType *properties = parameter_type(call, 1)->element, *location_type = properties;
    if (!properties)
        return SPACE_UNKNOWN;
    Term *location = member_address(walk, argument(call, 1), &location_type, "location");
    Term *where = member_value(walk, location, location_type, "type");
    Term *kind = member_value(walk, argument(call, 1), properties, "allocType");
    if (!term_is_constant(where) || !term_is_constant(kind))
        return SPACE_UNKNOWN;
    return kind->value == ALLOCATION_MANAGED ? SPACE_MANAGED
           : where->value == LOCATION_DEVICE ? SPACE_DEVICE
                                             : SPACE_PINNED;
}

static Term *give_pool(const Call *call) {
    Handle pool = {.space = call->model->space ? call->model->space : space_of_new_pool(call)};
    place_store(call->walk, argument(call, 0), &type_pointer, handle_new(call->walk, pool, NULL),
                NULL);
    return call->walk->terms->zero;
}

// The memory may be used only after the stream gets here.
static Term *allocate_in_stream(const Call *call) {
    Walk *walk = call->walk;
    bool has_pool = call->count > 3;
    const Handle *pool = has_pool ? handle_of(argument(call, 2)) : NULL;
    Space space = pool ? pool->space : has_pool ? SPACE_UNKNOWN : SPACE_DEVICE;
    Object *object = allocate(walk, space, argument(call, 1), call->model->name, call->expr->span);
    Event *event = record_event(walk, EVENT_ALLOCATE, call->expr->span);
    event->pointer = (Pointer){object, walk->terms->zero, NULL};
    event->stream = argument(call, call->count - 1);
    event->call = call->model->name;
    event->is_async = true;
    const Handle *stream = handle_of(event->stream);
    if (has_pool || !term_is_constant(event->stream))
        object->device = stream && !has_pool ? stream->device : NULL;
    return deliver(call, object, 0);
}

Term *call_allocation(const Call *call) {
    Walk *walk = call->walk;
    const CallModel *model = call->model;
    switch (model ? model->effect : CALL_HARMLESS) {
    case CALL_MALLOC:
        return call_malloc(call);
    case CALL_FREE:
        return call_free(call);
    case CALL_MALLOC_OUT:
        return deliver(call,
                       allocate(walk, model->space, argument(call, model->index),
                                name_as_written(call), call->expr->span),
                       0);
    case CALL_MALLOC_IN_STREAM:
        return allocate_in_stream(call);
    case CALL_POOL:
        return give_pool(call);
    case CALL_MALLOC_PITCH: {
        Object *object = allocate_pitched(call, argument(call, 2), argument(call, 3));
        place_store(walk, argument(call, 1), &type_size, object->pitch, NULL);
        return deliver(call, object, 0);
    }
    case CALL_MALLOC_3D:
        return call_malloc_3d(call);
    default:
        return NULL;
    }
}

Term *call_project_allocator(const Call *call, Space space) {
    Object *object = allocate(call->walk, space, NULL, call->function->name, call->expr->span);
    object->starts_unset = false;
    if (call->expr->type->kind == TYPE_POINTER)
        return object->base;
    for (int i = 0; i < call->count; i++) {
        const IrType *type = parameter_type(call, i);
        if (type->kind == TYPE_POINTER && type->element->kind == TYPE_POINTER) {
            deliver(call, object, i);
            break;
        }
    }
    return unknown_result(call, TRAIT_OPAQUE);
}
