// Device intrinsics, CUB's block primitives and inline PTX.
#include "lint/analysis/models/models.h"

#include "lint/cuda/arch.h"

#include <string.h>

static Term *lane_of(const Walk *walk) {
    return term_mod(walk->terms, walk->run->thread_rank, term_constant(walk->terms, WARP_SIZE));
}

// Whose turn an atomic's result stands for. A thread that adds nothing takes none, and gets the
// same count as the thread that comes next, which may be any.
static Term *turn_of(const Call *call) {
    Terms *terms = call->walk->terms;
    Term *rank = call->walk->run->thread_rank, *step = argument(call, 1);
    if (!strstr(call->function->name, "atomicAdd") || (step->traits & TRAITS_UNCERTAIN))
        return rank;
    return term_choice(terms, term_eq(terms, step, terms->zero), term_constant(terms, rank->high),
                       rank);
}

static Term *call_atomic(const Call *call) {
    Walk *walk = call->walk;
    const IrType *type = argument_pointee(call, 0), *declared = parameter_type(call, 0)->element;
    guint first = walk->run->accesses->len;
    record_access(walk, ACCESS_ATOMIC, argument(call, 0),
                  declared ? declared->size
                  : type   ? type->size
                           : 1,
                  NULL, call->expr);
    for (guint i = first; i < walk->run->accesses->len; i++)
        ((Access *)walk->run->accesses->pdata[i])->ignores_old_value = call->model->index;
    place_forget(walk, argument(call, 0), NULL, NULL);
    walk->has_ticket |= !call->is_discarded;
    const Object *object = pointer_resolve(walk, argument(call, 0), NULL).object;
    if (!call->is_discarded && (call->model->index || strstr(call->function->name, "CAS")))
        walk->lock = object;
    else if (call->model->index && object && object == walk->lock)
        walk->has_waited = false;
    Term *const *block = walk->run->block_index;
    return unknown_value(walk->analysis, call->destination ? &type_size : call->expr->type,
                         TRAIT_TICKET | TRAIT_DATA,
                         (Term *[]){turn_of(call), argument(call, 0), block[0], block[1], block[2]},
                         5);
}

