// Device intrinsics and CUB's block primitives.
#include "lint/analysis/models/ordering_models.h"

#include "lint/analysis/eval/callables.h"
#include "lint/analysis/eval/unset_values.h"
#include "lint/analysis/memory/warp_lanes.h"
#include "lint/cuda/arch.h"

#include <string.h>

enum { SURFACE_TRAPS = 2 }; // cudaBoundaryModeTrap

const IrExpr *access_through(Walk *walk, const IrExpr *source, const IrType *type, Span span) {
    Arena *arena = walk->run->arena;
    IrExpr at = {.kind = EXPR_CALL,
                 .type = arena_copy(arena, type, sizeof *type),
                 .span = span,
                 .operands = arena_copy(arena, &source, sizeof(IrExpr *)),
                 .operand_count = source != NULL};
    return arena_copy(arena, &at, sizeof at);
}

void write_anywhere_if_lost(Walk *walk, Term *address, Span span) {
    const GPtrArray *converted = walk->run->ordering.converted;
    Targets targets;
    pointer_targets(walk, address, &targets);
    for (guint i = 0; i < converted->len && !targets.count; i++)
        havoc_reachable(walk, converted->pdata[i], false, false, span);
}

Term *convert_address(Walk *walk, Term *address) {
    GPtrArray *converted = walk->run->ordering.converted;
    Targets targets;
    pointer_targets(walk, address, &targets);
    for (int i = 0; i < targets.count; i++)
        if (!g_ptr_array_find(converted, targets.items[i].object->base, NULL))
            g_ptr_array_add(converted, targets.items[i].object->base);
    return address;
}

void record_untyped_access(Walk *walk, AccessKind kind, Term *address, int64_t size, Term *value,
                           const IrExpr *at) {
    guint first = walk->run->accesses->len;
    record_access(walk, kind, address, size, value, at);
    for (guint i = first; i < walk->run->accesses->len; i++) {
        Access *access = walk->run->accesses->pdata[i];
        access->address = NULL;
        access->alignment = size;
    }
}

static Term *call_cached_access(const Call *call) {
    Walk *walk = call->walk;
    const IrType *type = parameter_type(call, 0)->element;
    bool is_load = call->model->effect == CALL_LOAD;
    if (!type)
        return NULL;
    // These two go past the block's cache, as a volatile read does.
    const char *name = call->function->name;
    IrType *fresh = arena_copy(walk->analysis->arena, type, sizeof *type);
    fresh->is_volatile |= g_str_equal(name, "__ldcg") || g_str_equal(name, "__ldcv");
    const IrExpr *at = access_through(walk, argument_source(call, 0), fresh, call->expr->span);
    if (!ir_is_aggregate(type) && is_load)
        return place_load(walk, argument(call, 0), type, at);
    if (!ir_is_aggregate(type))
        place_store(walk, argument(call, 0), type, argument(call, 1), call->expr);
    else if (!is_load || call->destination)
        place_copy(walk, is_load ? call->destination : argument(call, 0), argument(call, !is_load),
                   type, at);
    return walk->terms->zero;
}

// A surface is memory with rows of unknown length, and its x counts bytes. Past its end an access
// traps, unless the call asks for another mode.
static Term *call_surface(const Call *call) {
    static const char memory = 0, lengths[3] = {0};
    Walk *walk = call->walk;
    int rank = call->model->index, first = call->count - 1 - rank;
    bool is_write = g_str_has_suffix(call->function->name, "write");
    if (first != 1 + is_write || argument(call, call->count - 1)->low != SURFACE_TRAPS)
        return first == 1 ? unknown_result(call, TRAIT_DATA) : NULL;
    Term *handle = argument(call, first - 1), *offset = walk->terms->zero;
    for (int axis = rank; axis-- > 0;) {
        Term *length =
            unknown_function(walk->analysis, &lengths[axis], &type_int, TRAIT_OPAQUE, &handle, 1);
        offset = term_add(walk->terms, term_mul(walk->terms, offset, length),
                          argument(call, first + axis));
    }
    Term *start =
        unknown_function(walk->analysis, &memory, &type_pointer, TRAIT_OPAQUE, &handle, 1);
    const IrType *type = is_write            ? parameter_type(call, 0)
                         : call->destination ? call->expr->type->element
                                             : call->expr->type;
    record_access(
        walk, is_write ? ACCESS_WRITE : ACCESS_READ, term_add(walk->terms, start, offset),
        type->size, is_write ? argument_value(call, 0) : NULL,
        access_through(walk, argument_source(call, first - 1), &type_int, call->expr->span));
    return is_write ? walk->terms->zero : unknown_result(call, TRAIT_DATA);
}

