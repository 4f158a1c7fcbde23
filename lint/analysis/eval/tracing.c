#include "lint/analysis/eval/tracing.h"

enum { MOST_STEPS = 50000, FIRST_SHARED_ADDRESS = 1024, MOST_SHARED_BYTES = 228 << 10 };

static Step *last_step(const Walk *walk) {
    const GPtrArray *steps = walk->trace->steps;
    return steps->len ? steps->pdata[steps->len - 1] : NULL;
}

static bool repeats_meeting(const Step *last, const Step *step) {
    return last && step->kind == STEP_WARP_MEETING && last->kind == step->kind &&
           !step->combination && last->guard == step->guard && last->mask == step->mask &&
           last->orders_no_store <= step->orders_no_store;
}

Step *trace_step(Walk *walk, Step step) {
    Trace *trace = walk->trace;
    if (!trace || walk_is_dead(walk))
        return NULL;
    trace->synchronisations +=
        step_is_counted(&step) || step.kind == STEP_FENCE || step.kind == STEP_PROXY_FENCE;
    step.guard =
        step.guard ? term_and(walk->terms, walk->state.path, step.guard) : walk->state.path;
    if (walk->quiet || term_is_false(step.guard) || repeats_meeting(last_step(walk), &step))
        return NULL;
    if (trace->steps->len >= MOST_STEPS || trace_is_spent(walk->terms, trace->setting))
        walk->step_limit = 0;
    step.calls = walk->frame->calls;
    Step *added = arena_copy(trace->setting->arena, &step, sizeof step);
    g_ptr_array_add(trace->steps, added);
    return added;
}

Term *trace_result(Walk *walk, Step *step, const IrType *type) {
    Term *result =
        unknown_value(walk->analysis, type, step ? TRAITS_OF_RESULT : TRAIT_GUESS | TRAIT_TICKET,
                      &walk->run->thread_rank, 1);
    if (step && type->kind != TYPE_FLOAT && type->kind != TYPE_POINTER) {
        ((Symbol *)result->symbol)->owner = step;
        step->result = result;
        step->is_signed = type->is_signed;
    }
    return result;
}

Place trace_place(Walk *walk, Term *address) {
    Pointer pointer = pointer_resolve(walk, address, NULL);
    return pointer.object ? (Place){pointer.object, pointer.offset} : (Place){NULL, address};
}

Step *trace_access(Walk *walk, Step step, Term *address, const IrExpr *source) {
    Targets targets;
    pointer_targets(walk, address, &targets);
    step.name = step.name ? step.name : pointer_name(source);
    if (!targets.count) {
        step.place = (Place){NULL, address};
        return trace_step(walk, step);
    }
    Step *added = NULL;
    Term *guard = step.guard ? step.guard : walk->terms->one;
    for (int i = 0; i < targets.count; i++) {
        if (!is_communal(walk, targets.items[i].object))
            continue;
        step.place = (Place){targets.items[i].object, targets.items[i].offset};
        step.guard = term_and(walk->terms, guard, targets.items[i].condition);
        added = trace_step(walk, step);
    }
    return targets.count == 1 ? added : NULL;
}

void trace_plain_access(Walk *walk, AccessKind kind, Term *address, int64_t size, Term *value,
                        const IrExpr *at) {
    // tile[i] = zero(tile[i]) loads nothing.
    Step *last = last_step(walk);
    for (guint i = walk->trace->steps->len; last && last->kind == STEP_PEEK && i-- > 0;)
        last = walk->trace->steps->pdata[i];
    if (kind == ACCESS_WRITE && value && !(value->traits & (TRAIT_DATA | TRAIT_GUESS)) && last &&
        last->kind == STEP_READ && last->place.offset == address &&
        last->guard == walk->state.path && last->span.line == at->span.line && !last->is_async)
        last->kind = STEP_PEEK;
    trace_access(walk,
                 (Step){.kind = kind == ACCESS_READ ? STEP_READ : STEP_WRITE,
                        .bytes = term_constant(walk->terms, MAX(size, 1)),
                        .value = kind == ACCESS_READ ? NULL : value,
                        .is_volatile = at->type->is_volatile,
                        .memory_order = MEMORY_UNSTATED,
                        .span = at->span},
                 address, at->operand_count ? at->operands[0] : NULL);
}

