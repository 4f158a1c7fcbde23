#include "lint/analysis/models/library_work.h"

#include <string.h>

Work work_begin(const Call *call) {
    Arena *arena = call->walk->store.arena;
    LibraryCall needs = {arena_list(arena), arena_list(arena), arena_list(arena)};
    return (Work){call, arena_copy(arena, &needs, sizeof needs),
                  arena_adopt(arena, g_array_new(FALSE, FALSE, sizeof(Region)),
                              (GDestroyNotify)g_array_unref)};
}

static Pointer pointer_of(const Call *call, Array array) {
    return pointer_resolve(call->walk, array.address, argument_source(call, array.argument));
}

// Events say what is written, but not in a loop under study, nor through a pointer with a choice.
static void overwrite(const Call *call, Array array) {
    Walk *walk = call->walk;
    Targets targets;
    pointer_targets(walk, array.address, &targets);
    for (int i = 0; i < targets.count && (walk->quiet || targets.count > 1); i++)
        record_written(walk, targets.items[i].object, call->expr->span);
    place_forget(walk, array.address, array.bytes, NULL);
}

void work_on_device(Work *work, Array array) {
    Walk *walk = work->call->walk;
    Pointer pointer = pointer_of(work->call, array);
    if (array.writes)
        overwrite(work->call, array);
    if (!pointer.object)
        return;
    // The library may be given a null pointer for what it will not need.
    if (!term_is_true(state_decide(walk, pointer_is_set(walk, array.address)))) {
        record_written(walk, pointer.object, work->call->expr->span);
        return;
    }
    Region region = {pointer, array.has_gaps ? NULL : array.bytes, array.reads, array.writes};
    Extent extent = {pointer, array.bytes, array.alignment, array.writes};
    g_array_append_val(work->regions, region);
    g_ptr_array_add(work->needs->extents, arena_copy(walk->store.arena, &extent, sizeof extent));
}

void work_require(Work *work, Term *is_broken, const char *fault, const char *help) {
    Precondition precondition = {is_broken, fault, help};
    if (!term_is_false(is_broken))
        g_ptr_array_add(work->needs->preconditions, arena_copy(work->call->walk->store.arena,
                                                               &precondition, sizeof precondition));
}

void work_submit(Work *work, Term *stream, bool is_async, Term *condition) {
    Walk *walk = work->call->walk;
    if (term_is_false(condition))
        return;
    Event *event = record_event(walk, EVENT_WORK, work->call->expr->span);
    // A count that is not known is taken to leave some work.
    if (!(condition->traits & (TRAIT_OPAQUE | TRAIT_GUESS)) && is_async)
        event->path = term_and(walk->terms, event->path, condition);
    event->call = name_as_written(work->call);
    event->stream = stream;
    event->is_async = is_async;
    event->regions = (const Region *)work->regions->data;
    event->region_count = (int)work->regions->len;
    event->library = work->needs;
    walk->cuda_calls++;
    walk->has_quietly_synchronised |= walk->quiet && !is_async;
}

void work_on_host(const Call *call, Array array) {
    Walk *walk = call->walk;
    IrExpr at = *call->expr;
    at.operands += array.argument;
    at.operand_count -= array.argument;
    if (array.bytes && array.bytes->high <= 0)
        return;
    guint recorded = walk->host ? walk->host->events->len : 0;
    record_access(walk, array.reads ? ACCESS_READ : ACCESS_WRITE, array.address, 1, NULL, &at);
    if (walk->host && walk->host->events->len > recorded)
        ((Event *)walk->host->events->pdata[recorded])->bytes = array.bytes;
    if (array.writes) {
        record_escape(walk, array.address, false, false, at.span);
        place_forget(walk, array.address, array.bytes, NULL);
    }
}

void work_transfer(const Call *call, Array to, Array from, Direction direction, Term *stream) {
    Walk *walk = call->walk;
    Transfer transfer = {.to = pointer_of(call, to),
                         .from = pointer_of(call, from),
                         .to_address = to.address,
                         .from_address = from.address,
                         .bytes = to.bytes,
                         .direction = direction,
                         .was_scaled = true};
    record_transfer(call, &transfer, stream);
    place_forget(walk, to.address, to.has_gaps ? NULL : to.bytes, NULL);
}

const char *argument_text(const Call *call, int index) {
    const char *name = pointer_name(argument_source(call, index));
    Arena *arena = call->walk->store.arena;
    return name ? arena_printf(arena, "`%s`", name) : arena_printf(arena, "argument %d", index + 1);
}
