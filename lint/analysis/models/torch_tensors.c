// Tensors and their handles: finding them, handing them on, and losing sight of them.
#include "lint/analysis/eval/runtime_state.h"
#include "lint/analysis/models/torch.h"
#include "lint/analysis/models/torch_walk.h"

#include <string.h>

enum { MOST_DEVICES = 64, DEVICE_TYPE_COUNT = 21 };

Tensors *tensors_of(Walk *walk) {
    Arena *arena = walk->store.arena;
    if (!walk->tensors) {
        walk->tensors = ARENA_NEW(arena, Tensors);
        *walk->tensors = (Tensors){.tensors = arena_table(arena),
                                   .lists = arena_table(arena),
                                   .dlpack_arrays = arena_table(arena),
                                   .types = arena_table(arena),
                                   .strides_read = arena_table(arena),
                                   .shapes = arena_list(arena),
                                   .storages = arena_list(arena)};
    }
    return walk->tensors;
}

Tensor *tensor_copy(Walk *walk, const Tensor *tensor) {
    return arena_copy(walk->store.arena, tensor, sizeof *tensor);
}

Term *handle_at(Walk *walk, Term *place) {
    return place_load(walk, place, &type_pointer, NULL);
}

// All that one call is given is taken to be on one GPU, whichever that is.
static Term *unseen_device(Walk *walk, unsigned traits) {
    Tensors *tensors = tensors_of(walk);
    if (traits == TRAIT_PARAMETER && !tensors->callers_device)
        tensors->callers_device = term_variable(walk->terms, traits, 0, MOST_DEVICES - 1, NULL);
    return traits == TRAIT_PARAMETER
               ? tensors->callers_device
               : term_variable(walk->terms, traits, 0, MOST_DEVICES - 1, NULL);
}

static Tensor *tensor_unseen(Walk *walk, Options options, uint64_t key, const char *name,
                             unsigned traits, Span span) {
    Terms *terms = walk->terms;
    if (!options.device_type)
        options.device_type = term_variable(terms, TRAIT_PARAMETER, 0, DEVICE_TYPE_COUNT - 1, NULL);
    unsigned state_traits = tensors_of(walk)->is_entry ? traits : TRAIT_OPAQUE;
    options.device = options.device ? options.device : unseen_device(walk, state_traits);
    options.type = options.type ? options.type : new_element_type(walk);
    Shape *shape = shape_unseen(walk, key, name, traits);
    shape->text = name ? arena_printf(walk->analysis->arena, "the shape of `%s`", name) : NULL;
    enter_framework(walk, "PyTorch");
    return tensor_copy(walk,
                       &(Tensor){.shape = shape,
                                 .options = options,
                                 .storage = storage_given(walk, shape, options, name, span),
                                 .offset = terms->zero,
                                 .is_defined = term_variable(terms, traits, 0, 1, NULL),
                                 .is_contiguous = term_variable(terms, state_traits, 0, 1, NULL),
                                 .name = name});
}

static uint64_t mix(uint64_t key, uint64_t more) {
    return (key ^ more) * UINT64_C(0x9e3779b97f4a7c15) | 1;
}

// The same for the same place on the same chain of calls.
static uint64_t key_of(const Walk *walk, const void *site) {
    uint64_t key = mix(0, (uintptr_t)site);
    for (const CallSite *call = walk->frame->calls; call; call = call->outer)
        key = mix(key, (uint64_t)call->span.line << 16 | (uint64_t)call->span.column);
    return key;
}

Tensor *tensor_unknown(const Call *call, Options options) {
    Walk *walk = call->walk;
    Tensor *tensor =
        tensor_unseen(walk, options, key_of(walk, call->expr),
                      pointer_name(call->expr->destination), TRAIT_OPAQUE, call->expr->span);
    tensor->is_defined = walk->terms->one;
    return tensor;
}

unsigned traits_of_handle(const Term *handle) {
    return handle->kind == TERM_SYMBOL && handle->traits == (TRAIT_ADDRESS | TRAIT_PARAMETER)
               ? TRAIT_PARAMETER
               : TRAIT_OPAQUE;
}

