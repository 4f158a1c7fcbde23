// Turns what a walk does into facts.
#include "lint/analysis/eval/approximation.h"
#include "lint/analysis/eval/runtime_state.h"
#include "lint/analysis/eval/synchronisation.h"
#include "lint/analysis/eval/tracing.h"
#include "lint/analysis/eval/unset_values.h"

enum { RECENT_USES = 32 };

static bool is_plainly_inside(const Target *target, int64_t size) {
    const Term *whole = target->object->size;
    return !whole || (target->offset->low >= 0 && target->offset->high <= whole->low - size);
}

// body[i].position[3], or tile[y][WIDTH]
static Term *leaves_part(const Walk *walk, const IrExpr *place) {
    Term *outside = walk->terms->zero;
    while (walk->subscripts && place &&
           (place->kind == EXPR_INDEX || place->kind == EXPR_FIELD ||
            (place->kind == EXPR_CAST && place->is_implicit))) {
        Term *own = g_hash_table_lookup(walk->subscripts, place);
        outside = own ? term_or(walk->terms, outside, own) : outside;
        place = place->operands[0];
    }
    return term_is_false(outside) ? NULL : outside;
}

// copy(tile, shared);
// What a library such as CuTe does is shown at the user's call, and under the memory's own name.
static void show_at_users_call(Access *access) {
    const CallSite *site = access->calls;
    if (!site || !site->callee->is_vendored)
        return;
    while (site && site->caller->is_vendored)
        site = site->outer;
    if (!site)
        return;
    access->span = site->span;
    access->calls = site->outer;
    access->name = access->object->name;
    access->address = NULL;
    access->is_in_library = true;
}

static void record_on_device(Walk *walk, AccessKind kind, const Target *target, int64_t size,
                             Term *value, const IrExpr *at) {
    if (!is_communal(walk, target->object) &&
        (is_plainly_inside(target, size) || (target->offset->traits & TRAITS_UNCERTAIN)))
        return;
    Term *guard = term_and(walk->terms, walk->state.path, target->condition);
    if (term_is_false(guard))
        return;
    const char *name = at->operand_count ? pointer_name(at->operands[0]) : NULL;
    Access *access = ARENA_NEW(walk->run->arena, Access);
    *access = (Access){.kind = kind,
                       .object = target->object,
                       .offset = target->offset,
                       .size = MAX(size, 1),
                       .guard = guard,
                       .presumed = walk->presumed,
                       .chosen = target->condition,
                       .value = value,
                       .is_volatile = at->type->is_volatile,
                       .order = walk->order++,
                       .address = at->operand_count ? at->operands[0] : NULL,
                       .name = name ? name : target->object->name,
                       .span = at->span,
                       .calls = walk->frame->calls};
    access->leaves_part = leaves_part(walk, access->address);
    show_at_users_call(access);
    access->verdicts[QUESTION_BOUNDS] = access->verdicts[QUESTION_RACES] =
        ground_of_offset(walk, target->offset, guard);
    if (is_communal(walk, target->object) && kind != ACCESS_ESCAPE)
        note_unset_access(walk, access, at->kind != EXPR_COPY);
    stamp_access(walk, access);
    g_ptr_array_add(walk->run->accesses, access);
}

// Pageable memory matters once a copy fills it. Of a caller's memory, one use between two pieces of
// work shows that the host can reach it.
static bool is_worth_recording(HostWalk *host, const Object *object, AccessKind kind) {
    if (!host || object->is_indirect)
        return false;
    if ((object->space != SPACE_HOST && object->space != SPACE_UNKNOWN) || object->on_device ||
        host_is_watching(host, object))
        return true;
    if (object->space == SPACE_HOST)
        return false;
    for (guint i = host->events->len, left = RECENT_USES; i-- > 0 && left-- > 0;) {
        const Event *event = host->events->pdata[i];
        if (!event_kind_is_access(event->kind))
            break;
        if (event->pointer.object == object && (kind == ACCESS_READ || event->kind == EVENT_WRITE))
            return false;
    }
    return true;
}

static void record_on_host(Walk *walk, AccessKind kind, const Target *target, int64_t size,
                           const IrExpr *at) {
    if (!is_worth_recording(walk->host, target->object, kind))
        return;
    Event *event = record_event(walk, kind == ACCESS_READ ? EVENT_READ : EVENT_WRITE, at->span);
    const char *name = at->operand_count ? pointer_name(at->operands[0]) : NULL;
    event->pointer = (Pointer){target->object, target->offset, name ? name : target->object->name};
    event_needs_pointer(walk, event, target->condition);
    event->size = size;
    event->is_volatile = at->type->is_volatile;
}