static Term *call_cached_access(const Call *call) {
    Walk *walk = call->walk;
    const IrType *type = parameter_type(call, 0)->element;
    bool is_load = call->model->effect == CALL_LOAD;
    if (!type)
        return NULL;
    if (!ir_is_aggregate(type) && is_load)
        return place_load(walk, argument(call, 0), type, call->expr);
    if (!ir_is_aggregate(type))
        place_store(walk, argument(call, 0), type, argument(call, 1), call->expr);
    else if (!is_load || call->destination)
        place_copy(walk, is_load ? call->destination : argument(call, 0), argument(call, !is_load),
                   type, call->expr);
    return walk->terms->zero;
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

// The lane that a full-width shuffle reads; NULL for other collectives.
static Term *source_lane(const Call *call) {
    Terms *terms = call->walk->terms;
    const char *name = call->function->name;
    Term *lane = lane_of(call->walk), *amount = argument(call, 2);
    if (!g_str_has_prefix(name, "__shfl") ||
        (call->count > 3 && argument(call, 3)->low != WARP_SIZE))
        return NULL;
    return strstr(name, "xor")    ? term_bit_xor(terms, lane, amount)
           : strstr(name, "down") ? term_add(terms, lane, amount)
           : strstr(name, "up")   ? term_sub(terms, lane, amount)
                                  : amount;
}

static Term *call_collective(const Call *call) {
    Walk *walk = call->walk;
    if (call->model->index) {
        Barrier *barrier =
            record_barrier(walk, call->function->name, SCOPE_WARP, WARP_SIZE, call->expr->span);
        barrier->mask = argument(call, 0);
        barrier->source = source_lane(call);
        return unknown_result(call, TRAIT_COLLECTIVE);
    }
    walk->run->warp_group = MAX(walk->run->warp_group, WARP_SIZE);
    record_possible_sync(walk, SCOPE_WARP);
    return strstr(call->function->name, "wmma") ? call_unseen(call)
                                                : unknown_result(call, TRAIT_COLLECTIVE);
}

// A vote over the block gives every thread the same answer.
static Term *call_barrier(const Call *call) {
    Walk *walk = call->walk;
    if (call->count > 1)
        record_possible_sync(walk, SCOPE_BLOCK);
    else
        record_barrier(walk, call->function->name, SCOPE_BLOCK, 0, call->expr->span);
    if (call->expr->type->kind == TYPE_VOID)
        return walk->terms->zero;
    return unknown_value(walk->analysis, call->expr->type, TRAIT_DATA, walk->run->block_index, 3);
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
        record_barrier(walk, name, SCOPE_BLOCK, 0, call->expr->span);
    else
        record_possible_sync(walk, SCOPE_BLOCK);
    state_assume(walk, term_eq(terms, rank, terms->zero));
    record_access(walk, ACCESS_READ, storage, 1, NULL, &at);
    walk->state.path = path;

    Term *value = unknown_result(call, TRAIT_COLLECTIVE);
    for (int i = call->function->is_method; i < call->count; i++) {
        const IrType *type = parameter_type(call, i);
        if (type->kind == TYPE_POINTER && !type->element->is_const)
            surrender(walk, argument(call, i), false, false, call->expr->span);
    }
    return value;
}

Term *call_device(const Call *call) {
    Walk *walk = call->walk;
    const char *name = call->function->name;
    switch (call->model ? call->model->effect : CALL_HARMLESS) {
    case CALL_BARRIER:
        return call_barrier(call);
    case CALL_WARP_SYNC:
        record_barrier(walk, name, SCOPE_WARP, WARP_SIZE, call->expr->span)->mask =
            call->count ? argument(call, 0) : NULL;
        return walk->terms->zero;
    case CALL_WARP_COLLECTIVE:
        return call_collective(call);
    case CALL_ACTIVE_MASK:
        return unknown_result(call, TRAIT_COLLECTIVE);
    case CALL_ATOMIC:
        return call_atomic(call);
    case CALL_RANDOM:
        return call_random(call);
    case CALL_LOAD:
    case CALL_STORE:
        return call_cached_access(call);
    case CALL_MALLOC:
        return allocate(walk, SPACE_THREAD, NULL, name, call->expr->span)->base;
    default:
        break;
    }
    if (g_str_has_prefix(name, "cub::Block"))
        return call_block_primitive(call);
    if (g_str_has_prefix(name, "cub::Warp"))
        record_possible_sync(walk, SCOPE_WARP);
    // C++ atomics may build any lock or barrier.
    if (may_be_block_barrier(name) || strstr(name, "atomic") || strstr(name, "semaphore"))
        record_possible_sync(walk, SCOPE_GRID);
    return NULL;
}

void evaluate_asm(Walk *walk, const IrExpr *expr) {
    enum { MOST_INPUTS = 8 };
    const char *text = expr->text ? expr->text : "";
    Term *inputs[MOST_INPUTS + 1];
    int count = 0, outputs = (int)expr->integer;
    bool reads_only =
        g_str_has_prefix(text + strspn(text, " \t\n{"), "ld") || strstr(text, "prefetch");
    for (int i = outputs; i < expr->operand_count; i++) {
        Term *input = evaluate(walk, expr->operands[i]);
        if (!reads_only)
            surrender(walk, input, false, false, expr->span);
        if (count < MOST_INPUTS)
            inputs[count++] = input;
    }
    bool is_exchange = strstr(text, "shfl") || strstr(text, "vote") || strstr(text, "mma") ||
                       strstr(text, "matrix") || strstr(text, "redux") || strstr(text, "bar.warp");
    if (walk->run) {
        inputs[count++] =
            is_exchange ? walk->run->thread_rank : value_of_thread(walk, TRAIT_COLLECTIVE);
        walk->run->warp_group = MAX(walk->run->warp_group, WARP_SIZE);
        if (is_exchange)
            record_possible_sync(walk, SCOPE_WARP);
        else if (strstr(text, "bar.sync") && !strchr(text, ','))
            record_barrier(walk, "bar.sync", SCOPE_BLOCK, 0, expr->span);
        else if (strstr(text, "bar.") || strstr(text, "barrier") || strstr(text, "acquire") ||
                 strstr(text, "atom."))
            record_possible_sync(walk, strstr(text, "bar.") ? SCOPE_BLOCK : SCOPE_GRID);
        if (g_str_has_prefix(text, "trap") || g_str_has_prefix(text, "exit"))
            state_end_path(walk);
    }
    for (int i = 0; i < outputs; i++) {
        const IrType *type = expr->operands[i]->type->element;
        Term *address = evaluate(walk, expr->operands[i]);
        if (!type || ir_is_aggregate(type))
            place_forget(walk, address, NULL, NULL);
        else
            place_store(walk, address, type,
                        walk->run && strstr(text, "laneid") && outputs == 1
                            ? lane_of(walk)
                            : unknown_value(walk->analysis, type, TRAIT_GUESS | TRAIT_COLLECTIVE,
                                            inputs, count),
                        NULL);
    }
}
