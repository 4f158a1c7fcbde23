// Atomics and fences: the functions, the builtins, and the classes of libcu++.
#include "lint/analysis/models/ordering_models.h"

#include "lint/analysis/eval/unset_values.h"

#include <string.h>

static Purpose purpose_of(const Atomic *atomic) {
    switch (atomic->effect) {
    case SYNC_ATOMIC_LOAD:
    case SYNC_ATOMIC_WAIT:
        return PURPOSE_LOOK;
    case SYNC_ATOMIC_EXCHANGE:
    case SYNC_ATOMIC_ACQUIRE:
        return PURPOSE_CLAIM;
    case SYNC_ATOMIC_COMPARE:
        return atomic->operand == atomic->desired                          ? PURPOSE_LOOK
               : atomic->operand->traits & TRAITS_UNCERTAIN & ~TRAITS_FREE ? PURPOSE_RETRY
                                                                           : PURPOSE_CLAIM;
    case SYNC_ATOMIC_ADD:
        return term_is_false(atomic->operand) ? PURPOSE_LOOK : PURPOSE_COUNT;
    case SYNC_ATOMIC_STEP:
        return PURPOSE_COUNT;
    default:
        return PURPOSE_UPDATE;
    }
}

// Whose turn an atomic's result stands for. A thread that adds nothing takes none, and gets the
// same count as the thread that comes next, which may be any.
static Term *turn_of(const Walk *walk, const Atomic *atomic) {
    Terms *terms = walk->terms;
    Term *rank = walk->run->thread_rank;
    if (atomic->effect != SYNC_ATOMIC_ADD || (atomic->operand->traits & TRAITS_UNCERTAIN))
        return rank;
    return term_choice(terms, term_eq(terms, atomic->operand, terms->zero),
                       term_constant(terms, rank->high), rank);
}

// A pair of threads that a cluster's scope may leave out is for a schedule to find.
static Scope scope_of(Walk *walk, Domain domain) {
    RunOrdering *ordering = &walk->run->ordering;
    ordering->has_cluster_scope |= domain == DOMAIN_CLUSTER;
    ordering->needs_schedule |= domain == DOMAIN_CLUSTER;
    return (Scope)MIN((int)domain, (int)SCOPE_GRID);
}

static Domain domain_of(Scope scope) {
    return scope == SCOPE_GRID ? DOMAIN_GRID : (Domain)scope;
}

static Term *trace_atomic(Walk *walk, const Atomic *atomic, const IrType *type) {
    Terms *terms = walk->terms;
    bool compares = atomic->operation == ATOMIC_COMPARE;
    guint first = walk->trace->steps->len;
    Step step = {.kind = STEP_ATOMIC,
                 .operation = atomic->operation,
                 .domain = atomic->domain,
                 .memory_order = atomic->memory_order,
                 .bytes = term_constant(terms, MAX(atomic->size, 1)),
                 .value = atomic->operation == ATOMIC_LOAD ? NULL
                          : compares                       ? atomic->desired
                                                           : atomic->operand,
                 .expected = compares ? atomic->operand : NULL,
                 .span = atomic->at->span};
    Term *old =
        trace_result(walk,
                     trace_access(walk, step, atomic->address,
                                  atomic->at->operand_count ? atomic->at->operands[0] : NULL),
                     type);
    if (atomic->effect == SYNC_ATOMIC_WAIT)
        trace_retry(walk, first, term_eq(terms, old, atomic->operand), step.span);
    else if (atomic->effect == SYNC_ATOMIC_ACQUIRE)
        trace_retry(walk, first, term_le(terms, old, terms->zero), step.span);
    return old;
}

static void describe(Walk *walk, Access *access, const Atomic *atomic) {
    SyncEffect effect = atomic->effect;
    access->ignores_old_value = effect == SYNC_ATOMIC_EXCHANGE || effect == SYNC_ATOMIC_STORE;
    access->ordering.is_atomic = true;
    access->ordering.purpose = purpose_of(atomic);
    access->ordering.scope = scope_of(walk, atomic->domain);
    access->ordering.is_polled = effect == SYNC_ATOMIC_WAIT || effect == SYNC_ATOMIC_ACQUIRE;
}

