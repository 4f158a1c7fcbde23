// Calls that give a tensor with memory of its own: factories, copies and conversions.
#include "lint/analysis/eval/runtime_state.h"
#include "lint/analysis/models/torch.h"

// Later arguments override earlier ones, and what none gives is as PyTorch has it by default.
static Options options_of(const Call *call, int count) {
    Walk *walk = call->walk;
    Options options = {.device_type = term_constant(walk->terms, TORCH_CPU)};
    for (int i = 0; i < count; i++) {
        const IrType *type = argument_type(call, i);
        if (!read_options(call, i, &options) && is_optional_type(type) &&
            type->element->kind == TYPE_BOOL &&
            !term_is_false(optional_has_value(walk, argument(call, i), type)))
            options.is_pinned = place_load(walk, argument(call, i), type->element, NULL);
    }
    options.device = options.device ? options.device : current_device(walk);
    options.type = options.type ? options.type : new_element_type(walk);
    return options;
}

static Term *unknown_truth(Walk *walk) {
    return term_variable(walk->terms, TRAIT_OPAQUE, 0, 1, NULL);
}

// `like` is the tensor whose strides it keeps unless a format is given; it may be NULL.
static Tensor *tensor_new(const Call *call, Shape *shape, Options options, const Tensor *like,
                          bool starts_unset) {
    Walk *walk = call->walk;
    Term *format = options.format;
    bool keeps_strides = !format || format == term_constant(walk->terms, TORCH_PRESERVE_FORMAT);
    Tensor tensor = {.shape = shape,
                     .options = options,
                     .storage = storage_new(call, shape, options, starts_unset),
                     .offset = walk->terms->zero,
                     .is_defined = walk->terms->one,
                     .is_contiguous = walk->terms->one};
    if (like && keeps_strides) {
        // Only the order of the strides is kept, and not their gaps.
        Term *is_in_order = like->is_in_order ? like->is_in_order : like->is_contiguous;
        tensor.is_contiguous =
            state_decide(walk, is_in_order) == walk->terms->one ? walk->terms->one : is_in_order;
        tensor.strided_by = method_name(call);
    } else if (!keeps_strides && format != term_constant(walk->terms, TORCH_CONTIGUOUS_FORMAT)) {
        tensor.is_contiguous = unknown_truth(walk);
    }
    enter_framework(walk, "PyTorch");
    return tensor_copy(walk, &tensor);
}

static Term *make(const Call *call, const Tensor *like, bool starts_unset) {
    int list = find_argument(call, TORCH_LIST, 0);
    if (list < 0 && !like)
        return NULL;
    Shape *shape = list < 0 ? like->shape : shape_of_list(call, list);
    return give_tensor(call, tensor_new(call, shape, options_of(call, call->count),
                                        list < 0 ? like : NULL, starts_unset));
}

static Term *make_unsized(const Call *call) {
    Walk *walk = call->walk;
    Tensor *tensor =
        tensor_new(call, shape_of_count(walk, NULL), options_of(call, call->count), NULL, false);
    if (find_argument(call, TORCH_LIST, 0) >= 0)
        tensor->is_contiguous = unknown_truth(walk);
    return give_tensor(call, tensor);
}

// The tensor may write the memory later, but is not followed to it.
static Term *from_blob(const Call *call) {
    havoc_reachable(call->walk, argument(call, 0), false, true, call->expr->span);
    return give_tensor(call, tensor_unknown(call, (Options){0}));
}

static Term *give_copy(const Call *call, Tensor *source, Options options, bool is_sure) {
    Walk *walk = call->walk;
    Tensor *copy = tensor_new(call, source->shape, options, source, false);
    Object *object = copy->storage->object;
    copy->name = source->name;
    if (!object->name && source->storage->object->name) {
        object->name = source->storage->object->name;
        object->name_depth = G_MAXINT;
    }
    // What may be the tensor itself lives as long, and writing one may write the other.
    if (!is_sure) {
        copy->storage->holders = NULL;
        record_written(walk, source->storage->object, call->expr->span);
    }
    return give_tensor(call, copy);
}

static bool is_up_to_caller(Walk *walk, const Tensor *tensor, Term *condition) {
    return tensor->storage->is_given && (tensor->is_contiguous->traits & TRAIT_PARAMETER) &&
           !term_is_true(state_decide(walk, condition));
}

