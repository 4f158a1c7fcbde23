// Host calls that allocate and release memory.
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
    // Releasing waits for the device, unless it is queued on a stream.
    if (model->space != SPACE_HOST && !model->index)
        record_event(walk, EVENT_SYNC, call->expr->span);
    release(walk, argument(call, 0), argument_source(call, 0), model->space, model->name,
            call->expr->span);
    return walk->terms->zero;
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
                       allocate(walk, model->space, argument(call, model->index), model->name,
                                call->expr->span),
                       0);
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