Term *perform_atomic(Walk *walk, const Atomic *atomic, const IrType *type) {
    KernelRun *run = walk->run;
    if (walk->trace)
        return trace_atomic(walk, atomic, type);
    bool only_reads = atomic->effect == SYNC_ATOMIC_LOAD || atomic->effect == SYNC_ATOMIC_WAIT;
    guint first = run->accesses->len;
    record_access(walk, only_reads ? ACCESS_READ : ACCESS_ATOMIC, atomic->address, atomic->size,
                  NULL, atomic->at);
    for (guint i = first; i < run->accesses->len; i++)
        describe(walk, run->accesses->pdata[i], atomic);
    if (first < run->accesses->len && !only_reads && atomic->operand)
        note_unset_use(walk, atomic->operand, SINK_STORE, atomic->at->span);
    if (!only_reads)
        place_forget(walk, atomic->address, NULL, NULL);
    run->ordering.epoch += !atomic->is_discarded || atomic->effect != SYNC_ATOMIC_ADD;

    Term *const *block = run->block_index;
    Term *ticket = unknown_value(
        walk->analysis, type, TRAIT_TICKET | TRAIT_DATA,
        (Term *[]){turn_of(walk, atomic), atomic->address, block[0], block[1], block[2]}, 5);
    // The study of a loop records nothing, but its tickets end up in the loop's conditions.
    Access *source = first < run->accesses->len ? run->accesses->pdata[first] : NULL;
    if (!source) {
        source = ARENA_NEW(run->arena, Access);
        source->span = atomic->at->span;
        describe(walk, source, atomic);
    }
    ((Symbol *)ticket->symbol)->owner = source;
    return ticket;
}

// Before any cast to a base class.
static const char *class_of(const Call *call, int index) {
    const IrExpr *source = argument_source(call, index);
    while (source && (source->kind == EXPR_CAST || (source->kind == EXPR_FIELD && !source->text)))
        source = source->operands[0];
    return source ? source->type->spelling : "";
}

Scope scope_of_argument(const Call *call, int index, Scope otherwise) {
    const char *type = class_of(call, index);
    return strstr(type, "thread_scope_thread")  ? SCOPE_WARP
           : strstr(type, "thread_scope_block") ? SCOPE_BLOCK
                                                : otherwise;
}

// The builtins and libcu++ number their scopes differently.
static Domain domain_by_number(const Call *call, int index) {
    enum { LIBRARY_BLOCK = 2, LIBRARY_THREAD = 10 };
    const Term *number = index < call->count ? argument(call, index) : NULL;
    if (!number || !term_is_constant(number))
        return DOMAIN_GRID;
    if (call->function->name[0] == '_')
        return (Domain)CLAMP(number->value, DOMAIN_THREAD, DOMAIN_GRID);
    return number->value == LIBRARY_THREAD  ? DOMAIN_THREAD
           : number->value == LIBRARY_BLOCK ? DOMAIN_BLOCK
                                            : DOMAIN_GRID;
}

static MemoryOrder order_by_number(const Call *call, int index) {
    const Term *number = index < call->count ? argument(call, index) : NULL;
    return number && number->low == number->high && number->low >= 0 &&
                   number->low < MEMORY_SEQUENTIAL
               ? (MemoryOrder)number->low
               : MEMORY_SEQUENTIAL;
}

void perform_fence(Walk *walk, Domain domain, Span span) {
    trace_step(walk, (Step){.kind = STEP_FENCE, .domain = domain, .span = span});
    scope_of(walk, domain);
    record_fence(walk);
}

Term *call_fence(const Call *call, const SyncModel *model) {
    if (!model->index || order_by_number(call, 0) != MEMORY_RELAXED)
        perform_fence(call->walk,
                      model->index ? domain_by_number(call, 1) : domain_of(model->scope),
                      call->expr->span);
    return call->walk->terms->zero;
}

