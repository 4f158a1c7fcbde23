// The memory behind tensors: its size, its space and its lifetime.
#include "lint/analysis/eval/runtime_state.h"
#include "lint/analysis/models/torch.h"

// Bytes in an element, while the types of the walk's tensors are as `when` says.
typedef struct {
    Term *when;
    int64_t bytes;
} Width;

static Storage *storage_of(Walk *walk, Object *object, const Shape *shape, Options options) {
    Storage *storage = ARENA_NEW(walk->store.arena, Storage);
    TensorMemory *memory = ARENA_NEW(walk->analysis->arena, TensorMemory);
    *memory = (TensorMemory){.shape = shape->text,
                             .count = shape->is_whole ? shape->count : NULL,
                             .least_count = shape->count};
    *storage =
        (Storage){.object = object,
                  .memory = memory,
                  .device_type = options.device_type,
                  .widths = arena_adopt(walk->store.arena, g_array_new(FALSE, FALSE, sizeof(Width)),
                                        (GDestroyNotify)g_array_unref)};
    object->tensor = memory;
    object->is_frameworks = object->is_size_scaled = true;
    object->device = options.device;
    g_ptr_array_add(tensors_of(walk)->storages, storage);
    return storage;
}

// The memory of a tensor that may be empty may be null.
static Object *object_or_null(Walk *walk) {
    return object_at(walk->analysis,
                     unknown_value(walk->analysis, &type_pointer, TRAIT_PARAMETER, NULL, 0));
}

// Any tensor that may be on a GPU is taken to be there, until storages_settle knows better.
static Space space_for(Walk *walk, Options options) {
    if (options.device_type != term_constant(walk->terms, TORCH_CPU))
        return SPACE_DEVICE;
    return !options.is_pinned || term_is_false(options.is_pinned) ? SPACE_HOST
           : term_is_true(options.is_pinned)                      ? SPACE_PINNED
                                                                  : SPACE_UNKNOWN;
}

Storage *storage_given(Walk *walk, const Shape *shape, Options options, const char *name,
                       Span span) {
    Object *object = object_or_null(walk);
    object->space = space_for(walk, options);
    object->name = name;
    object->span = span;
    Storage *storage = storage_of(walk, object, shape, options);
    storage->memory->shape = NULL;
    storage->is_given = true;
    return storage;
}

static void record_release(Walk *walk, Storage *storage) {
    Term *path = term_and(walk->terms, storage->released, walk->state.path);
    if (term_is_false(path))
        return;
    Event *event = record_event(walk, EVENT_RELEASE, storage->release_span);
    event->pointer = (Pointer){storage->object, walk->terms->zero, NULL};
    event->path = path;
    event->family = storage->object->space;
    event->calls = storage->release_calls;
    storage->released = NULL;
    watch(walk, storage->object);
}

// The allocator is ordered by stream, so a block is as good as alive until another is asked for.
static void reuse_released(Walk *walk) {
    const GPtrArray *storages = tensors_of(walk)->storages;
    for (guint i = 0; i < storages->len && walk_is_recording(walk); i++) {
        Storage *storage = storages->pdata[i];
        if (storage->released && storage->holders && storage->object->space == SPACE_DEVICE)
            record_release(walk, storage);
    }
}

Storage *storage_new(const Call *call, const Shape *shape, Options options, bool starts_unset) {
    Walk *walk = call->walk;
    Space space = space_for(walk, options);
    bool is_empty = term_is_false(shape->count);
    if (space == SPACE_DEVICE)
        reuse_released(walk);
    Object *object = is_empty ? object_or_null(walk)
                              : allocate(walk, space, NULL, method_name(call), call->expr->span);
    object->name = pointer_name(call->expr->destination);
    object->name_depth = walk->depth;
    object->starts_unset &= starts_unset;
    Storage *storage = storage_of(walk, object, shape, options);
    if ((space == SPACE_DEVICE || space == SPACE_HOST) && !is_empty) {
        storage->holders = object_new(walk->analysis, SPACE_HOST, NULL, NULL, (Span){0});
        storage->holders->origin = "a tensor";
        place_store(walk, storage->holders->base, &type_int, walk->terms->zero, NULL);
    }
    return storage;
}

void storage_hold(Walk *walk, Storage *storage, int change, Span span) {
    if (!storage->holders)
        return;
    Term *place = storage->holders->base;
    Term *count = term_plus(walk->terms, place_load(walk, place, &type_int, NULL), change);
    place_store(walk, place, &type_int, count, NULL);
    if (count == walk->terms->zero && walk_is_recording(walk) && storage->widths->len) {
        storage->released = walk->state.path;
        storage->release_span = span;
        storage->release_calls = walk->frame->calls;
        if (storage->object->space == SPACE_HOST)
            record_release(walk, storage);
    }
}