// A generator's state is one thread's own. That of MTGP32 serves up to 256 threads of one block.
static Term *call_random(const Call *call) {
    enum { MTGP_THREADS = 256 };
    Walk *walk = call->walk;
    int index = call->model->index ? call->count - 1 : 0;
    const IrType *state = index >= 0 ? parameter_type(call, index)->element : NULL;
    if (!state)
        return NULL;
    IrExpr at = *call->expr;
    at.operands += index;
    Term *value = unknown_result(call, TRAIT_REAL), *path = walk->state.path;
    if (strstr(state->spelling, "Mtgp32"))
        state_assume(walk, term_eq(walk->terms,
                                   term_mod(walk->terms, walk->run->thread_rank,
                                            term_constant(walk->terms, MTGP_THREADS)),
                                   walk->terms->zero));
    if (!call->model->index)
        record_access(walk, ACCESS_READ, argument(call, index), state->size, NULL, &at);
    // A state is stepped in place, so even threads with equal seeds spoil each other's work.
    record_access(walk, ACCESS_WRITE, argument(call, index), state->size,
                  value_of_thread(walk, TRAIT_DATA), &at);
    walk->state.path = path;
    Term *before =
        call->model->index ? value : place_load(walk, argument(call, index), &type_int, NULL);
    place_forget(walk, argument(call, index), term_constant(walk->terms, state->size), before);
    return call->destination
               ? value
               : unknown_value(walk->analysis, call->expr->type, TRAIT_DATA, &before, 1);
}

void meet_in_block(Walk *walk, const char *name, Span span) {
    record_barrier(walk, (Barrier){.name = name, .scope = SCOPE_BLOCK, .span = span});
}

Step *meet_at_barrier(Walk *walk, Step step) {
    if (walk->trace)
        return trace_step(walk, step);
    walk->run->ordering.needs_schedule |= step.count != NULL;
    if (step.count)
        record_possible_sync(walk, SCOPE_BLOCK);
    else
        meet_in_block(walk, step.name, step.span);
    return NULL;
}

void order_by_schedule(Walk *walk, Scope scope) {
    if (walk->trace)
        return;
    walk->run->ordering.needs_schedule = true;
    meet_in_halves(walk, scope);
    record_unseen_sync(walk, scope);
}

void leave_to_schedule(Walk *walk, Term *address, Span span) {
    const GPtrArray *accesses = walk->run->accesses;
    guint first = accesses->len;
    if (walk->trace)
        return;
    havoc_reachable(walk, address, false, false, span);
    write_anywhere_if_lost(walk, address, span);
    for (guint i = first; i < accesses->len; i++)
        ((Access *)accesses->pdata[i])->ordering.is_scheduled = true;
}

void meet_in_halves(Walk *walk, Scope scope) {
    RunOrdering *ordering = &walk->run->ordering;
    ordering->has_split_barrier = true;
    ordering->split_scope = MAX(ordering->split_scope, scope);
    record_possible_sync(walk, scope);
}

