#include "lint/analysis/host/unwritten_buffers.h"

#include "lint/analysis/host/timeline.h"
#include "lint/analysis/kernel/unset_shared.h"

enum { MOST_WRITES = 32 };

typedef struct {
    Analysis *analysis;
    Arena *arena;
    GHashTable *writes;  // Object to its Access list
    GHashTable *settled; // objects that may be written anywhere
    GArray *found;
} History;

static bool has_real_shape(const KernelRun *run) {
    return !run->picked && !run->is_grid_assumed && !run->is_block_assumed;
}

// A NULL write may go anywhere.
static void add_write(History *history, Object *object, const Access *write) {
    GPtrArray *writes = g_hash_table_lookup(history->writes, object);
    if (!writes) {
        writes = arena_list(history->arena);
        g_hash_table_insert(history->writes, object, writes);
    }
    if (!write || (write->offset->traits & TRAITS_UNCERTAIN) || writes->len == MOST_WRITES)
        g_hash_table_add(history->settled, object);
    else if (!g_ptr_array_find(writes, write, NULL))
        g_ptr_array_add(writes, (void *)write);
}

static void add_transfer(History *history, const Transfer *transfer) {
    Access write = {.offset = transfer->to.offset,
                    .size = transfer->bytes->high,
                    .guard = history->analysis->terms->one};
    bool is_known = !transfer->rows && term_is_constant(transfer->bytes) && write.size >= 0;
    add_write(history, transfer->to.object,
              is_known ? arena_copy(history->arena, &write, sizeof write) : NULL);
}

// When the read surely comes before the kernel's own writes, and no unknown but a size decides
// whether it is made.
static Term *read_condition(Terms *terms, const Use *use) {
    const Access *read = use->unprepared_read;
    // A loaded index may name what another thread has written by then.
    if (use->write && (read->offset->traits & TRAIT_DATA) && (read->guard->traits & TRAIT_DATA) &&
        use->write->offset != read->offset)
        return terms->zero;
    for (int i = 0; i < term_conjunct_count(read->guard); i++) {
        const Term *part = term_conjunct(read->guard, i);
        if ((part->traits & TRAITS_UNCERTAIN) && !(part->traits & TRAITS_VARYING) &&
            (part->kind != TERM_AT_MOST_ZERO || (part->traits & (TRAIT_REAL | TRAIT_DATA))))
            return terms->zero;
    }
    Term *condition = terms->one;
    g_autoptr(GPtrArray) counters =
        term_symbols(terms, term_add(terms, read->guard, read->offset), TRAIT_COUNTER);
    for (guint i = 0; use->write && i < counters->len; i++)
        condition = term_and(terms, condition, term_eq(terms, counters->pdata[i], terms->zero));
    return condition;
}

// Tries the first and the last byte that is read.
static bool find_gap(History *history, const Use *use, const GPtrArray *writes, Term *condition,
                     Witness *witness) {
    Analysis *analysis = history->analysis;
    Terms *terms = analysis->terms;
    const Access *read = use->unprepared_read;
    Term *size = use->object->size;
    if ((read->offset->traits & TRAITS_UNCERTAIN) ||
        is_bounded_by_unknown(terms, read->guard, read->offset) || !has_real_shape(use->run) ||
        !size || !term_is_constant(size) ||
        (may_be_written(analysis, writes, terms->one, MAX(read->offset->low, 0)) &&
         may_be_written(analysis, writes, terms->one, MIN(read->offset->high, size->value - 1))))
        return false;
    Term *happens =
        term_and(terms, term_and(terms, condition, term_and(terms, read->guard, read->presumed)),
                 term_and(terms, term_le(terms, terms->zero, read->offset),
                          term_lt(terms, read->offset, size)));
    Model model;
    for (int sign = 1; sign >= -1 && SOLVE(analysis->solver, &model, happens) == ANSWER_YES;
         sign -= 2) {
        solver_minimize(analysis->solver, happens, term_scale(terms, read->offset, sign), &model);
        *witness =
            (Witness){read, thread_in(use->run, &model, NULL), model_value(&model, read->offset)};
        if (!may_be_written(analysis, writes, terms->one, witness->byte))
            return true;
    }
    return false;
}

static void check_use(History *history, const Event *event, const Use *use) {
    Analysis *analysis = history->analysis;
    const Access *read = use->unprepared_read;
    if (!read || !use->object->starts_unset || g_hash_table_contains(history->settled, use->object))
        return;
    const GPtrArray *writes = g_hash_table_lookup(history->writes, use->object);
    Term *condition = read_condition(analysis->terms, use);
    UnwrittenRead found = {
        .launch = event->launch, .object = use->object, .is_partly_written = writes != NULL};
    if ((writes ? find_gap(history, use, writes, condition, &found.witness)
                : find_witness(analysis, use->run, read, condition, &found.witness)) &&
        event_admits(analysis, event, launch_points_to(event->launch, use->object, read)))
        g_array_append_val(history->found, found);
}

static void follow_launch(History *history, const Event *event) {
    const Launch *launch = event->launch;
    bool is_known = launch->is_fully_known && !event->is_captured, writes_anywhere = !is_known;
    for (guint i = 0; i < launch->uses->len && is_known; i++) {
        const Use *use = launch->uses->pdata[i];
        check_use(history, event, use);
        for (guint j = 0; j < use->writes->len; j++)
            add_write(history, use->object,
                      has_real_shape(use->run) ? use->writes->pdata[j] : NULL);
        if (use->escapes)
            add_write(history, use->object, NULL);
        writes_anywhere |= use->object->space == SPACE_UNKNOWN && (use->write || use->escapes);
    }
    for (guint i = 0; writes_anywhere && i < launch->reachable->len; i++)
        add_write(history, launch->reachable->pdata[i], NULL);
}

GArray *find_unwritten_reads(Analysis *analysis, const HostWalk *walk) {
    Arena *arena = arena_new();
    History history = {analysis, arena, arena_table(arena), arena_table(arena),
                       g_array_new(FALSE, FALSE, sizeof(UnwrittenRead))};
    for (guint i = 0; i < walk->events->len; i++) {
        const Event *event = walk->events->pdata[i];
        if (event->kind == EVENT_ESCAPE || event->kind == EVENT_WRITE)
            g_hash_table_add(history.settled, event->pointer.object);
        else if (event->transfer && event->transfer->to.object)
            add_transfer(&history, event->transfer);
        else if (event->launch)
            follow_launch(&history, event);
        for (int j = 0; j < event->region_count; j++)
            if (event->regions[j].writes)
                g_hash_table_add(history.settled, event->regions[j].pointer.object);
    }
    arena_free(arena);
    return history.found;
}
