// CUDA Driver API, Tensor Map Object Management.
#include "lint/analysis/models/tensor_maps.h"

#include "lint/analysis/models/library_work.h"

enum { MARK_OFFSET = 0, TENSOR_OFFSET = 8, BYTES_OFFSET = 16, MAP_BYTES = 128, MARK = 0x7e4503 };
enum { MOST_AXES = 5, LARGEST_BOX = 256, LARGEST_ELEMENT_STRIDE = 8, UNIT = 16 };
// The arguments of cuTensorMapEncodeTiled.
enum { MAP, DATA_TYPE, RANK, TENSOR, SIZES, STRIDES, BOX, ELEMENT_STRIDES, INTERLEAVE, SWIZZLE };

static Term *cell_of(Walk *walk, Term *map, int64_t offset, const IrType *type) {
    return place_load(walk, term_plus(walk->terms, map, offset), type, NULL);
}

TensorMap tensor_map_at(Walk *walk, Term *address) {
    if (cell_of(walk, address, MARK_OFFSET, &type_size) != term_constant(walk->terms, MARK))
        return (TensorMap){0};
    Term *tensor = cell_of(walk, address, TENSOR_OFFSET, &type_pointer);
    Term *bytes = cell_of(walk, address, BYTES_OFFSET, &type_size);
    return (TensorMap){tensor->traits & TRAIT_ADDRESS ? tensor : NULL,
                       bytes->traits & TRAITS_UNCERTAIN ? NULL : bytes};
}

// By CUtensorMapDataType. 0 for the packed types, and for one that is not known.
static int64_t element_size(const Term *data_type) {
    static const int64_t sizes[] = {1, 2, 4, 4, 8, 8, 2, 4, 8, 2, 4, 4, 4};
    return term_is_constant(data_type) && (uint64_t)data_type->value < G_N_ELEMENTS(sizes)
               ? sizes[data_type->value]
               : 0;
}

static Term *entry_of(const Call *call, int array, int64_t index) {
    static const IrType narrow = {.kind = TYPE_INT, .size = 4};
    const IrType *type = array < BOX ? &type_size : &narrow;
    return cell_of(call->walk, argument(call, array), index * type->size, type);
}

static Term *is_outside(Terms *terms, Term *value, int64_t low, int64_t high) {
    return term_or(terms, term_lt(terms, value, term_constant(terms, low)),
                   term_lt(terms, term_constant(terms, high), value));
}

static Term *is_no_multiple(Terms *terms, Term *value, int64_t unit) {
    return term_truth(terms, term_mod(terms, value, term_constant(terms, unit)));
}

static void require_of_axis(Work *work, int64_t axis) {
    const Call *call = work->call;
    Terms *terms = call->walk->terms;
    work_require(work, is_outside(terms, entry_of(call, SIZES, axis), 1, INT64_C(1) << 32),
                 "is given a dimension that is not from 1 to 2^32", "skip an empty tensor");
    if (axis > 0)
        work_require(work, is_no_multiple(terms, entry_of(call, STRIDES, axis - 1), UNIT),
                     "is given a stride that is no multiple of 16 bytes",
                     "strides are in bytes, from the second dimension on: pad the rows to 16");
    work_require(work, is_outside(terms, entry_of(call, BOX, axis), 1, LARGEST_BOX),
                 "is given a box with a side that is not from 1 to 256",
                 "fetch a longer tile with several copies");
    work_require(
        work, is_outside(terms, entry_of(call, ELEMENT_STRIDES, axis), 1, LARGEST_ELEMENT_STRIDE),
        "is given an element stride that is not from 1 to 8",
        "give 1 for each dimension that is read whole");
}

static void require_of_rows(Work *work, Term *row_bytes) {
    enum { WIDEST_SWIZZLE = 3 };
    Terms *terms = work->call->walk->terms;
    const Term *swizzle = argument(work->call, SWIZZLE);
    work_require(work, is_no_multiple(terms, row_bytes, UNIT),
                 "is given a box whose rows are no multiple of 16 bytes",
                 "widen the first side of the box");
    if (term_is_constant(swizzle) && swizzle->value > 0)
        work_require(work,
                     term_lt(terms,
                             term_constant(terms, UNIT << MIN(swizzle->value, WIDEST_SWIZZLE)),
                             row_bytes),
                     "is given a box whose rows are longer than its swizzle",
                     "keep the first side of the box within the swizzle's bytes");
}

// Returns the bytes of the box; NULL if they are not known.
static Term *check_shape(Work *work) {
    const Call *call = work->call;
    Terms *terms = call->walk->terms;
    Term *rank = argument(call, RANK);
    Pointer tensor = pointer_resolve(call->walk, argument(call, TENSOR), NULL);
    work_require(work, is_outside(terms, rank, 1, MOST_AXES),
                 "is given a rank that is not from 1 to 5",
                 "merge dimensions that lie one after the other");
    if (tensor.object && tensor.object->origin)
        work_require(work, is_no_multiple(terms, tensor.offset, UNIT),
                     "is given an address that is no multiple of 16",
                     "map the whole buffer, and put the offset in the copy's coordinates");
    if (!term_is_constant(rank) || rank->value < 1 || rank->value > MOST_AXES)
        return NULL;
    for (int64_t axis = 0; axis < rank->value; axis++)
        require_of_axis(work, axis);
    int64_t size = element_size(argument(call, DATA_TYPE));
    if (!size || !term_is_false(argument(call, INTERLEAVE)))
        return NULL;
    Term *bytes = term_scale(terms, entry_of(call, BOX, 0), size);
    require_of_rows(work, bytes);
    for (int64_t axis = 1; axis < rank->value; axis++) {
        Term *step = entry_of(call, ELEMENT_STRIDES, axis);
        if (step->low < 1)
            return NULL;
        Term *side = term_plus(terms, term_add(terms, entry_of(call, BOX, axis), step), -1);
        bytes = term_mul(terms, bytes, term_div(terms, side, step));
    }
    return bytes;
}

Term *call_tensor_map(const Call *call) {
    Walk *walk = call->walk;
    Terms *terms = walk->terms;
    if (!g_str_equal(call->function->name, "cuTensorMapEncodeTiled") || call->count <= SWIZZLE)
        return NULL;
    Work work = work_begin(call);
    Term *map = argument(call, MAP), *bytes = check_shape(&work);
    Event *event = record_event(walk, EVENT_CHECK, call->expr->span);
    event->library = work.needs;
    event->call = name_as_written(call);
    // Kernels reach the tensor through coordinates, which are not followed.
    record_escape(walk, argument(call, TENSOR), false, false, call->expr->span);
    place_forget(walk, map, term_constant(terms, MAP_BYTES), NULL);
    place_store(walk, term_plus(terms, map, MARK_OFFSET), &type_size, term_constant(terms, MARK),
                NULL);
    place_store(walk, term_plus(terms, map, TENSOR_OFFSET), &type_pointer, argument(call, TENSOR),
                NULL);
    if (bytes)
        place_store(walk, term_plus(terms, map, BYTES_OFFSET), &type_size, bytes, NULL);
    return unknown_result(call, TRAIT_OPAQUE);
}
