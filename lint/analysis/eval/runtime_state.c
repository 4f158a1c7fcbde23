#include "lint/analysis/eval/runtime_state.h"

#include <string.h>

// The state is kept in memory, so that it merges at branches and steps in loops as variables do.
enum { DEVICE_CELL = 0, STREAM_CELL = 8, MOST_DEVICES = 64 };

static Object *runtime_object(Walk *walk) {
    if (!walk->runtime) {
        Arena *arena = walk->analysis->arena;
        // A program starts on device 0, and any other entry point on whichever its caller chose.
        Term *device = walk->starts_at_main
                           ? walk->terms->zero
                           : term_variable(walk->terms, TRAIT_PARAMETER, 0, MOST_DEVICES - 1, NULL);
        walk->runtime = object_new(walk->analysis, SPACE_HOST, NULL, NULL, (Span){0});
        walk->runtime->initial = contents_write(arena, contents_new(arena, walk->terms->zero),
                                                (Cell){DEVICE_CELL, &type_int, device});
    }
    return walk->runtime;
}

static Term *cell_address(Walk *walk, int64_t cell) {
    return term_plus(walk->terms, runtime_object(walk)->base, cell);
}

Term *current_device(Walk *walk) {
    return place_load(walk, cell_address(walk, DEVICE_CELL), &type_int, NULL);
}

void select_device(Walk *walk, Term *device, Span span) {
    record_event(walk, EVENT_SET_DEVICE, span)->chosen_device = device;
    place_store(walk, cell_address(walk, DEVICE_CELL), &type_int, device, NULL);
}

void forget_device(Walk *walk) {
    place_store(walk, cell_address(walk, DEVICE_CELL), &type_int,
                term_variable(walk->terms, TRAIT_OPAQUE, 0, MOST_DEVICES - 1, NULL), NULL);
}

Term *handle_new(Walk *walk, Handle handle, const char *name) {
    Symbol *symbol = symbol_new(walk->terms, TRAIT_OPAQUE, PER_THREAD_STREAM + 1, INT32_MAX, name);
    if (!handle.device)
        handle.device = current_device(walk);
    symbol->owner = arena_copy(walk->analysis->arena, &handle, sizeof handle);
    return term_apply(walk->terms, symbol, NULL, 0);
}

void enter_framework(Walk *walk, const char *name) {
    if (walk->host && !walk->host->framework)
        walk->host->framework = name;
}

Term *framework_stream(Walk *walk, Term *device, Span span) {
    if (!walk->framework_streams)
        walk->framework_streams = arena_table(walk->store.arena);
    Term *own = g_hash_table_lookup(walk->framework_streams, device);
    if (!own) {
        // A program that has set no stream of its own is on the default one.
        own = handle_new(walk,
                         (Handle){.is_nonblocking = !walk->starts_at_main,
                                  .is_frameworks = true,
                                  .device = device,
                                  .span = span},
                         NULL);
        g_hash_table_insert(walk->framework_streams, device, own);
    }
    // The cell holds one more than the stream, so that zero can mean none.
    Term *chosen = place_load(walk, cell_address(walk, STREAM_CELL), &type_size, NULL);
    return chosen == walk->terms->zero ? own : term_plus(walk->terms, chosen, -1);
}

Term *select_framework_stream(Walk *walk, Term *stream) {
    Term *cell = cell_address(walk, STREAM_CELL);
    Term *former = place_load(walk, cell, &type_size, NULL);
    place_store(walk, cell, &type_size, term_plus(walk->terms, stream, 1), NULL);
    return term_plus(walk->terms, former, -1);
}

bool is_stream_type(const IrType *type) {
    return type->kind == TYPE_POINTER && !type->is_reference && type->element &&
           type->element->kind != TYPE_POINTER &&
           g_str_has_suffix(type->element->spelling, "CUstream_st");
}

static Term *stream_parameter(Walk *walk, const Frame *frame) {
    for (int i = 0; i < frame->function->parameter_count; i++) {
        const IrVariable *parameter = frame->function->parameters[i];
        if (is_stream_type(parameter->type) && frame->places[parameter->slot])
            return place_load(walk, frame->places[parameter->slot], parameter->type, NULL);
    }
    return NULL;
}

// A struct with several streams leaves open which one is meant.
static Term *stream_member(Walk *walk, const Frame *frame) {
    for (int i = 0; i < frame->function->parameter_count; i++) {
        const IrVariable *parameter = frame->function->parameters[i];
        const IrType *type = parameter->type;
        const IrType *holder = type->kind == TYPE_POINTER ? type->element : type;
        const IrField *member = NULL;
        int count = 0;
        for (int j = 0; holder->kind == TYPE_STRUCT && j < holder->field_count; j++) {
            if (is_stream_type(holder->fields[j].type)) {
                member = &holder->fields[j];
                count++;
            }
        }
        Term *address = frame->places[parameter->slot];
        if (count != 1 || !address)
            continue;
        address = holder == type ? address : place_load(walk, address, type, NULL);
        return place_load(walk, term_plus(walk->terms, address, member->offset), member->type,
                          NULL);
    }
    return NULL;
}

void note_offered_stream(Walk *walk, Event *work) {
    for (const Frame *frame = walk->frame; frame && frame->function; frame = frame->outer) {
        // void clear(float *a, cudaStream_t stream = 0); // its caller may have had one to pass
        Term *given = stream_parameter(walk, frame);
        if (given && !term_is_false(given)) {
            work->offered_stream = given;
            return;
        }
        // A lambda is part of the function that calls it.
        if (!strstr(frame->function->name, "operator()"))
            work->offer = OFFER_CALLERS;
    }
    work->offer = walk->host->framework ? OFFER_OWN : OFFER_MEMBER;
    if (walk->host->framework)
        work->offered_stream = framework_stream(walk, current_device(walk), work->span);
    for (const Frame *frame = walk->frame; frame && frame->function && !work->offered_stream;
         frame = frame->outer)
        work->offered_stream = stream_member(walk, frame);
}

void watch(Walk *walk, const Object *object) {
    if (!walk->host || !object)
        return;
    if (!walk->host->watched)
        walk->host->watched = arena_table(walk->store.arena);
    g_hash_table_add(walk->host->watched, (void *)object);
}