// A tensor, or an optional or a list of them.
static bool holds_tensors(const IrType *type) {
    return class_of(type) == TORCH_TENSOR ||
           (type->library_name && type->element && class_of(type->element) == TORCH_TENSOR);
}

void torch_enter(Walk *walk, const IrFunction *root, Term **arguments,
                 bool (*is_entry)(Analysis *, const IrFunction *)) {
    for (int i = 0; i < root->parameter_count; i++) {
        const IrVariable *parameter = root->parameters[i];
        const IrType *type = held_type(parameter->type);
        dlpack_enter(walk, parameter, arguments[i], key_of(walk, parameter));
        if (holds_tensors(type) && strstr(type->spelling, "tvm::ffi::"))
            enter_framework(walk, "tvm-ffi");
        if (holds_tensors(type) && !tensors_of(walk)->is_entry)
            walk->tensors->is_entry = is_entry(walk->analysis, root);
        if (class_of(is_optional_type(type) ? type->element : type) != TORCH_TENSOR)
            continue;
        Term *handle = handle_at(walk, arguments[i]);
        // A copy of the struct carries only the cells that are set.
        place_store(walk, arguments[i], &type_pointer, handle, NULL);
        g_hash_table_insert(tensors_of(walk)->tensors, handle,
                            tensor_unseen(walk, (Options){0}, key_of(walk, parameter),
                                          parameter->name, traits_of_handle(handle),
                                          parameter->span));
    }
}

bool torch_leave(Walk *walk) {
    if (!walk->tensors)
        return false;
    shapes_learn(walk);
    storages_settle(walk);
    return walk->tensors->has_learned;
}

static void forget_layout(Walk *walk, Tensor *tensor) {
    *tensor = (Tensor){.shape = shape_of_count(walk, derived_count(walk)),
                       .options = tensor->options,
                       .storage = tensor->storage,
                       .offset = term_variable(walk->terms, TRAITS_DERIVED, 0, INT32_MAX, NULL),
                       .is_defined = tensor->is_defined,
                       .is_contiguous = term_variable(walk->terms, TRAIT_OPAQUE, 0, 1, NULL),
                       .name = tensor->name};
}

// An empty tensor is given to other code to be resized.
static void let_resize(Walk *walk, Tensor *tensor) {
    if (term_is_false(tensor->shape->count))
        forget_layout(walk, tensor);
}

Tensor *tensor_argument(const Call *call, int index) {
    Walk *walk = call->walk;
    Term *handle = handle_at(walk, argument(call, index));
    Tensor *tensor = g_hash_table_lookup(tensors_of(walk)->tensors, handle);
    if (tensor) {
        const Object *held = object_at(walk->analysis, handle);
        if (held && held->origin && contents_of(walk, held) != held->initial)
            let_resize(walk, tensor);
        return tensor;
    }
    // One handle that changes with a loop stands for many tensors.
    bool is_one = !(handle->traits & (TRAITS_VARYING | TRAIT_PLACEHOLDER));
    const IrExpr *source = argument_source(call, index);
    tensor = tensor_unseen(walk, (Options){0}, is_one ? key_of(walk, source) : 0,
                           pointer_name(source), traits_of_handle(handle), call->expr->span);
    if (handle == walk->terms->zero)
        tensor->is_defined = handle;
    else
        g_hash_table_insert(walk->tensors->tensors, handle, tensor);
    // It may be any of those that the handle is chosen from.
    tensors_escape(call, index, true);
    return tensor;
}

// A handle points to the tensor's memory and to the count of its holders, so that both escape with
// it.
static Term *handle_for(Walk *walk, Tensor *tensor) {
    const Storage *storage = tensor->storage;
    Object *handle = object_new(walk->analysis, SPACE_HOST, NULL, NULL, (Span){0});
    const Object *parts[] = {storage->object, storage->holders};
    handle->origin = "a tensor";
    for (int i = 0; i < 2 && parts[i]; i++)
        handle->initial =
            contents_write(walk->analysis->arena, handle->initial,
                           (Cell){i * type_pointer.size, &type_pointer, parts[i]->base});
    g_hash_table_insert(tensors_of(walk)->tensors, handle->base, tensor);
    return handle->base;
}