// A vote over the block gives every thread the same answer.
static Term *call_barrier(const Call *call) {
    Walk *walk = call->walk;
    const char *name = call->function->name;
    bool votes = call->expr->type->kind != TYPE_VOID;
    Step *step =
        meet_at_barrier(walk, (Step){.kind = STEP_BARRIER,
                                     .index = votes ? walk->terms->zero : argument(call, 0),
                                     .count = call->count > 1 ? argument(call, 1) : NULL,
                                     .combination = !votes                 ? COMBINE_NOTHING
                                                    : strstr(name, "_and") ? COMBINE_ALL
                                                    : strstr(name, "_or")  ? COMBINE_ANY
                                                                           : COMBINE_COUNT,
                                     .value = votes ? argument(call, 0) : NULL,
                                     .name = name,
                                     .span = call->expr->span});
    if (!votes)
        return walk->terms->zero;
    if (walk->trace)
        return trace_result(walk, step, call->expr->type);
    Term *vote =
        unknown_value(walk->analysis, call->expr->type, TRAIT_DATA, walk->run->block_index, 3);
    if (argument(call, 0)->traits & TRAIT_TICKET)
        g_hash_table_insert(walk->run->ordering.votes, (void *)vote->symbol, argument(call, 0));
    return vote;
}

static Term *call_unmatched_barrier(const Call *call, const SyncModel *model) {
    Scope scope = MAX(scope_of_argument(call, 0, model->scope), MIN(model->scope, SCOPE_BLOCK));
    if (scope == SCOPE_WARP) {
        Term *shuffled =
            g_str_has_prefix(call->function->name, "__shfl") ? call_maskless_shuffle(call) : NULL;
        record_possible_sync(call->walk, scope);
        return shuffled ? shuffled : unknown_result(call, TRAIT_COLLECTIVE);
    }
    if (model->effect == SYNC_SPLIT_BARRIER)
        meet_in_halves(call->walk, scope);
    record_unseen_sync(call->walk, scope);
    return NULL;
}

Term *call_ordering(const Call *call) {
    const SyncModel *model = sync_of_call(call->function->name);
    if (!model || (call->function->is_constructor && model->effect != SYNC_ATOMIC_BIND &&
                   model->effect != SYNC_COPY_SIZE))
        return NULL;
    if (sync_is_pipeline_or_ptx(model->effect))
        return call_pipeline(call, model);
    if (sync_is_atomic(model->effect))
        return call_atomic(call, model);
    if (sync_is_collective(model->effect))
        return call_warp(call, model);
    switch (model->effect) {
    case SYNC_BARRIER:
        return call_barrier(call);
    case SYNC_FENCE:
        return call_fence(call, model);
    case SYNC_CLOCK:
        // No time passes in a schedule, so no wait runs into its deadline.
        return call->walk->trace ? call->walk->terms->zero : NULL;
    case SYNC_NOTHING:
        return call->walk->terms->zero;
    default:
        return call_unmatched_barrier(call, model);
    }
}

// CUB defines a reduction's result in the first thread of the block, or of the logical warp, alone.
static Term *in_first_thread(const Call *call, const IrType *type, Term *value, Term *is_first) {
    Walk *walk = call->walk;
    Term *garbage = unknown_value(walk->analysis, type, TRAIT_DATA, &walk->run->thread_rank, 1);
    is_first = state_decide(walk, is_first);
    Term *result = term_choice(walk->terms, is_first, value, garbage);
    mark_unset(walk, result,
               (Unset){UNSET_FOLLOWER, call->function->name, call->expr->span, NULL,
                       .when = term_not(walk->terms, is_first)});
    return result;
}

static Term *call_warp_primitive(const Call *call) {
    Walk *walk = call->walk;
    Terms *terms = walk->terms;
    const char *name = call->function->name;
    int64_t lanes = call->function->is_method ? argument_type(call, 0)->count : 0;
    record_possible_sync(walk, SCOPE_WARP);
    if (!g_str_has_prefix(name, "cub::WarpReduce::") || strstr(name, "Segmented") || lanes < 1 ||
        call->function->is_constructor || call->destination || call->expr->type->kind == TYPE_VOID)
        return NULL;
    Term *lane = term_mod(terms, run_lane(terms, walk->run), term_constant(terms, lanes));
    run_callable_arguments(call);
    return in_first_thread(call, call->expr->type, unknown_result(call, TRAIT_COLLECTIVE),
                           term_eq(terms, lane, terms->zero));
}

