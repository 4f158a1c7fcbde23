// The runtime's copies and fills.
#include "lint/analysis/models/models.h"

static Direction direction_of(const Term *kind) {
    return term_is_constant(kind) && kind->value >= 0 && kind->value < DIRECTION_DEFAULT
               ? (Direction)kind->value
               : DIRECTION_DEFAULT;
}

static Pointer pointer_argument(const Call *call, int index) {
    return pointer_resolve(call->walk, argument(call, index), argument_source(call, index));
}

// `from` is NULL for a fill.
static Term *submit(const Call *call, Transfer transfer, Term *to, Term *from) {
    Walk *walk = call->walk;
    Span span = call->expr->span;
    transfer.was_scaled = g_hash_table_contains(walk->scaled, transfer.bytes);
    const IrExpr *count = argument_source(call, 2);
    transfer.is_bare_sizeof = count && count->is_sizeof;
    transfer.is_fill = !from;
    transfer.is_value_scaled = !from && argument(call, 1) != walk->terms->zero &&
                               g_hash_table_contains(walk->scaled, argument(call, 1));
    Event *event = record_event(walk, EVENT_TRANSFER, span);
    event->transfer = arena_copy(walk->store.arena, &transfer, sizeof transfer);
    event->path = term_and(walk->terms, event->path, pointer_is_set(walk, to));
    if (from)
        event->path = term_and(walk->terms, event->path, pointer_is_set(walk, from));
    event->call = call->function->name;
    event->is_async = call->model->index > 0;
    event->stream = event->is_async ? argument(call, call->model->index) : walk->terms->zero;
    walk->cuda_calls++;
    walk->has_quietly_synchronised |= walk->quiet && !event->is_async;

    Targets targets;
    pointer_targets(walk, to, &targets);
    for (int i = 0; i < targets.count && (walk->quiet || targets.count > 1); i++)
        record_written(walk, targets.items[i].object, span);
    if (from && !transfer.rows)
        place_copy_bytes(walk, to, from, transfer.bytes);
    else
        place_forget(walk, to, transfer.rows ? NULL : transfer.bytes, NULL);
    return walk->terms->zero;
}

static int64_t element_size(const Call *call, int first, int second) {
    const IrType *a = argument_pointee(call, first), *b = argument_pointee(call, second);
    return a && b ? MIN(a->size, b->size) : a ? a->size : b ? b->size : 0;
}

static Term *symbol_address(const Call *call, int index, Term *offset) {
    return term_add(call->walk->terms, pointer_to_symbol(call->walk, argument(call, index)),
                    offset);
}

static Term *copy_symbol(const Call *call, bool is_upload) {
    Term *to = is_upload ? symbol_address(call, 0, argument(call, 3)) : argument(call, 0);
    Term *from = is_upload ? argument(call, 1) : symbol_address(call, 1, argument(call, 3));
    return submit(call,
                  (Transfer){.to = pointer_resolve(call->walk, to, argument_source(call, 0)),
                             .from = pointer_resolve(call->walk, from, argument_source(call, 1)),
                             .bytes = argument(call, 2),
                             .direction = call->count > 4 ? direction_of(argument(call, 4))
                                                          : DIRECTION_DEFAULT,
                             .element_size = element_size(call, 0, 1)},
                  to, from);
}

static Term *pitched_side(const Call *call, const char *name, Term **pitch) {
    const IrType *type = parameter_type(call, 0)->element;
    Term *side = member_address(call->walk, argument(call, 0), &type, name);
    *pitch = member_value(call->walk, side, type, "pitch");
    return member_value(call->walk, side, type, "ptr");
}

static Term *copy_3d(const Call *call) {
    Walk *walk = call->walk;
    const IrType *parameters = parameter_type(call, 0)->element, *extent_type = parameters;
    if (!parameters)
        return NULL;
    Transfer transfer = {
        .direction = direction_of(member_value(walk, argument(call, 0), parameters, "kind"))};
    Term *to = pitched_side(call, "dstPtr", &transfer.to_pitch);
    Term *from = pitched_side(call, "srcPtr", &transfer.from_pitch);
    Term *extent = member_address(walk, argument(call, 0), &extent_type, "extent");
    transfer.to = pointer_resolve(walk, to, NULL);
    transfer.from = pointer_resolve(walk, from, NULL);
    transfer.rows = term_mul(walk->terms, member_value(walk, extent, extent_type, "height"),
                             member_value(walk, extent, extent_type, "depth"));
    // With a CUDA array on one side, the width counts elements of a size that is not known here.
    transfer.bytes = transfer.to.object && transfer.from.object
                         ? member_value(walk, extent, extent_type, "width")
                         : unknown_value(walk->analysis, &type_size, TRAIT_OPAQUE, NULL, 0);
    transfer.element_size =
        transfer.to.object && transfer.from.object
            ? MAX(transfer.to.object->element_size, transfer.from.object->element_size)
            : 0;
    return submit(call, transfer, to, from);
}

Term *call_transfer(const Call *call) {
    CallEffect effect = call->model ? call->model->effect : CALL_HARMLESS;
    if (effect < CALL_COPY || effect > CALL_FILL_2D)
        return NULL;
    Transfer transfer = {.to = pointer_argument(call, 0),
                         .direction = DIRECTION_DEFAULT,
                         .element_size = element_size(call, 0, 0)};
    int from = effect == CALL_COPY ? 1 : effect == CALL_COPY_2D ? 2 : 0;
    if (effect == CALL_COPY_3D)
        return copy_3d(call);
    if (effect == CALL_COPY_TO_SYMBOL || effect == CALL_COPY_FROM_SYMBOL)
        return copy_symbol(call, effect == CALL_COPY_TO_SYMBOL);
    if (effect == CALL_COPY || effect == CALL_FILL) {
        transfer.bytes = argument(call, 2);
    } else {
        transfer.to_pitch = argument(call, 1);
        transfer.from_pitch = from ? argument(call, 3) : NULL;
        transfer.bytes = argument(call, from ? 4 : 3);
        transfer.rows = argument(call, from ? 5 : 4);
    }
    if (from) {
        transfer.from = pointer_argument(call, from);
        transfer.direction = direction_of(argument(call, 3 * from));
        transfer.element_size = element_size(call, 0, from);
    }
    return submit(call, transfer, argument(call, 0), from ? argument(call, from) : NULL);
}