// When an address is a null pointer plus an index.
static Term *null_condition(Terms *terms, Term *address, int depth) {
    enum { DEEPEST_CHOICE = 4, INDEX_BITS = 36 };
    if (!(address->traits & TRAIT_ADDRESS))
        return term_constant(terms, !(address->traits & TRAITS_UNCERTAIN & ~TRAITS_FREE) &&
                                        address->high < INT64_C(1) << INDEX_BITS);
    for (int i = 0; i < term_part_count(address) && depth < DEEPEST_CHOICE; i++) {
        Term *part = term_part(address, i);
        if (part->kind == TERM_CHOICE && (part->traits & TRAIT_ADDRESS))
            return term_or(
                terms,
                term_and(terms, part->args[0], null_condition(terms, part->args[1], depth + 1)),
                term_and(terms, term_not(terms, part->args[0]),
                         null_condition(terms, part->args[2], depth + 1)));
    }
    return terms->zero;
}

static void record_if_null(Walk *walk, AccessKind kind, Term *address, const IrExpr *at) {
    Terms *terms = walk->terms;
    Term *is_null = walk->run->host ? null_condition(terms, address, 0) : terms->zero;
    Term *guard = term_and(terms, walk->state.path, state_decide(walk, is_null));
    if (term_is_false(guard) || (is_null->traits & (TRAITS_VARYING | TRAIT_DATA)))
        return;
    Access access = {.kind = kind,
                     .offset = terms->zero,
                     .size = 1,
                     .guard = guard,
                     .presumed = walk->presumed,
                     .chosen = is_null,
                     .name = at->operand_count ? pointer_name(at->operands[0]) : NULL,
                     .span = at->span,
                     .calls = walk->frame->calls};
    if (!walk->run->null_accesses)
        walk->run->null_accesses = arena_list(walk->run->arena);
    g_ptr_array_add(walk->run->null_accesses, arena_copy(walk->run->arena, &access, sizeof access));
}

static void record_exposed(Walk *walk, Object *object, Span span) {
    bool is_plain = object->space == SPACE_HOST || object->space == SPACE_UNKNOWN;
    if (walk->host && (!is_plain || host_is_watching(walk->host, object)))
        record_event(walk, EVENT_EXPOSE, span)->pointer.object = object;
}

// if (!kept) cudaMalloc(&kept, bytes); What an earlier call kept is device memory too.
static void merge_first_use(Terms *terms, Targets *targets) {
    for (int i = 0; i < 2 && targets->count == 2; i++) {
        const Target fresh = targets->items[i];
        if (fresh.object->space == SPACE_DEVICE && is_first_use(terms, targets, i))
            *targets = (Targets){1, {{fresh.object, fresh.offset, terms->one}}};
    }
}

// buffers[k & 1][0] = 1; Whichever it is, the host cannot reach it.
static bool are_all_on_device(const Targets *targets) {
    for (int i = 0; i < targets->count; i++)
        if (targets->items[i].object->space != SPACE_DEVICE)
            return false;
    return true;
}

// sum += shards[s].result[0];
// The pointer comes from a table at an index that is not known, so the first entry stands for all.
static void record_first_entry(Walk *walk, AccessKind kind, Term *address, const Targets *all,
                               int64_t size, const IrExpr *at) {
    Terms *terms = walk->terms;
    const Term *load = all->items[all->count - 1].object->base;
    if (load->count != 2)
        return;
    g_autoptr(GPtrArray) indices = term_symbols(terms, load->args[1], TRAIT_COUNTER | TRAITS_FREE);
    Term *path = walk->state.path;
    for (guint i = 0; i < indices->len; i++) {
        address = term_replace(terms, address, indices->pdata[i], terms->zero);
        state_assume(walk, term_eq(terms, indices->pdata[i], terms->zero));
    }
    Targets targets;
    pointer_targets(walk, address, &targets);
    if (indices->len && targets.count == 1)
        record_on_host(walk, kind, &targets.items[0], size, at);
    walk->state.path = path;
}

