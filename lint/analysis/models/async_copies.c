// Asynchronous copies into shared memory, and the pipelines that wait for them.
#include "lint/analysis/models/ordering_models.h"

#include <string.h>

// Any byte of a range whose length is not a number. Leaves the walk within the range. If the
// length is unknown, a witness keeps to the first byte.
static Term *any_byte(Walk *walk, Term *bytes) {
    Term *byte =
        term_variable(walk->terms, TRAIT_COUNTER, 0, CLAMP(bytes->high - 1, 1, INT32_MAX), NULL);
    g_ptr_array_add(walk->run->counters, byte);
    state_assume(walk, term_lt(walk->terms, byte, bytes));
    if (bytes->traits & TRAITS_UNCERTAIN)
        walk->presumed =
            term_and(walk->terms, walk->presumed, term_le(walk->terms, byte, walk->terms->zero));
    return byte;
}

static void record_range(Walk *walk, AccessKind kind, Term *bytes, const AsyncCopy *copy) {
    Terms *terms = walk->terms;
    GPtrArray *accesses = walk->run->accesses;
    bool is_write = kind == ACCESS_WRITE, is_whole = term_is_constant(bytes);
    if (bytes->high <= 0 || !walk_is_recording(walk))
        return;
    Term *presumed = walk->presumed;
    Term *path = walk->state.path, *skip = is_whole ? terms->zero : any_byte(walk, bytes);
    Term *from = term_add(terms, copy->from, skip);
    guint first = accesses->len;
    record_access(walk, kind, is_write ? term_add(terms, copy->to, skip) : from,
                  is_whole ? bytes->value : 1,
                  is_write ? place_load(walk, from, &type_int, NULL) : NULL,
                  access_through(walk, is_write ? copy->to_source : copy->from_source, &type_int,
                                 copy->span));
    walk->state.path = path;
    walk->presumed = presumed;
    for (guint i = first; i < accesses->len; i++) {
        Access *access = accesses->pdata[i];
        access->address = NULL;
        access->alignment = is_whole ? copy->alignment : 0;
        access->ordering.is_copy = is_write;
        access->ordering.lands_for_block = copy->lands_for_block;
    }
}

void record_scheduled_range(Walk *walk, AccessKind kind, Term *address, Term *bytes,
                            int64_t alignment, const IrExpr *source, Span span) {
    const GPtrArray *accesses = walk->run->accesses;
    guint first = accesses->len;
    record_range(walk, kind, bytes,
                 &(AsyncCopy){.to = address,
                              .from = address,
                              .alignment = alignment,
                              .to_source = source,
                              .from_source = source,
                              .span = span});
    for (guint i = first; i < accesses->len; i++) {
        Access *access = accesses->pdata[i];
        access->ordering.is_copy = false;
        access->ordering.is_scheduled = true;
    }
}

static void trace_copy(Walk *walk, const AsyncCopy *copy) {
    Step step = {.kind = STEP_START,
                 .guard = copy->leader,
                 .queue = QUEUE_COPY,
                 .is_generic = true,
                 .name = "asynchronous copy",
                 .span = copy->span};
    trace_step(walk, step);
    step = (Step){.kind = STEP_WRITE,
                  .guard = copy->leader,
                  .bytes = copy->bytes,
                  .is_async = true,
                  .span = copy->span};
    trace_access(walk, step, copy->to, copy->to_source);
    step.kind = STEP_READ;
    step.bytes = copy->bytes_read;
    trace_access(walk, step, copy->from, copy->from_source);
}

void start_copy(Walk *walk, const AsyncCopy *copy) {
    if (walk->trace) {
        trace_copy(walk, copy);
        return;
    }
    walk->run->ordering.has_copies = true;
    record_range(walk, ACCESS_READ, copy->bytes_read, copy);
    record_range(walk, ACCESS_WRITE, copy->bytes, copy);
    write_anywhere_if_lost(walk, copy->to, copy->span);
    place_forget(walk, copy->to, copy->bytes, NULL);
}

static const IrType *given_type(const Call *call, int index) {
    const IrType *type = parameter_type(call, index);
    return type->is_reference ? type->element : type;
}

// A size may come as a cuda::aligned_size_t, whose one member is the number.
static Term *size_argument(const Call *call, int index) {
    return ir_is_aggregate(given_type(call, index))
               ? place_load(call->walk, argument(call, index), &type_size, NULL)
               : argument_value(call, index);
}