// What the path says of the types of tensors, as in a case of AT_DISPATCH.
static Term *tests_of_types(Walk *walk) {
    Term *path = walk->state.path, *tests = walk->terms->one;
    for (int i = 0; i < term_conjunct_count(path); i++) {
        g_autoptr(GPtrArray) symbols =
            term_symbols(walk->terms, term_conjunct(path, i), TRAITS_ANY);
        if (term_conjunct(path, i)->kind == TERM_ZERO && symbols->len == 1 &&
            g_hash_table_contains(walk->tensors->types, symbols->pdata[0]))
            tests = term_and(walk->terms, tests, term_conjunct(path, i));
    }
    return tests;
}

static Term *is_on_gpu(Walk *walk, const Storage *storage) {
    return term_eq(walk->terms, storage->device_type, term_constant(walk->terms, TORCH_CUDA));
}

int64_t storage_note_width(Walk *walk, const Tensor *tensor, int64_t width) {
    const Term *known = width ? NULL : element_size_of(walk, tensor->options.type);
    width = known ? known->value : width;
    g_array_append_val(tensor->storage->widths, ((Width){tests_of_types(walk), width}));
    return width;
}

// `width` is that of the type that PyTorch checks the tensor for, or 0 for an untyped pointer.
Term *storage_pointer(const Call *call, const Tensor *tensor, int64_t width) {
    Walk *walk = call->walk;
    Storage *storage = tensor->storage;
    Object *object = storage->object;
    width = storage_note_width(walk, tensor, width);
    storage->may_be_host |= !term_is_true(state_decide(walk, is_on_gpu(walk, storage)));
    name_allocation(walk, object->base, argument_source(call, 0), NULL);
    Term *bytes = width ? term_constant(walk->terms, width)
                        : term_variable(walk->terms, TRAIT_OPAQUE, 1, INT8_MAX, NULL);
    return term_add(walk->terms, object->base, term_mul(walk->terms, tensor->offset, bytes));
}

// The widest that any use allows, so that a doubt makes the memory larger. NULL if one is unknown.
static Term *element_width(Terms *terms, const GArray *widths) {
    int64_t least = INT64_MAX;
    for (guint i = 0; i < widths->len; i++)
        least = MIN(least, g_array_index(widths, Width, i).bytes);
    if (!widths->len || !least)
        return NULL;
    Term *narrowest = term_constant(terms, least), *width = narrowest;
    for (guint i = 0; i < widths->len; i++) {
        Width use = g_array_index(widths, Width, i);
        width = term_max(terms, width,
                         term_choice(terms, use.when, term_constant(terms, use.bytes), narrowest));
    }
    return width;
}

static bool is_touched_by_host(const Event *event, const Object *object) {
    if (event->transfer)
        return event->transfer->to.object == object || event->transfer->from.object == object;
    return event_kind_is_access(event->kind) && event->pointer.object == object;
}

// What reaches a kernel is on a GPU, unless the host too uses it where it may not be.
static bool is_surely_on_gpu(Walk *walk, const Storage *storage, GHashTable *launched) {
    for (guint i = 0; storage->may_be_host && i < walk->host->events->len; i++) {
        const Event *event = walk->host->events->pdata[i];
        if (is_touched_by_host(event, storage->object) &&
            !term_has_conjunct(event->path, is_on_gpu(walk, storage)))
            return false;
    }
    return !storage->may_be_host || g_hash_table_contains(launched, storage->object);
}

static GHashTable *launched_objects(Walk *walk) {
    GHashTable *launched = g_hash_table_new(NULL, NULL);
    State end = walk->state;
    for (guint i = 0; i < walk->host->events->len; i++) {
        const Launch *launch = ((const Event *)walk->host->events->pdata[i])->launch;
        g_autoptr(GPtrArray) objects = g_ptr_array_new();
        for (int j = 0; launch && j < launch->kernel->parameter_count; j++) {
            walk->state.memory = launch->memory;
            pointer_reachable(walk, launch->arguments[j], objects);
        }
        for (guint j = 0; j < objects->len; j++)
            g_hash_table_add(launched, objects->pdata[j]);
    }
    walk->state = end;
    return launched;
}

void storages_settle(Walk *walk) {
    const Tensors *tensors = walk->tensors;
    g_autoptr(GHashTable) launched = launched_objects(walk);
    for (guint i = 0; i < tensors->storages->len; i++) {
        const Storage *storage = tensors->storages->pdata[i];
        Object *object = storage->object;
        TensorMemory *memory = storage->memory;
        if (object->space == SPACE_DEVICE && !is_surely_on_gpu(walk, storage, launched)) {
            object->space = SPACE_UNKNOWN;
            object->starts_unset = false;
        }
        if (g_hash_table_contains(tensors->strides_read, memory->is_contiguous)) {
            memory->is_contiguous = NULL;
            // Strides may lead far beyond as many elements as the tensor has.
            memory->count = storage->is_given ? NULL : memory->count;
        }
        Term *width = element_width(walk->terms, storage->widths);
        if (width && memory->count && !term_is_false(memory->count))
            object->size = term_mul(walk->terms, memory->count, width);
        object->element_size = width && term_is_constant(width) ? width->value : 0;
    }
}