static Atomic read_call(const Call *call, const SyncModel *model) {
    const IrType *held = parameter_type(call, 0)->element;
    Atomic atomic = {.effect = model->effect,
                     .operation = atomic_operation(model->effect, method_name(call)),
                     .memory_order =
                         model->index ? order_by_number(call, model->index) : MEMORY_SEQUENTIAL,
                     .address = argument(call, 0),
                     .operand = argument_value(call, 1),
                     .desired = argument_value(call, 2),
                     .is_discarded = call->is_discarded,
                     .at = call->expr};
    if (call->function->is_method) {
        atomic.domain = domain_of(scope_of_argument(call, 0, SCOPE_GRID));
        if (model->effect == SYNC_ATOMIC_STEP)
            atomic.operand = call->walk->terms->one;
        if (strstr(class_of(call, 0), "atomic_ref") || strstr(call->function->name, "_ref"))
            atomic.address = place_load(call->walk, atomic.address, &type_pointer, NULL);
        held = held && held->element ? held->element : &type_int;
    } else if (model->index) {
        atomic.domain =
            domain_by_number(call, model->index + 1 + (model->effect == SYNC_ATOMIC_COMPARE));
    } else {
        atomic.domain =
            g_str_has_suffix(call->function->name, "_block") ? DOMAIN_BLOCK : DOMAIN_GRID;
        atomic.memory_order = MEMORY_UNSTATED;
    }
    atomic.size = held ? held->size : 1;
    return atomic;
}

// The forms that return whether they swapped, and leave what they found in `expected`.
static Term *compare_in_place(const Call *call, Atomic *atomic) {
    Walk *walk = call->walk;
    const IrType *type = parameter_type(call, 1)->element;
    type = type && !ir_is_aggregate(type) ? type : &type_int;
    atomic->operand = place_load(walk, argument(call, 1), type, NULL);
    Term *found = perform_atomic(walk, atomic, &type_size);
    place_store(walk, argument(call, 1), type, found, NULL);
    return term_eq(walk->terms, found, atomic->operand);
}

static Term *bind_reference(const Call *call) {
    bool is_copy = call->count > 1 && strstr(class_of(call, 1), "atomic_ref");
    place_store(call->walk, argument(call, 0), &type_pointer,
                is_copy ? place_load(call->walk, argument(call, 1), &type_pointer, NULL)
                        : argument(call, 1),
                NULL);
    return argument(call, 0);
}

Term *call_atomic(const Call *call, const SyncModel *model) {
    Walk *walk = call->walk;
    if (model->effect == SYNC_ATOMIC_BIND)
        return bind_reference(call);
    Atomic atomic = read_call(call, model);
    if (model->effect == SYNC_ATOMIC_COMPARE && model->index)
        return compare_in_place(call, &atomic);
    const IrType *result = call->expr->type;
    bool is_scalar = !call->destination && result->kind != TYPE_VOID;
    Term *old = perform_atomic(walk, &atomic, is_scalar ? result : &type_size);
    // The operators other than a postfix one give the new value.
    if (call->function->is_method && g_str_has_prefix(method_name(call), "operator") &&
        (atomic.operation == ATOMIC_ADD || atomic.operation == ATOMIC_SUBTRACT) &&
        result->kind == TYPE_INT && (model->effect == SYNC_ATOMIC_ADD || call->count == 1))
        return term_add_scaled(walk->terms, old, atomic.operand,
                               atomic.operation == ATOMIC_ADD ? 1 : -1);
    // Two builtins give their result through the pointer before the memory order.
    bool gives_in_place = g_str_equal(call->function->name, "__nv_atomic_load") ||
                          g_str_equal(call->function->name, "__nv_atomic_exchange");
    const IrType *given = gives_in_place ? argument_pointee(call, model->index - 1) : NULL;
    if (given && !ir_is_aggregate(given))
        place_store(walk, argument(call, model->index - 1), given, old, NULL);
    else if (given || call->destination)
        place_forget(walk, given ? argument(call, model->index - 1) : call->destination, NULL, old);
    return old;
}