static Term *contiguous(const Call *call, Tensor *source) {
    Walk *walk = call->walk;
    Options options = options_of(call, call->count);
    bool is_plain = !options.format || term_is_false(options.format);
    options.format = options.format ? options.format : walk->terms->zero;
    if (is_plain && is_up_to_caller(walk, source, source->is_contiguous))
        return give_copy(call, source, options, true);
    if (is_plain && term_is_true(state_decide(walk, source->is_contiguous)))
        return give_tensor(call, tensor_copy(walk, source));
    return give_copy(call, source, options, false);
}

static Term *stays_on(Walk *walk, const Tensor *tensor, Term *device_type) {
    Terms *terms = walk->terms;
    Term *own = tensor->options.device_type, *cuda = term_constant(terms, TORCH_CUDA);
    if (own != device_type && term_is_true(state_decide(walk, term_eq(terms, own, cuda))))
        own = cuda;
    return state_decide(walk, term_eq(terms, own, device_type));
}

static Term *convert_to(const Call *call, Tensor *source, Options options) {
    Walk *walk = call->walk;
    Terms *terms = walk->terms;
    Term *keeps_type = state_decide(walk, term_eq(terms, options.type, source->options.type));
    Term *stays = stays_on(walk, source, options.device_type);
    bool has_flag = false;
    for (int i = 1; i < call->count; i++)
        has_flag |= argument_type(call, i)->kind == TYPE_BOOL && argument(call, i) != terms->zero;
    if (!term_is_true(stays))
        wait_for_current_stream(call);
    if (term_is_true(keeps_type) && term_is_true(stays) && !options.format && !has_flag &&
        !options.is_pinned && options.device == source->options.device)
        return give_tensor(call, tensor_copy(walk, source));
    // A copy that does not block goes to pinned memory, and a caller's tensor may be pinned.
    if (has_flag || (!options.is_pinned && term_is_true(stays)))
        options.is_pinned = unknown_truth(walk);
    return give_copy(call, source, options,
                     term_is_false(keeps_type) || term_is_false(stays) ||
                         is_up_to_caller(walk, source, keeps_type));
}

static Term *move_to(const Call *call, Tensor *source, int device_type) {
    Options options = source->options;
    options.device_type = term_constant(call->walk->terms, device_type);
    options.is_pinned = options.format = NULL;
    // Whatever GPU the tensor is on, `cuda()` takes it to the current one.
    if (device_type == TORCH_CUDA)
        options.device = current_device(call->walk);
    else if (term_is_constant(source->options.device_type))
        options.device = options.device_type == source->options.device_type
                             ? options.device
                             : current_device(call->walk);
    return convert_to(call, source, options);
}

static Term *convert_by_arguments(const Call *call, Tensor *source) {
    Options options = options_of(call, call->count);
    // A tensor that is on a GPU already stays on that one.
    if (options.device == current_device(call->walk) && source->storage->is_given)
        options.device = source->options.device;
    return convert_to(call, source, options);
}

static Term *resize(const Call *call, Tensor *source) {
    Walk *walk = call->walk;
    bool is_sized = g_str_has_prefix(method_name(call), "resize");
    Shape *shape = !is_sized ? shape_of_count(walk, NULL)
                   : class_of(argument_type(call, 1)) == TORCH_TENSOR
                       ? tensor_argument(call, 1)->shape
                       : shape_of_list(call, 1);
    Options options = source->options;
    options.format = NULL;
    record_written(walk, source->storage->object, call->expr->span);
    Tensor *tensor = tensor_new(call, shape, options, NULL, false);
    tensor->storage->object->name = tensor->name = pointer_name(argument_source(call, 0));
    return replace_tensor(call, tensor);
}

Term *call_factory(const Call *call, const TorchModel *model, Tensor *source) {
    if (model->effect == TORCH_MAKE)
        return make(call, source, model->value);
    if (model->effect == TORCH_MAKE_UNSIZED)
        return make_unsized(call);
    if (model->effect == TORCH_FROM_BLOB)
        return from_blob(call);
    if (!source)
        return NULL;
    Options options = source->options;
    switch (model->effect) {
    case TORCH_CLONE:
        return give_copy(call, source, options_of(call, call->count), true);
    case TORCH_CONTIGUOUS:
        return contiguous(call, source);
    case TORCH_CONVERT:
        return convert_by_arguments(call, source);
    case TORCH_MOVE_TO:
        return move_to(call, source, model->value);
    case TORCH_PIN:
        options.device_type = term_constant(call->walk->terms, TORCH_CPU);
        options.is_pinned = call->walk->terms->one;
        return give_copy(call, source, options, false);
    default:
        return resize(call, source);
    }
}