void call_copy(const Call *call, int first, bool lands_for_block) {
    Terms *terms = call->walk->terms;
    bool counts_elements = parameter_type(call, first + 1)->kind != TYPE_POINTER ||
                           parameter_type(call, first + 1)->is_reference;
    int from = first + 1 + counts_elements;
    Term *bytes = size_argument(call, from + 1);
    const IrType *size = given_type(call, from + 1), *element = argument_pointee(call, first);
    if (counts_elements)
        bytes = term_scale(terms, term_min(terms, size_argument(call, first + 1), bytes),
                           element ? element->size : 1);
    start_copy(call->walk,
               &(AsyncCopy){argument(call, first), argument(call, from), bytes, bytes,
                            ir_is_aggregate(size) ? size->count : 0, lands_for_block,
                            first ? leads_group(call) : NULL, argument_source(call, first),
                            argument_source(call, from), call->expr->span});
}

static void copy_with_primitive(const Call *call) {
    Term *bytes = argument(call, 2);
    start_copy(call->walk,
               &(AsyncCopy){argument(call, 0), argument(call, 1), bytes,
                            term_sub(call->walk->terms, bytes, argument(call, 3)),
                            term_is_constant(bytes) ? bytes->value : 0, false, NULL,
                            argument_source(call, 0), argument_source(call, 1), call->expr->span});
}

// The last argument is the pipeline or the barrier that tells when the copy has landed.
static Term *copy_with_library(const Call *call) {
    enum { WITHOUT_GROUP = 4 };
    int first = call->count > WITHOUT_GROUP;
    bool is_on_barrier = strstr(given_type(call, call->count - 1)->spelling, "barrier");
    if (parameter_type(call, first)->is_reference ||
        parameter_type(call, first + 1)->is_reference ||
        parameter_type(call, first + 1)->kind != TYPE_POINTER)
        return NULL;
    call_copy(call, first,
              is_on_barrier || scope_of_argument(call, call->count - 1, SCOPE_GRID) != SCOPE_WARP);
    if (is_on_barrier && call->walk->trace)
        trace_step(call->walk,
                   (Step){.kind = STEP_ARRIVE_AFTER,
                          .mbarrier = trace_place(call->walk, argument(call, call->count - 1)),
                          .queue = QUEUE_COPY,
                          .count = call->walk->terms->zero,
                          .span = call->expr->span});
    return call->walk->terms->zero;
}

// One count of groups serves one pipeline. With several, any wait may be for any group.
static void wait_on_pipeline(const Call *call, Term *spared) {
    RunOrdering *ordering = &call->walk->run->ordering;
    if (!ordering->pipeline)
        ordering->pipeline = argument(call, 0);
    ordering->has_many_pipelines |= ordering->pipeline != argument(call, 0);
    if (ordering->has_many_pipelines)
        await_all_copies(call->walk);
    else if (spared)
        await_copies(call->walk, spared);
    else
        await_next_copies(call->walk);
}

// A block's pipeline is a barrier for each stage, between its producers and its consumers.
static bool is_of_block(const Call *call, const SyncModel *model) {
    if (call->function->is_method)
        return g_str_has_prefix(call->function->name, "cuda::pipeline::") &&
               scope_of_argument(call, 0, SCOPE_GRID) != SCOPE_WARP;
    return model->effect == SYNC_STAGE && call->count > 0;
}

static Term *pass_stage(const Call *call) {
    if (call->walk->trace)
        trace_block_pipeline(call);
    else if (call->function->is_method)
        order_by_schedule(call->walk, SCOPE_BLOCK);
    else
        record_possible_sync(call->walk, SCOPE_BLOCK);
    return unknown_result(call, TRAIT_GUESS);
}

Term *call_pipeline(const Call *call, const SyncModel *model) {
    Walk *walk = call->walk;
    if (is_of_block(call, model))
        return pass_stage(call);
    bool is_primitive = call->function->name[0] == '_';
    switch (model->effect) {
    case SYNC_COPY:
        if (!is_primitive)
            return copy_with_library(call);
        copy_with_primitive(call);
        break;
    case SYNC_COPY_SIZE:
        place_store(walk, argument(call, 0), &type_size, size_argument(call, 1), NULL);
        return argument(call, 0);
    case SYNC_COMMIT:
        commit_copies(walk);
        break;
    case SYNC_WAIT_PRIOR:
        if (is_primitive)
            await_copies(walk, argument(call, 0));
        else
            wait_on_pipeline(call, term_constant(walk->terms, call->function->template_integer));
        break;
    case SYNC_WAIT_NEXT:
        wait_on_pipeline(call, NULL);
        return unknown_result(call, TRAIT_GUESS);
    default:
        return unknown_result(call, TRAIT_GUESS);
    }
    return walk->terms->zero;
}
