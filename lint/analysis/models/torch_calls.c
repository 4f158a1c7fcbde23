// Finds the model for a call of PyTorch, and answers the questions that are asked of a tensor.
#include "lint/analysis/models/torch.h"

#include <string.h>

enum { DEEPEST_TENSOR_CHOICE = 3 };

TorchClass class_of(const IrType *type) {
    return torch_class(type->library_name);
}

int find_argument(const Call *call, TorchClass kind, int first) {
    for (int i = first; i < call->count; i++)
        if (class_of(argument_type(call, i)) == kind)
            return i;
    return -1;
}

Term *result_place(const Call *call) {
    return call->destination
               ? call->destination
               : scratch_object(call->walk, call->expr, held_type(call->function->result_type))
                     ->base;
}

static void let_tensors_escape(const Call *call, bool is_written) {
    for (int i = 0; i < call->count; i++)
        if (strstr(argument_type(call, i)->spelling, "Tensor"))
            tensors_escape(call, i, is_written);
}

// An operation only queues its work, unless the host needs a result of it.
static void order_operation(const Call *call, const Tensor *first, bool gives_tensor) {
    TorchEffect effect = torch_model(method_name(call))->effect;
    if (effect == TORCH_COPY_INTO && first && term_is_true(argument(call, 2)))
        queue_copy(call, first, tensor_argument(call, 1));
    else if (gives_tensor && effect == TORCH_OPERATION)
        queue_in_current_stream(call);
    else
        wait_for_current_stream(call);
}

// An operation may write its tensors, and its result may be a view of them.
static Term *call_operation(const Call *call, const Tensor *first) {
    const IrType *result = call->function->result_type;
    bool gives_tensor = class_of(held_type(result)) == TORCH_TENSOR;
    let_tensors_escape(call, true);
    if (!first && !gives_tensor)
        return NULL;
    order_operation(call, first, gives_tensor);
    if (!gives_tensor)
        return unknown_result(call, TRAIT_OPAQUE);
    if (result->is_reference && first && !g_str_has_suffix(method_name(call), "grad"))
        return argument(call, 0);
    // A single number on the CPU may be combined with a tensor on any device.
    bool shows_device = first && !term_is_false(first->options.device_type);
    Options options = {.device_type = shows_device ? first->options.device_type : NULL,
                       .device = shows_device ? first->options.device : NULL};
    return give_tensor(call, tensor_unknown(call, options));
}

static Term *take_pointer(const Call *call, Tensor *tensor, const IrType *element) {
    Walk *walk = call->walk;
    TensorMemory *memory = tensor->storage->memory;
    if (!memory->is_contiguous && walk_is_recording(walk) &&
        !term_is_true(state_decide(walk, tensor->is_contiguous))) {
        const char *name = pointer_name(argument_source(call, 0));
        memory->is_contiguous = tensor->is_contiguous;
        memory->strided_name = name ? name : tensor->name;
        memory->strided_by = tensor->strided_by;
        memory->pointer_span = call->expr->span;
    }
    return term_is_false(tensor->is_defined) ? walk->terms->zero
                                             : storage_pointer(call, tensor, element->size);
}

// Its first member is the pointer.
static Term *make_info(const Call *call, Tensor *tensor) {
    const IrType *element = call->function->result_type->element;
    if (!call->destination || !element)
        return NULL;
    unknown_result(call, TRAIT_OPAQUE);
    place_store(call->walk, call->destination, &type_pointer, take_pointer(call, tensor, element),
                NULL);
    g_hash_table_add(call->walk->tensors->strides_read, tensor->is_contiguous);
    return call->destination;
}

static Term *give_strides(const Call *call, Tensor *tensor) {
    Walk *walk = call->walk;
    Term *strides[MOST_DIMS];
    g_hash_table_add(walk->tensors->strides_read, tensor->is_contiguous);
    for (int i = 0; i < tensor->shape->rank; i++)
        strides[i] = tensor_stride(walk, tensor, term_constant(walk->terms, i));
    return tensor->shape->rank == UNKNOWN_RANK ? unknown_result(call, TRAIT_OPAQUE)
                                               : give_list(call, strides, tensor->shape->rank);
}

static Term *count_bytes(const Call *call, const Tensor *tensor) {
    Walk *walk = call->walk;
    Term *width = element_size_of(walk, tensor->options.type);
    Term *bytes = width ? term_mul(walk->terms, tensor->shape->count, width)
                        : unknown_result(call, TRAIT_GUESS);
    g_hash_table_add(walk->scaled, bytes);
    return bytes;
}

