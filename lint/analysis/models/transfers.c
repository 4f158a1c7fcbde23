// The runtime's copies and fills.
#include "lint/analysis/eval/runtime_state.h"
#include "lint/analysis/eval/size_units.h"
#include "lint/analysis/eval/unset_values.h"
#include "lint/analysis/models/library_work.h"
#include "lint/ir/visit.h"

static Direction direction_of(const Term *kind) {
    return term_is_constant(kind) && kind->value >= 0 && kind->value < DIRECTION_DEFAULT
               ? (Direction)kind->value
               : DIRECTION_DEFAULT;
}

static Pointer pointer_argument(const Call *call, int index) {
    return pointer_resolve(call->walk, argument(call, index), argument_source(call, index));
}

static bool is_from_real(const IrExpr *source) {
    return source && without_casts(source)->type->kind == TYPE_FLOAT;
}

// NULL for a call that takes no stream.
static Term *stream_argument(const Call *call) {
    return call->model->effect != CALL_GRAPH_COPY && call->model->index > 0
               ? argument(call, call->model->index)
               : NULL;
}

void record_transfer(const Call *call, const Transfer *transfer, Term *stream) {
    Walk *walk = call->walk;
    Span span = call->expr->span;
    Term *to = transfer->to_address, *from = transfer->from_address;
    watch(walk, transfer->to.object);
    note_unset_use(walk, transfer->bytes, SINK_BYTES, span);
    Event *event = record_event(walk, EVENT_TRANSFER, span);
    event->transfer = arena_copy(walk->store.arena, transfer, sizeof *transfer);
    event_needs_pointer(walk, event, pointer_is_set(walk, to));
    if (from)
        event_needs_pointer(walk, event, pointer_is_set(walk, from));
    event->call = name_as_written(call);
    event->is_async = stream != NULL;
    event->stream = event->is_async ? stream : walk->terms->zero;
    walk->cuda_calls++;
    walk->has_quietly_synchronised |= walk->quiet && !event->is_async;

    Targets targets;
    pointer_targets(walk, to, &targets);
    for (int i = 0; i < targets.count && (walk->quiet || targets.count > 1); i++)
        record_written(walk, targets.items[i].object, span);
}

