// PyTorch's streams, events and guards. A stream or an event holds the runtime's handle. A guard
// holds the device and the stream to go back to.
#include "lint/analysis/eval/runtime_state.h"
#include "lint/analysis/models/torch.h"

#include <string.h>

enum { SECOND_WORD = 8 };

static Term *word_at(Walk *walk, Term *place, int64_t offset) {
    return place_load(walk, term_plus(walk->terms, place, offset), &type_size, NULL);
}

static Term *store_words(Walk *walk, Term *place, Term *first, Term *second) {
    place_store(walk, place, &type_size, first, NULL);
    place_store(walk, term_plus(walk->terms, place, SECOND_WORD), &type_size, second, NULL);
    return place;
}

static Term *current_stream(const Call *call) {
    return framework_stream(call->walk, current_device(call->walk), call->expr->span);
}

void wait_for_current_stream(const Call *call) {
    record_event(call->walk, EVENT_SYNC, call->expr->span)->stream = current_stream(call);
}

void queue_in_current_stream(const Call *call) {
    record_event(call->walk, EVENT_WAIT, call->expr->span)->stream = current_stream(call);
}

void queue_copy(const Call *call, const Tensor *to, const Tensor *from) {
    Walk *walk = call->walk;
    Object *target = to->storage->object;
    // A copy from the device into pageable memory has ended when the call returns.
    if (target->space != SPACE_PINNED || from->storage->object->space != SPACE_DEVICE) {
        (target->space == SPACE_DEVICE ? queue_in_current_stream : wait_for_current_stream)(call);
        return;
    }
    Region written = {.pointer = {target, walk->terms->zero, target->name}, .writes = true};
    Event *event = record_event(walk, EVENT_WORK, call->expr->span);
    event->call = method_name(call);
    event->stream = current_stream(call);
    event->is_async = true;
    event->regions = arena_copy(walk->store.arena, &written, sizeof written);
    event->region_count = 1;
}

static void record_order(const Call *call, EventKind kind, Term *stream, Term *marker) {
    Event *event = record_event(call->walk, kind, call->expr->span);
    event->stream = stream;
    event->marker = marker;
    call->walk->cuda_calls++;
}

// A device, a stream or an index. None, and the index -1, mean the current device.
static Term *device_argument(const Call *call, int index) {
    Walk *walk = call->walk;
    const IrType *type = argument_type(call, index);
    const IrType *held = is_optional_type(type) ? type->element : type;
    Options options = {0};
    if (index >= call->count ||
        (held != type && term_is_false(optional_has_value(walk, argument(call, index), type))))
        return current_device(walk);
    if (class_of(held) == TORCH_STREAM)
        options.device = word_at(walk, argument(call, index), SECOND_WORD);
    else if (!read_options(call, index, &options) && held->kind == TYPE_INT)
        options.device = held == type ? argument_value(call, index)
                                      : place_load(walk, argument(call, index), held, NULL);
    return options.device && options.device->high >= 0 ? options.device : current_device(walk);
}

static Term *give_stream(const Call *call, Term *stream, Term *device) {
    return call->destination ? store_words(call->walk, call->destination, stream, device) : stream;
}

static Term *call_stream(const Call *call) {
    Walk *walk = call->walk;
    const char *method = method_name(call);
    Term *source = argument(call, call->function->is_constructor);
    Term *stream = word_at(walk, source, 0), *device = word_at(walk, source, SECOND_WORD);
    if (call->function->is_constructor)
        return store_words(walk, argument(call, 0), stream, device);
    if (g_str_equal(method, "synchronize") || g_str_equal(method, "query"))
        record_order(call, EVENT_SYNC, stream, NULL);
    if (g_str_equal(method, "device_index"))
        return device;
    bool gives_stream = call->destination ? class_of(call->function->result_type) == TORCH_STREAM
                                          : call->expr->type->kind == TYPE_POINTER;
    return gives_stream ? give_stream(call, stream, device) : unknown_result(call, TRAIT_OPAQUE);
}