Term *trace_load(Walk *walk, Term *address, const IrType *type) {
    if (type->kind != TYPE_INT && type->kind != TYPE_BOOL)
        return NULL;
    Place place = trace_place(walk, address);
    if (place.object ? !is_communal(walk, place.object) ||
                           !(type->is_volatile ||
                             g_hash_table_contains(walk->trace->setting->written, place.object))
                     : (address->traits & TRAIT_ADDRESS) != 0)
        return NULL;
    Term *bytes = term_constant(walk->terms, type->size);
    Step *step = walk->quiet ? NULL : last_step(walk);
    if (!step || step->kind != STEP_READ || step->result || step->is_async ||
        step->place.offset != place.offset || step->place.object != place.object ||
        step->bytes != bytes || step->guard != walk->state.path)
        step = trace_step(walk, (Step){.kind = STEP_PEEK,
                                       .place = place,
                                       .bytes = bytes,
                                       .is_volatile = type->is_volatile,
                                       .memory_order = MEMORY_UNSTATED});
    return step || type->is_volatile ? trace_result(walk, step, type) : NULL;
}

static bool is_dynamic(const Object *object) {
    return object->variable->storage == STORAGE_DYNAMIC_SHARED;
}

// Variables go from the bottom up, and dynamic memory ends where a matrix descriptor's reach does.
static SharedRange new_range(const Walk *walk, Object *object) {
    enum { LEAST_ALIGNMENT = 16, SWIZZLE_ALIGNMENT = 1024 };
    const GArray *ranges = walk->trace->setting->shared;
    const Term *size = is_dynamic(object) && !walk->run->launch->shared_bytes
                           ? NULL
                           : run_size_of(walk->run, object);
    int64_t bytes = size && size->high > 0 ? MIN(size->high, MOST_SHARED_BYTES) : MOST_SHARED_BYTES;
    int64_t start = FIRST_SHARED_ADDRESS;
    if (is_dynamic(object)) {
        start = (DESCRIPTOR_REACH - bytes) / SWIZZLE_ALIGNMENT * SWIZZLE_ALIGNMENT;
        return (SharedRange){object, start, start + bytes};
    }
    int64_t alignment = bytes >= SWIZZLE_ALIGNMENT
                            ? SWIZZLE_ALIGNMENT
                            : MAX(object->variable->alignment, LEAST_ALIGNMENT);
    for (guint i = 0; i < ranges->len; i++)
        if (!is_dynamic(g_array_index(ranges, SharedRange, i).object))
            start = g_array_index(ranges, SharedRange, i).end;
    start = (start + alignment - 1) / alignment * alignment;
    return (SharedRange){object, start, start + bytes};
}

Term *trace_shared_address(Walk *walk, Object *object) {
    GArray *ranges = walk->trace->setting->shared;
    guint index = 0;
    while (index < ranges->len && g_array_index(ranges, SharedRange, index).object != object)
        index++;
    if (index == ranges->len) {
        SharedRange range = new_range(walk, object);
        g_array_append_val(ranges, range);
    }
    return term_constant(walk->terms, (int64_t)walk->trace->rank * SHARED_WINDOW +
                                          g_array_index(ranges, SharedRange, index).start);
}

Term *trace_address_in_block(Walk *walk, Term *address, Term *rank) {
    Terms *terms = walk->terms;
    return term_add_scaled(terms, term_mod(terms, address, term_constant(terms, SHARED_WINDOW)),
                           rank, SHARED_WINDOW);
}

void trace_retry(Walk *walk, guint first, Term *condition, Span span) {
    Step *retry = trace_step(
        walk, (Step){.kind = STEP_RETRY, .guard = condition, .target = (int)first, .span = span});
    if (!retry)
        return;
    g_autoptr(GPtrArray) results = term_symbols(walk->terms, retry->guard, TRAIT_TICKET);
    for (guint i = first; i < walk->trace->steps->len; i++) {
        Step *step = walk->trace->steps->pdata[i];
        step->is_polled |= step->result && g_ptr_array_find(results, step->result, NULL);
    }
}
