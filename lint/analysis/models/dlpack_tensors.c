// void scale(DLTensor *x) { int64_t n = x->shape[0]; ... x->data ... }
// The fields of a caller's DLTensor get the shape and the memory of a tensor. No framework is
// known, so nothing is assumed of its device or its stream.
#include "lint/analysis/models/torch.h"

// The DLTensor that the parameter is, holds or points to; or NULL. `place` moves to it.
static const IrType *find_tensor(Walk *walk, const IrType *type, Term **place) {
    type = type->kind == TYPE_POINTER ? type->element : type;
    if (g_str_has_prefix(type->spelling, "DLManagedTensor"))
        *place = member_address(walk, *place, &type, "dl_tensor");
    return g_str_equal(type->spelling, "DLTensor") && type->field_count > 0 ? type : NULL;
}

static void set_member(Walk *walk, Term *place, const IrType *type, const char *name, Term *value) {
    Term *address = member_address(walk, place, &type, name);
    if (!ir_is_aggregate(type))
        place_store(walk, address, type, value, NULL);
}

static Term *watched_array(Walk *walk, Tensor *tensor) {
    Term *array = unknown_value(walk->analysis, &type_pointer, TRAIT_OPAQUE, NULL, 0);
    g_hash_table_insert(walk->tensors->dlpack_arrays, object_at(walk->analysis, array), tensor);
    return array;
}

void dlpack_enter(Walk *walk, const IrVariable *parameter, Term *place, uint64_t key) {
    const IrType *type = find_tensor(walk, parameter->type, &place);
    if (!type)
        return;
    Shape *shape =
        shape_unseen(walk, key, parameter->name, traits_of_handle(handle_at(walk, place)));
    Options options = {.type = new_element_type(walk)};
    Storage *storage = storage_given(walk, shape, options, parameter->name, parameter->span);
    storage->object->space = SPACE_UNKNOWN;
    storage->object->is_frameworks = false;
    Tensor *tensor =
        tensor_copy(walk, &(Tensor){.shape = shape, .options = options, .storage = storage});
    Term *sizes = watched_array(walk, tensor);
    shape->list = object_at(walk->analysis, sizes);
    g_hash_table_insert(walk->tensors->dlpack_arrays, storage->object, tensor);
    set_member(walk, place, type, "data", storage->object->base);
    set_member(walk, place, type, "ndim", shape->dim);
    set_member(walk, place, type, "shape", sizes);
    set_member(walk, place, type, "strides", watched_array(walk, tensor));
    set_member(walk, place, type, "byte_offset", walk->terms->zero);
    Term *dtype = member_address(walk, place, &type, "dtype");
    dlpack_store_type(walk, dtype, type, options.type);
}

static Tensor *tensor_behind(Walk *walk, Pointer pointer) {
    return pointer.object ? g_hash_table_lookup(walk->tensors->dlpack_arrays, pointer.object)
                          : NULL;
}

Term *dlpack_loaded(Walk *walk, const IrExpr *load, Term *address, Term *value) {
    if (g_hash_table_size(walk->tensors->dlpack_arrays) == 0)
        return value;
    const IrExpr *place = load->operands[0];
    if (place->kind == EXPR_FIELD && g_strcmp0(place->text, "data") == 0) {
        const Tensor *tensor = tensor_behind(walk, pointer_resolve(walk, value, NULL));
        if (tensor)
            storage_note_width(walk, tensor, 0);
        return value;
    }
    Pointer from = pointer_resolve(walk, address, NULL);
    Tensor *tensor = tensor_behind(walk, from);
    if (!tensor || from.object == tensor->storage->object)
        return value;
    if (from.object == tensor->shape->list)
        return shape_size(
            walk, tensor->shape,
            term_div(walk->terms, from.offset, term_constant(walk->terms, sizeof(int64_t))));
    // Strides may lead far beyond as many elements as the tensor has.
    tensor->storage->memory->count = NULL;
    return value;
}