void record_access(Walk *walk, AccessKind kind, Term *address, int64_t size, Term *value,
                   const IrExpr *at) {
    // A local variable matters only once a copy may have filled one.
    bool is_local = at->operand_count && at->operands[0]->kind == EXPR_VARIABLE &&
                    at->operands[0]->variable->storage == STORAGE_LOCAL && at->kind != EXPR_CALL;
    if (!walk_is_recording(walk) || (is_local && !(walk->host && walk->host->watched)))
        return;
    if (walk->trace) {
        trace_plain_access(walk, kind, address, size, value, at);
        return;
    }
    Targets targets;
    pointer_targets(walk, address, &targets);
    if (!walk->run)
        merge_first_use(walk->terms, &targets);
    // A store through a table of addresses may set any pointer.
    if (walk->host && kind == ACCESS_WRITE && at->type->kind == TYPE_POINTER &&
        (targets.count != 1 ||
         (targets.items[0].object->base->traits & (TRAIT_GUESS | TRAIT_COUNTER))))
        walk->host->has_skipped_code = true;
    if (walk->host && targets.count > 1)
        record_first_entry(walk, kind, address, &targets, size, at);
    if (walk->run && (targets.count == 0 || !term_is_true(targets.items[0].condition)))
        record_if_null(walk, kind, address, at);
    if (walk->run && targets.count == 0 && (address->traits & TRAITS_UNCERTAIN) && at->span.file)
        g_ptr_array_add(walk->run->unfollowed,
                        arena_copy(walk->run->arena, &at->span, sizeof at->span));
    for (int i = 0; i < targets.count; i++) {
        if (walk->run)
            record_on_device(walk, kind, &targets.items[i], size, value, at);
        else if (targets.count == 1 || are_all_on_device(&targets))
            record_on_host(walk, kind, &targets.items[i], size, at);
        else if (kind != ACCESS_READ)
            record_written(walk, targets.items[i].object, at->span);
        else
            record_exposed(walk, targets.items[i].object, at->span);
    }
}

Event *record_event(Walk *walk, EventKind kind, Span span) {
    Event *event = ARENA_NEW(walk->store.arena, Event);
    *event =
        (Event){.kind = kind, .path = walk->state.path, .span = span, .calls = walk->frame->calls};
    walk->has_quietly_synchronised |= walk->quiet && (kind == EVENT_SYNC || kind == EVENT_WAIT);
    if (!walk->host || !walk_is_recording(walk))
        return event;
    event->device = current_device(walk);
    event->follows_skipped_code = walk->host->has_skipped_code;
    if (event_is_work(event))
        note_offered_stream(walk, event);
    g_ptr_array_add(walk->host->events, event);
    return event;
}

void event_needs_pointer(Walk *walk, Event *event, Term *is_set) {
    event->path = term_and(walk->terms, event->path, is_set);
    event->pointing = event->pointing ? term_and(walk->terms, event->pointing, is_set) : is_set;
}

void record_written(Walk *walk, Object *object, Span span) {
    if (!object->starts_unset)
        return;
    if (walk->quiet)
        g_ptr_array_add(walk->quietly_written, object);
    record_event(walk, EVENT_ESCAPE, span)->pointer.object = object;
}

void record_escape(Walk *walk, Term *value, bool is_read_only, bool may_call_cuda, Span span) {
    g_autoptr(GPtrArray) objects = g_ptr_array_new();
    pointer_reachable(walk, value, objects);
    for (guint i = 0; i < objects->len; i++) {
        Object *object = objects->pdata[i];
        record_exposed(walk, object, span);
        expose_local(walk, object);
        // Whoever keeps a pointer's address may set it at any later time.
        if (walk->host && !may_call_cuda && object->variable &&
            object->variable->type->kind == TYPE_POINTER)
            walk->host->has_skipped_code = true;
        if (may_call_cuda && walk_is_recording(walk) &&
            (object->space == SPACE_HOST || object->space == SPACE_UNKNOWN))
            record_event(walk, EVENT_REGISTER, span)->pointer.object = object;
        // Const covers the object itself, and not what it points to.
        if (is_read_only && i == 0)
            continue;
        if (!walk->run)
            record_written(walk, object, span);
        else if (is_communal(walk, object) && walk_is_recording(walk))
            record_on_device(walk, ACCESS_ESCAPE,
                             &(Target){object, walk->terms->zero, walk->terms->one}, 1, NULL,
                             &(IrExpr){.type = &type_int, .span = span});
    }
}

void record_unchecked(Walk *walk, const char *why, Span span) {
    if (walk->run && !walk->unchecked) {
        walk->unchecked = why;
        walk->unchecked_span = span;
    }
}