// A reduction or a scan has each warp write its storage, meets, and then reads it. One writer and
// one reader are enough to show a reuse with no barrier between.
static Term *call_block_primitive(const Call *call) {
    Walk *walk = call->walk;
    Terms *terms = walk->terms;
    const char *name = call->function->name;
    if (call->function->is_constructor) {
        record_escape(walk, argument(call, 1), false, false, call->expr->span);
        place_store(walk, argument(call, 0), &type_pointer, argument(call, 1), NULL);
        return argument(call, 0);
    }
    bool exchanges = call->function->is_method &&
                     (strstr(name, "BlockReduce::") || strstr(name, "BlockScan::")) &&
                     method_name(call)[0] != '~';
    Term *storage =
        exchanges ? place_load(walk, argument(call, 0), &type_pointer, NULL) : terms->zero;
    Term *path = walk->state.path, *rank = walk->run->thread_rank;
    IrExpr at = {.kind = EXPR_CALL, .type = &type_int, .span = call->expr->span};
    state_assume(walk, term_eq(terms, rank, term_constant(terms, WARP_SIZE)));
    record_access(walk, ACCESS_WRITE, storage, 1, rank, &at);
    walk->state.path = path;
    if (exchanges)
        meet_in_block(walk, name, call->expr->span);
    else
        record_possible_sync(walk, SCOPE_BLOCK);
    state_assume(walk, term_eq(terms, rank, terms->zero));
    record_access(walk, ACCESS_READ, storage, 1, NULL, &at);
    walk->state.path = path;

    run_callable_arguments(call);
    Term *value = unknown_result(call, TRAIT_COLLECTIVE);
    bool reduces = exchanges && strstr(name, "BlockReduce::");
    if (reduces && !call->destination)
        value = in_first_thread(call, call->expr->type, value, term_eq(terms, rank, terms->zero));
    const IrType *result = call->function->result_type;
    for (int i = 0; reduces && call->destination && i < result->field_count; i++) {
        const IrType *type = result->fields[i].type;
        Term *member = term_plus(terms, call->destination, result->fields[i].offset);
        if (type->kind == TYPE_INT || type->kind == TYPE_FLOAT)
            place_store(walk, member, type,
                        in_first_thread(call, type, place_load(walk, member, type, NULL),
                                        term_eq(terms, rank, terms->zero)),
                        NULL);
    }
    for (int i = call->function->is_method; i < call->count; i++) {
        const IrType *type = parameter_type(call, i);
        if (type->kind == TYPE_POINTER && !type->element->is_const)
            havoc_reachable(walk, argument(call, i), false, false, call->expr->span);
    }
    return value;
}

Term *call_device(const Call *call) {
    Walk *walk = call->walk;
    const char *name = call->function->name;
    switch (call->model ? call->model->effect : CALL_HARMLESS) {
    case CALL_RANDOM:
        return call_random(call);
    case CALL_LOAD:
    case CALL_STORE:
        return call_cached_access(call);
    case CALL_TEXEL:
        return call->expr->type->kind == TYPE_VOID ? NULL : unknown_result(call, TRAIT_DATA);
    case CALL_SURFACE:
        return call_surface(call);
    case CALL_MALLOC:
        return allocate(walk, SPACE_THREAD, NULL, name, call->expr->span)->base;
    default:
        break;
    }
    if (g_str_has_prefix(name, "cub::Block"))
        return call_block_primitive(call);
    if (g_str_has_prefix(name, "nvcuda::wmma::"))
        return call_matrix(call);
    if (g_str_has_prefix(name, "cub::Warp"))
        return call_warp_primitive(call);
    return g_str_has_prefix(name, "__cvta_") ? convert_address(walk, argument(call, 0)) : NULL;
}
