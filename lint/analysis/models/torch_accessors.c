// Accessors. A packed one is a pointer, its sizes and its strides; any other points to those.
#include "lint/analysis/models/torch.h"

typedef struct {
    const IrType *element, *index;
    Term *data, *sizes, *strides;
} Accessor;

static const IrType *index_type(const IrType *accessor) {
    bool is_narrow = class_of(accessor) == TORCH_PACKED_ACCESSOR &&
                     accessor->size < type_pointer.size + 2 * accessor->count * type_size.size;
    return is_narrow ? &type_int : &type_size;
}

// Newer headers of PyTorch's own put a list's type before the element's.
static bool shows_element(const IrType *accessor) {
    return accessor->element && class_of(accessor->element) != TORCH_LIST && accessor->count > 0 &&
           accessor->count <= MOST_DIMS;
}

static void store_pointers(Walk *walk, Term *place, Term *const *pointers, int count) {
    for (int i = 0; i < count; i++)
        place_store(walk, term_plus(walk->terms, place, i * type_pointer.size), &type_pointer,
                    pointers[i], NULL);
}

// An accessor means the same elements whatever the strides, so unknown ones may as well be dense.
Term *make_accessor(const Call *call, Tensor *tensor) {
    Walk *walk = call->walk;
    Terms *terms = walk->terms;
    const IrType *type = call->function->result_type, *index = index_type(type);
    if (!call->destination || !shows_element(type))
        return NULL;
    int rank = (int)type->count;
    shape_require_rank(walk, tensor->shape, rank);
    Term *sizes[MOST_DIMS];
    bool has_strides = tensor->shape->rank == rank;
    for (int i = 0; i < rank; i++) {
        sizes[i] = shape_size(walk, tensor->shape, term_constant(terms, i));
        has_strides &= tensor->strides[i] != NULL;
    }
    // A view that is taken as dense may not fit into the memory that it is a view of.
    if (!has_strides && tensor->strided_by && tensor->offset != terms->zero)
        tensor->storage->memory->count = NULL;
    bool is_packed = class_of(type) == TORCH_PACKED_ACCESSOR;
    Term *table = is_packed ? term_plus(terms, call->destination, type_pointer.size)
                            : object_new(walk->analysis, SPACE_HOST, NULL, NULL, (Span){0})->base;
    Term *pointers[] = {storage_pointer(call, tensor, type->element->size), table,
                        term_plus(terms, table, rank * index->size)};
    store_pointers(walk, call->destination, pointers, is_packed ? 1 : 3);
    const Shape *shape = shape_of_sizes(walk, sizes, rank);
    for (int i = 0; i < rank; i++) {
        place_store(walk, term_plus(terms, pointers[1], i * index->size), index, sizes[i], NULL);
        place_store(walk, term_plus(terms, pointers[2], i * index->size), index,
                    has_strides ? tensor->strides[i] : dense_stride(walk, shape, i), NULL);
    }
    return call->destination;
}

static Accessor accessor_of(const Call *call, TorchClass kind) {
    Walk *walk = call->walk;
    const IrType *type = argument_type(call, 0);
    Term *self = argument(call, 0), *table = term_plus(walk->terms, self, type_pointer.size);
    Accessor accessor = {type->element, parameter_type(call, 1),
                         place_load(walk, self, &type_pointer, NULL), table,
                         term_plus(walk->terms, table, type->count * index_type(type)->size)};
    if (kind == TORCH_ACCESSOR) {
        accessor.sizes = place_load(walk, table, &type_pointer, NULL);
        accessor.strides =
            place_load(walk, term_plus(walk->terms, table, type_pointer.size), &type_pointer, NULL);
    }
    return accessor;
}

static Term *entry(Walk *walk, const Accessor *accessor, Term *table, Term *dimension) {
    return place_load(walk, term_add_scaled(walk->terms, table, dimension, accessor->index->size),
                      accessor->index, NULL);
}

Term *call_accessor(const Call *call, TorchClass kind) {
    Walk *walk = call->walk;
    Terms *terms = walk->terms;
    const char *method = method_name(call);
    if (!shows_element(argument_type(call, 0)))
        return NULL;
    Accessor accessor = accessor_of(call, kind);
    if (g_str_equal(method, "data"))
        return accessor.data;
    if (g_str_equal(method, "size") || g_str_equal(method, "stride"))
        return entry(walk, &accessor, method[1] == 'i' ? accessor.sizes : accessor.strides,
                     argument(call, 1));
    if (!g_str_equal(method, "operator[]"))
        return NULL;
    Term *skipped =
        term_mul(terms, argument(call, 1), entry(walk, &accessor, accessor.strides, terms->zero));
    Term *pointers[] = {term_add_scaled(terms, accessor.data, skipped, accessor.element->size),
                        term_plus(terms, accessor.sizes, accessor.index->size),
                        term_plus(terms, accessor.strides, accessor.index->size)};
    if (call->destination)
        store_pointers(walk, call->destination, pointers, 3);
    return pointers[0];
}