static Term *ask_tensor(const Call *call, const TorchModel *model, Tensor *tensor) {
    Walk *walk = call->walk;
    switch (model->effect) {
    case TORCH_DEFINED:
        return tensor->is_defined;
    case TORCH_RANK:
        return tensor->shape->dim;
    case TORCH_COUNT:
        return term_is_false(tensor->is_defined) ? walk->terms->zero : tensor->shape->count;
    case TORCH_BYTES:
        return count_bytes(call, tensor);
    case TORCH_SIZE:
        return shape_size(walk, tensor->shape, argument(call, 1));
    case TORCH_SIZES:
        return give_sizes(call, tensor->shape);
    case TORCH_STRIDE:
        return tensor_stride(walk, tensor, argument(call, 1));
    case TORCH_STRIDES:
        return give_strides(call, tensor);
    case TORCH_SAME_SIZE:
        return shapes_equal(walk, tensor->shape, tensor_argument(call, 1)->shape);
    case TORCH_POINTER:
        return call->destination ? give_tensor(call, tensor_copy(walk, tensor))
                                 : take_pointer(call, tensor, call->expr->type->element);
    case TORCH_MAKE_ACCESSOR:
        return make_accessor(call, tensor);
    case TORCH_MAKE_INFO:
        return make_info(call, tensor);
    case TORCH_IS_CONTIGUOUS:
        if (term_is_false(argument(call, 1)))
            return tensor->is_contiguous;
        // fall through
    case TORCH_IS_DENSE:
        g_hash_table_add(walk->tensors->strides_read, tensor->is_contiguous);
        // fall through
    default:
        return unknown_result(call, TRAIT_OPAQUE);
    }
}

static Term *call_on_tensor(const Call *call, const TorchModel *model, Tensor *tensor) {
    TorchEffect effect = model->effect;
    bool gives_tensor = class_of(held_type(call->function->result_type)) == TORCH_TENSOR;
    Term *value = NULL;
    if (torch_is_about_options(effect) && !gives_tensor)
        value = call_options(call, model);
    else if (torch_is_query(effect) && tensor)
        value = ask_tensor(call, model, tensor);
    else if (torch_is_factory(effect) && gives_tensor)
        value = call_factory(call, model, tensor);
    else if (torch_is_view(effect) && gives_tensor && tensor)
        value = call_view(call, model, tensor);
    return value ? value : call_operation(call, tensor);
}

// A tensor that was chosen at a branch takes the call once for each choice.
static Term *call_for_each_choice(const Call *call, const TorchModel *model, int choices_left) {
    Walk *walk = call->walk;
    Term *handle = handle_at(walk, argument(call, 0));
    if (handle->kind != TERM_CHOICE || choices_left == 0)
        return call_on_tensor(call, model, tensor_argument(call, 0));
    Term *condition = handle->args[0];
    State before = state_save(walk);
    state_assume(walk, condition);
    Term *yes = call_for_each_choice(call, model, choices_left - 1);
    State after_yes = state_save(walk);
    walk->state = before;
    state_assume(walk, term_not(walk->terms, condition));
    Term *no = call_for_each_choice(call, model, choices_left - 1);
    walk->state = (State){
        memory_merge(&walk->store, condition, after_yes.memory, walk->state.memory), before.path};
    return term_choice(walk->terms, condition, yes, no);
}

static Term *compare_lists(const Call *call, const TorchModel *model) {
    const IrType *item = argument_type(call, 0)->element;
    if (!item || item->kind != TYPE_INT || item->size != type_size.size ||
        class_of(argument_type(call, 1)) != TORCH_LIST)
        return NULL;
    Term *equal = shapes_equal(call->walk, shape_of_list(call, 0), shape_of_list(call, 1));
    return model->value ? term_not(call->walk->terms, equal) : equal;
}

static bool is_special(const Call *call, const TorchModel *model) {
    const char *method = method_name(call);
    return call->function->is_constructor || method[0] == '~' || model->effect == TORCH_RESET ||
           g_str_equal(method, "operator=");
}

static Term *call_on_host(const Call *call, TorchClass first) {
    const TorchModel *model = torch_model(method_name(call));
    TorchClass owner = call->function->is_method ? first : TORCH_OTHER_CLASS;
    Term *value = NULL;
    if (first == TORCH_LIST && model->effect == TORCH_EQUAL)
        return compare_lists(call, model);
    if (owner == TORCH_LIST)
        return call_list(call);
    if (torch_is_stream_class(owner))
        return call_stream_class(call, owner);
    if (torch_is_options_class(owner))
        return call_options(call, model);
    if (owner == TORCH_TENSOR && is_special(call, model) && (value = call_tensor_special(call)))
        return value;
    if (first == TORCH_TENSOR)
        return call_for_each_choice(call, model, DEEPEST_TENSOR_CHOICE);
    if (torch_is_about_streams(model->effect) && !call->function->is_method)
        return call_stream_function(call, model);
    if (model->effect == TORCH_NAME_ARGUMENT && class_of(argument_type(call, 1)) == TORCH_TENSOR)
        ask_tensor(call, &(TorchModel){.effect = TORCH_IS_DENSE}, tensor_argument(call, 1));
    if ((value = call_check(call, model)))
        return value;
    return call->function->is_method ? call_operation(call, NULL)
                                     : call_on_tensor(call, model, NULL);
}

Term *call_torch(const Call *call) {
    if (!is_torch_name(call->function->name)) {
        // A container may keep the tensors that it is given.
        if (call->walk->tensors)
            let_tensors_escape(call, false);
        return NULL;
    }
    TorchClass first = call->count ? class_of(argument_type(call, 0)) : TORCH_OTHER_CLASS;
    if (first == TORCH_ACCESSOR || first == TORCH_PACKED_ACCESSOR)
        return call->function->is_method ? call_accessor(call, first) : NULL;
    if (first == TORCH_RANGE || (call->destination && g_str_equal(method_name(call), "irange")))
        return call_range(call, first);
    return call->walk->run || call->model ? NULL : call_on_host(call, first);
}