static void hold(const Call *call, Term *handle, int change) {
    Walk *walk = call->walk;
    g_autoptr(GPtrArray) choices = term_symbols(walk->terms, handle, TRAIT_ADDRESS);
    for (guint i = 0; i < choices->len; i++) {
        const Tensor *tensor = g_hash_table_lookup(tensors_of(walk)->tensors, choices->pdata[i]);
        if (tensor && choices->pdata[i] == handle)
            storage_hold(walk, tensor->storage, change, call->expr->span);
        else if (tensor)
            tensor->storage->holders = NULL;
    }
}

Term *give_tensor(const Call *call, Tensor *tensor) {
    Term *handle = handle_for(call->walk, tensor), *place = result_place(call);
    const char *name = pointer_name(call->expr->destination);
    tensor->name = name ? name : tensor->name;
    hold(call, handle, 1);
    place_store(call->walk, place, &type_pointer, handle, NULL);
    return place;
}

// Other variables that hold the old handle no longer know its shape.
Term *replace_tensor(const Call *call, Tensor *tensor) {
    Tensor *old = tensor_argument(call, 0);
    old->storage->holders = tensor->storage->holders = NULL;
    forget_layout(call->walk, old);
    place_store(call->walk, argument(call, 0), &type_pointer, handle_for(call->walk, tensor), NULL);
    return argument(call, 0);
}

static void escape(const Call *call, Term *handle, bool is_written) {
    Tensor *tensor = g_hash_table_lookup(call->walk->tensors->tensors, handle);
    if (!tensor)
        return;
    tensor->storage->holders = NULL;
    if (is_written) {
        record_written(call->walk, tensor->storage->object, call->expr->span);
        let_resize(call->walk, tensor);
    }
}

void tensors_escape(const Call *call, int index, bool is_written) {
    Walk *walk = call->walk;
    if (!walk->tensors)
        return;
    g_autoptr(GPtrArray) objects = g_ptr_array_new();
    bool is_tensor = class_of(argument_type(call, index)) == TORCH_TENSOR;
    pointer_reachable(
        walk, is_tensor ? handle_at(walk, argument(call, index)) : argument(call, index), objects);
    for (guint i = 0; i < objects->len; i++)
        escape(call, ((const Object *)objects->pdata[i])->base, is_written);
}

// `x[i] = y` copies the elements.
static bool assigns_elements(const Call *call) {
    const IrExpr *target = argument_source(call, 0);
    while (target->kind == EXPR_FIELD && !target->text)
        target = target->operands[0];
    return (target->kind == EXPR_CALL && target->destination) ||
           class_of(argument_type(call, 1)) != TORCH_TENSOR;
}

static void name_after(const Call *call, Term *handle) {
    Tensor *tensor = g_hash_table_lookup(tensors_of(call->walk)->tensors, handle);
    if (tensor && !tensor->storage->object->name)
        tensor->storage->object->name = pointer_name(argument_source(call, 0));
}

// Construction, assignment, destruction and `reset`. A move is taken as a copy.
Term *call_tensor_special(const Call *call) {
    Walk *walk = call->walk;
    Term *self = argument(call, 0), *handle = walk->terms->zero;
    if (call->count > 1 && !call->function->is_constructor && assigns_elements(call))
        return NULL;
    if (call->count > 1)
        handle = class_of(argument_type(call, 1)) == TORCH_TENSOR
                     ? handle_at(walk, argument(call, 1))
                     : unknown_value(walk->analysis, &type_pointer, TRAIT_OPAQUE, NULL, 0);
    hold(call, handle, 1);
    name_after(call, handle);
    if (!call->function->is_constructor)
        hold(call, handle_at(walk, self), -1);
    if (method_name(call)[0] != '~')
        place_store(walk, self, &type_pointer, handle, NULL);
    return self;
}