// `from` is NULL for a fill.
static Term *submit(const Call *call, Transfer transfer, Term *to, Term *from) {
    Walk *walk = call->walk;
    transfer.was_scaled = g_hash_table_contains(walk->scaled, transfer.bytes);
    if (!transfer.rows && (!from || foreign_unit(walk, transfer.bytes, argument_pointee(call, 1))))
        transfer.foreign_unit = foreign_unit(walk, transfer.bytes, argument_pointee(call, 0));
    const IrExpr *count = argument_source(call, 2);
    transfer.is_bare_sizeof = count && count->is_sizeof;
    transfer.is_fill = !from;
    transfer.is_value_scaled = !from && argument(call, 1) != walk->terms->zero &&
                               g_hash_table_contains(walk->scaled, argument(call, 1));
    transfer.value = from ? NULL : argument(call, transfer.rows ? 2 : 1);
    transfer.is_value_real = !from && is_from_real(argument_source(call, transfer.rows ? 2 : 1));
    transfer.to_address = to;
    transfer.from_address = from;
    record_transfer(call, &transfer, stream_argument(call));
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

// The runtime refuses a copy that overruns its symbol, so a program that checks the result goes on
// only with sizes that fit.
static void assume_fit(const Call *call, Pointer symbol, Term *bytes) {
    Walk *walk = call->walk;
    if (call->is_discarded || !symbol.object || !symbol.object->size)
        return;
    Term *fits =
        term_le(walk->terms, term_add(walk->terms, symbol.offset, bytes), symbol.object->size);
    if (term_is_constant(fits) || (fits->traits & ~(TRAITS_FREE | TRAIT_OPAQUE)))
        return;
    state_assume(walk, fits);
    walk->ended_paths++;
}

static Term *copy_symbol(const Call *call, bool is_upload) {
    Term *to = is_upload ? symbol_address(call, 0, argument(call, 3)) : argument(call, 0);
    Term *from = is_upload ? argument(call, 1) : symbol_address(call, 1, argument(call, 3));
    Transfer transfer = {.to = pointer_resolve(call->walk, to, argument_source(call, 0)),
                         .from = pointer_resolve(call->walk, from, argument_source(call, 1)),
                         .bytes = argument(call, 2),
                         .direction =
                             call->count > 4 ? direction_of(argument(call, 4)) : DIRECTION_DEFAULT,
                         .element_size = element_size(call, 0, 1)};
    Term *status = submit(call, transfer, to, from);
    assume_fit(call, is_upload ? transfer.to : transfer.from, transfer.bytes);
    return status;
}

// Without a stream, it is serialised with all work on its devices.
static Term *copy_peer(const Call *call) {
    if (!stream_argument(call))
        record_event(call->walk, EVENT_SYNC, call->expr->span);
    Term *status = submit(call,
                          (Transfer){.to = pointer_argument(call, 0),
                                     .from = pointer_argument(call, 2),
                                     .bytes = argument(call, 4),
                                     .direction = DIRECTION_DEFAULT,
                                     .is_between_devices = true,
                                     .element_size = element_size(call, 0, 2)},
                          argument(call, 0), argument(call, 2));
    if (!stream_argument(call))
        record_event(call->walk, EVENT_SYNC, call->expr->span);
    return status;
}

// How far the start of a box's last row lies from that of its first.
static Term *last_row(Terms *terms, Term *pitch, Term *slice_rows, Term *height, Term *depth) {
    Term *rows = term_add(terms, term_mul(terms, slice_rows, term_plus(terms, depth, -1)),
                          term_plus(terms, height, -1));
    return term_mul(terms, pitch, rows);
}

typedef struct {
    Term *address, *pitch, *last_row;
} BoxSide;

static Term *inner_value(Walk *walk, Term *structure, const IrType *type, const char *member,
                         const char *name) {
    Term *address = member_address(walk, structure, &type, member);
    return member_value(walk, address, type, name);
}

static BoxSide box_side(Walk *walk, Term *box, const IrType *type, const char *pointer,
                        const char *position) {
    Terms *terms = walk->terms;
    Term *start = inner_value(walk, box, type, pointer, "ptr");
    Term *pitch = inner_value(walk, box, type, pointer, "pitch");
    Term *slice_rows = inner_value(walk, box, type, pointer, "ysize");
    Term *row = term_add(terms, inner_value(walk, box, type, position, "y"),
                         term_mul(terms, inner_value(walk, box, type, position, "z"), slice_rows));
    Term *offset =
        term_add(terms, inner_value(walk, box, type, position, "x"), term_mul(terms, row, pitch));
    return (BoxSide){term_add(terms, start, offset), pitch,
                     last_row(terms, pitch, slice_rows,
                              inner_value(walk, box, type, "extent", "height"),
                              inner_value(walk, box, type, "extent", "depth"))};
}

static Term *copy_3d(const Call *call, int index) {
    Walk *walk = call->walk;
    const IrType *type = parameter_type(call, index)->element;
    if (!type)
        return NULL;
    Term *box = argument(call, index);
    BoxSide to = box_side(walk, box, type, "dstPtr", "dstPos");
    BoxSide from = box_side(walk, box, type, "srcPtr", "srcPos");
    Transfer transfer = {.to = pointer_resolve(walk, to.address, NULL),
                         .from = pointer_resolve(walk, from.address, NULL),
                         .rows =
                             term_mul(walk->terms, inner_value(walk, box, type, "extent", "height"),
                                      inner_value(walk, box, type, "extent", "depth")),
                         .to_pitch = to.pitch,
                         .from_pitch = from.pitch,
                         .to_last_row = to.last_row,
                         .from_last_row = from.last_row,
                         .direction = direction_of(member_value(walk, box, type, "kind"))};
    // With a CUDA array on one side, the width counts elements of a size that is not known here.
    transfer.may_use_array = !transfer.to.object || !transfer.from.object;
    transfer.bytes = transfer.may_use_array
                         ? unknown_value(walk->analysis, &type_size, TRAIT_OPAQUE, NULL, 0)
                         : inner_value(walk, box, type, "extent", "width");
    transfer.element_size = transfer.may_use_array ? 0
                                                   : MAX(transfer.to.object->element_size,
                                                         transfer.from.object->element_size);
    return submit(call, transfer, to.address, from.address);
}

void copy_for_node(const Call *call, int first) {
    if (first == call->count - 1) {
        copy_3d(call, first);
        return;
    }
    submit(call,
           (Transfer){.to = pointer_argument(call, first),
                      .from = pointer_argument(call, first + 1),
                      .bytes = argument(call, first + 2),
                      .direction = direction_of(argument(call, first + 3)),
                      .element_size = element_size(call, first, first + 1)},
           argument(call, first), argument(call, first + 1));
}

Term *call_transfer(const Call *call) {
    CallEffect effect = call->model ? call->model->effect : CALL_HARMLESS;
    if (!effect_is_transfer(effect))
        return NULL;
    Transfer transfer = {.to = pointer_argument(call, 0),
                         .direction = DIRECTION_DEFAULT,
                         .element_size = element_size(call, 0, 0)};
    int from = effect == CALL_COPY ? 1 : effect == CALL_COPY_2D ? 2 : 0;
    if (effect == CALL_COPY_3D)
        return copy_3d(call, 0);
    if (effect == CALL_COPY_PEER)
        return copy_peer(call);
    if (effect == CALL_COPY_TO_SYMBOL || effect == CALL_COPY_FROM_SYMBOL)
        return copy_symbol(call, effect == CALL_COPY_TO_SYMBOL);
    if (effect == CALL_COPY || effect == CALL_FILL) {
        transfer.bytes = argument(call, 2);
    } else {
        transfer.to_pitch = argument(call, 1);
        transfer.from_pitch = from ? argument(call, 3) : NULL;
        transfer.bytes = argument(call, from ? 4 : 3);
        transfer.rows = argument(call, from ? 5 : 4);
        Term *later_rows = term_plus(call->walk->terms, transfer.rows, -1);
        transfer.to_last_row = term_mul(call->walk->terms, transfer.to_pitch, later_rows);
        if (from)
            transfer.from_last_row = term_mul(call->walk->terms, transfer.from_pitch, later_rows);
    }
    if (from) {
        transfer.from = pointer_argument(call, from);
        transfer.direction = direction_of(argument(call, 3 * from));
        transfer.element_size = element_size(call, 0, from);
    }
    return submit(call, transfer, argument(call, 0), from ? argument(call, from) : NULL);
}
