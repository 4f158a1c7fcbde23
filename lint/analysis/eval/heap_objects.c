// Memory that is allocated and released, by whatever call.
#include "lint/analysis/eval/call.h"
#include "lint/analysis/eval/runtime_state.h"
#include "lint/analysis/eval/size_units.h"
#include "lint/analysis/eval/unset_values.h"

Object *allocate(Walk *walk, Space space, Term *size, const char *origin, Span span) {
    // What a kernel allocates belongs to the thread that did so.
    Object *object = object_new(walk->analysis, walk->run ? SPACE_THREAD : space, size, NULL, span);
    object->origin = origin;
    object->is_size_scaled = g_hash_table_contains(walk->scaled, size);
    object->calls = walk->host ? walk->frame->calls : NULL;
    // Any other function may have written a buffer of the lasting state.
    object->starts_unset = object->space == SPACE_DEVICE && !walk->is_setting_up;
    object->device = !walk->run && space != SPACE_HOST ? current_device(walk) : NULL;
    walk->cuda_calls += space != SPACE_HOST;
    if (size && space != SPACE_HOST)
        note_unset_use(walk, size, SINK_BYTES, span);
    if (walk->host && !walk->quiet)
        g_ptr_array_add(walk->host->allocations, object);
    return object;
}

void name_allocation(Walk *walk, Term *pointer, const IrExpr *place, const IrType *type) {
    Object *object = object_at(walk->analysis, pointer);
    if (!object || !object->origin)
        return;
    if ((!object->name || walk->depth < object->name_depth) && pointer_name(place)) {
        object->name = pointer_name(place);
        object->name_depth = walk->depth;
    }
    const IrType *element = type && type->kind == TYPE_POINTER ? type->element : NULL;
    if (object->element_size || !element)
        return;
    if (g_str_equal(object->origin, "malloc"))
        leave_struct_unset(walk, object, element);
    object->element_size = element->size;
    object->foreign_unit = foreign_unit(walk, object->size, element);
}

Event *release(Walk *walk, Term *pointer, const IrExpr *source, Space family, const char *call,
               Span span) {
    Event *event = record_event(walk, EVENT_RELEASE, span);
    event->pointer = pointer_resolve(walk, pointer, source);
    event_needs_pointer(walk, event, pointer_is_set(walk, pointer));
    event->family = family;
    event->call = call;
    walk->cuda_calls += family != SPACE_HOST;
    return event;
}