static Term *call_event(const Call *call) {
    Walk *walk = call->walk;
    const char *method = method_name(call);
    Term *self = argument(call, 0);
    // PyTorch makes the event when it is first recorded, on the device of that stream.
    Handle handle = {.is_event = true,
                     .device = unknown_value(walk->analysis, &type_int, TRAIT_OPAQUE, NULL, 0),
                     .span = call->expr->span};
    if (call->function->is_constructor)
        return store_words(walk, self, handle_new(walk, handle, pointer_name(call->sources[0])),
                           walk->terms->zero);
    Term *marker = word_at(walk, self, 0);
    Term *stream = call->count > 1 ? word_at(walk, argument(call, 1), 0) : current_stream(call);
    if (g_str_has_prefix(method, "record"))
        record_order(call, EVENT_RECORD, stream, marker);
    else if (g_str_equal(method, "block"))
        record_order(call, EVENT_WAIT, stream, marker);
    else if (g_str_equal(method, "synchronize") || g_str_equal(method, "query"))
        record_order(call, EVENT_SYNC, NULL, marker);
    return call->expr->type->kind == TYPE_POINTER ? marker : unknown_result(call, TRAIT_OPAQUE);
}

static Term *call_device_guard(const Call *call) {
    Walk *walk = call->walk;
    const char *method = method_name(call);
    Term *self = argument(call, 0);
    Span span = call->expr->span;
    bool is_of_stream = strstr(argument_type(call, 0)->library_name, "Stream");
    if (method[0] == '~' || g_str_equal(method, "reset")) {
        select_device(walk, word_at(walk, self, 0), span);
        if (is_of_stream)
            select_framework_stream(walk, word_at(walk, self, SECOND_WORD));
        return self;
    }
    if (!call->function->is_constructor && !strstr(method, "set_"))
        return unknown_result(call, TRAIT_OPAQUE);
    Term *device = current_device(walk), *former = walk->terms->zero;
    if (is_of_stream)
        former = select_framework_stream(walk, call->count > 1 ? word_at(walk, argument(call, 1), 0)
                                                               : current_stream(call));
    select_device(walk, device_argument(call, 1), span);
    return call->function->is_constructor ? store_words(walk, self, device, former) : self;
}

Term *call_stream_class(const Call *call, TorchClass kind) {
    return (kind == TORCH_STREAM  ? call_stream
            : kind == TORCH_EVENT ? call_event
                                  : call_device_guard)(call);
}

static Term *stream_for(const Call *call, TorchEffect effect) {
    Walk *walk = call->walk;
    Span span = call->expr->span;
    Term *device = device_argument(call, effect == TORCH_RAW_CURRENT_STREAM ? 0 : call->count - 1);
    // Whoever asks for the default stream by name means it.
    Term *stream =
        effect == TORCH_DEFAULT_STREAM    ? term_constant(walk->terms, LEGACY_STREAM)
        : effect == TORCH_EXTERNAL_STREAM ? argument(call, 0)
        : effect == TORCH_POOL_STREAM
            ? handle_new(walk, (Handle){.is_nonblocking = true, .device = device, .span = span},
                         pointer_name(call->expr->destination))
            : framework_stream(walk, device, span);
    enter_framework(walk, "PyTorch");
    if (effect != TORCH_RAW_CURRENT_STREAM)
        return give_stream(call, stream, device);
    place_store(walk, argument(call, 1), &type_pointer, stream, NULL);
    return walk->terms->zero;
}

Term *call_stream_function(const Call *call, const TorchModel *model) {
    Walk *walk = call->walk;
    Term *former = current_device(walk);
    switch (model->effect) {
    case TORCH_SET_STREAM:
        select_framework_stream(walk, word_at(walk, argument(call, 0), 0));
        return walk->terms->zero;
    case TORCH_CURRENT_DEVICE:
        return former;
    case TORCH_SET_DEVICE:
        select_device(walk, device_argument(call, 0), call->expr->span);
        return strstr(method_name(call), "Exchange") ? former : walk->terms->zero;
    case TORCH_SYNCHRONIZE:
        record_order(call, EVENT_SYNC,
                     parameter_type(call, 0)->kind == TYPE_POINTER ? argument(call, 0) : NULL,
                     NULL);
        return walk->terms->zero;
    default:
        return call->count ? stream_for(call, model->effect) : NULL;
    }
}
