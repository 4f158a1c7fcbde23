#include "lint/analysis/host/unwritten_buffers.h"
#include "lint/cuda/arch.h"

#include "lint/analysis/host/value_flow.h"
#include "lint/analysis/kernel/unset_shared.h"

enum { MOST_WRITES = 32 };

typedef struct {
    Analysis *analysis;
    const HostWalk *walk;
    guint index; // of the event at hand
    Arena *arena;
    GHashTable *sampled; // objects that a kernel wrote at picked sizes, which tells of their start
    GHashTable *unused;  // objects that a kernel was given, and did not touch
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
static Term *read_condition(Analysis *analysis, const Use *use) {
    Terms *terms = analysis->terms;
    const Access *read = use->unprepared_read;
    // A loaded index may name what another thread has written by then.
    if (use->write && (read->offset->traits & TRAIT_DATA) && (read->guard->traits & TRAIT_DATA) &&
        use->write->offset != read->offset && presume(analysis, PRESUMED_INDEX_TABLE, read->span))
        return terms->zero;
    for (int i = 0; i < term_conjunct_count(read->guard); i++) {
        const Term *part = term_conjunct(read->guard, i);
        if ((part->traits & TRAITS_UNCERTAIN) && !(part->traits & TRAITS_VARYING) &&
            (part->kind != TERM_AT_MOST_ZERO || (part->traits & (TRAIT_REAL | TRAIT_DATA))) &&
            presume(analysis, PRESUMED_UNKNOWN_TEST, read->span))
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
                     Witness *witness, Model *model) {
    Analysis *analysis = history->analysis;
    Terms *terms = analysis->terms;
    const Access *read = use->unprepared_read;
    Term *size = use->object->size;
    if ((read->offset->traits & TRAITS_UNCERTAIN) ||
        is_bounded_by_unknown(terms, read->guard, read->offset) || !has_real_shape(use->run) ||
        g_hash_table_contains(history->sampled, use->object) || !size || !term_is_constant(size) ||
        (may_be_written(analysis, writes, terms->one, MAX(read->offset->low, 0)) &&
         may_be_written(analysis, writes, terms->one, MIN(read->offset->high, size->value - 1))))
        return false;
    Term *happens =
        term_and(terms, term_and(terms, condition, term_and(terms, read->guard, read->presumed)),
                 term_and(terms, term_le(terms, terms->zero, read->offset),
                          term_lt(terms, read->offset, size)));
    for (int sign = 1; sign >= -1 && SOLVE(analysis->solver, model, happens) == ANSWER_YES;
         sign -= 2) {
        solver_minimize(analysis->solver, happens, term_scale(terms, read->offset, sign), model);
        *witness =
            (Witness){read, thread_in(use->run, model, NULL), model_value(model, read->offset)};
        if (!may_be_written(analysis, writes, terms->one, witness->byte))
            return true;
    }
    return false;
}

// What the kernel makes of garbage. A thread's garbage goes to its own element, if it has one.
static bool matters(History *history, const Launch *launch, const Model *thread) {
    if (launch_exposes_data(launch))
        return true;
    g_autoptr(GArray) stains = g_array_new(FALSE, FALSE, sizeof(Stain));
    for (guint i = 0; i < launch->uses->len; i++) {
        const Use *use = launch->uses->pdata[i];
        if (!use->write)
            continue;
        bool is_own = thread && use->writes->len == 1 &&
                      !(use->write->offset->traits & TRAITS_UNCERTAIN) &&
                      model_value(thread, use->write->guard);
        Stain stain = {use->object, is_own ? model_value(thread, use->write->offset) : -1};
        g_array_append_val(stains, stain);
    }
    return reaches_a_use(history->analysis, history->walk, history->index, stains, USE_POSSIBLE);
}

static void check_use(History *history, const Event *event, const Use *use) {
    Analysis *analysis = history->analysis;
    const Access *read = use->unprepared_read;
    if (!read || !use->object->starts_unset || g_hash_table_contains(history->settled, use->object))
        return;
    const GPtrArray *writes = g_hash_table_lookup(history->writes, use->object);
    Term *condition = read_condition(analysis, use);
    UnwrittenRead found = {
        .event = event, .object = use->object, .is_partly_written = writes != NULL};
    Model thread;
    if ((writes ? find_gap(history, use, writes, condition, &found.witness, &thread)
                : find_witness(analysis, use->run, read, condition, &found.witness)) &&
        matters(history, event->launch, writes ? &thread : NULL) &&
        event_admits(analysis, event, launch_points_to(event->launch, use->object, read)))
        g_array_append_val(history->found, found);
}

// A loaded integer that is held against a bound is an index, which is presumed to be in range.
static bool tests_values(Term *guard) {
    for (int i = 0; i < term_conjunct_count(guard); i++) {
        const Term *test = term_conjunct(guard, i);
        unsigned unknowns = test->traits & TRAITS_UNCERTAIN;
        if (unknowns && (!(unknowns & TRAIT_DATA) || !(test->traits & TRAIT_THREAD) ||
                         (unknowns & (TRAIT_GUESS | TRAIT_COLLECTIVE | TRAIT_TICKET)) ||
                         test->kind == TERM_AT_MOST_ZERO))
            return false;
    }
    return true;
}

static bool is_sum_of_indices(Term *offset) {
    for (int i = 0; i < term_part_count(offset); i++)
        if (term_part(offset, i)->kind != TERM_SYMBOL)
            return false;
    return true;
}

// Each thread has an element of its own, and for some data the first takes no path that writes it.
static bool is_skipped_for_some_data(Analysis *analysis, const GPtrArray *writes, int64_t byte) {
    Terms *terms = analysis->terms;
    Term *offset = ((const Access *)writes->pdata[0])->offset, *written = terms->zero;
    for (guint i = 0; i < writes->len; i++) {
        const Access *write = writes->pdata[i];
        if (write->offset != offset || !tests_values(write->guard))
            return false;
        written = term_or(terms, written, write->guard);
    }
    Term *owns = term_eq(terms, offset, term_constant(terms, byte));
    return (written->traits & TRAIT_DATA) && (offset->traits & TRAIT_THREAD) &&
           !(offset->traits & TRAIT_OPEN) && is_sum_of_indices(offset) &&
           SOLVE(analysis->solver, NULL, owns, term_not(terms, written)) == ANSWER_YES;
}

static bool is_copied_to_a_use(History *history, const Transfer *transfer, int64_t into,
                               UseKind kind) {
    g_autoptr(GArray) stains = g_array_new(FALSE, FALSE, sizeof(Stain));
    Stain stain = {transfer->to.object, into < 0 ? -1 : transfer->to.offset->value + into};
    g_array_append_val(stains, stain);
    return reaches_a_use(history->analysis, history->walk, history->index, stains, kind);
}

// Tries the first byte, and the last if the sizes are the program's own.
static bool find_copied_gap(History *history, const Transfer *transfer, const GPtrArray *writes,
                            UnwrittenRead *found) {
    Analysis *analysis = history->analysis;
    if (transfer->rows || !term_is_constant(transfer->from.offset) ||
        !term_is_constant(transfer->to.offset))
        return false;
    int64_t start = transfer->from.offset->value;
    bool has_end = term_is_constant(transfer->bytes) && transfer->bytes->value > 0 &&
                   !g_hash_table_contains(history->sampled, found->object);
    for (int end = 0; end <= has_end; end++) {
        int64_t into = end ? transfer->bytes->value - 1 : 0;
        found->witness.byte = start + into;
        if ((start == 0 || has_end) &&
            !may_be_written(analysis, writes, analysis->terms->one, start + into) &&
            is_copied_to_a_use(history, transfer, into, USE_POSSIBLE))
            return true;
    }
    found->witness.byte = start;
    found->depends_on_data = true;
    return is_skipped_for_some_data(analysis, writes, start) &&
           is_copied_to_a_use(history, transfer, 0, USE_SURE);
}

static void check_download(History *history, const Event *event) {
    const Transfer *transfer = event->transfer;
    const Object *object = transfer->from.object, *to = transfer->to.object;
    if (!object || !to || !object->starts_unset || to->space == SPACE_DEVICE ||
        transfer_says_device(transfer, true) || event->is_captured || transfer->bytes->high <= 0 ||
        g_hash_table_contains(history->settled, object) ||
        g_hash_table_contains(history->unused, object))
        return;
    const GPtrArray *writes = g_hash_table_lookup(history->writes, object);
    UnwrittenRead found = {.event = event, .object = object, .is_partly_written = writes != NULL};
    if (writes)
        found.write = writes->pdata[0];
    if ((writes ? find_copied_gap(history, transfer, writes, &found)
                : is_copied_to_a_use(history, transfer, -1, USE_POSSIBLE)) &&
        event_can_happen(history->analysis, event))
        g_array_append_val(history->found, found);
}

// What a call that writes no array makes of its input goes to the host.
static void check_library_reads(History *history, const Event *event) {
    g_autoptr(GArray) stains = g_array_new(FALSE, FALSE, sizeof(Stain));
    for (int i = 0; i < event->region_count; i++) {
        Stain stain = {event->regions[i].pointer.object, -1};
        if (event->regions[i].writes)
            g_array_append_val(stains, stain);
    }
    for (int i = 0; i < event->region_count && !event->is_captured; i++) {
        const Object *object = event->regions[i].pointer.object;
        UnwrittenRead found = {.event = event, .object = object};
        if (event->regions[i].reads && object->starts_unset &&
            !g_hash_table_contains(history->settled, object) &&
            !g_hash_table_contains(history->writes, object) &&
            !g_hash_table_contains(history->unused, object) &&
            (!stains->len || reaches_a_use(history->analysis, history->walk, history->index, stains,
                                           USE_POSSIBLE)) &&
            event_can_happen(history->analysis, event))
            g_array_append_val(history->found, found);
    }
}

// Made of indices that are multiplied by sizes and added up, so that it is zero only if all are.
static bool only_grows(Term *offset) {
    for (int i = 0; i < term_part_count(offset); i++) {
        Term *part = term_part(offset, i);
        int count = part->kind == TERM_PRODUCT ? part->count : 1, indices = 0;
        for (int j = 0; j < count; j++) {
            const Term *factor = count > 1 ? part->args[j] : part;
            if ((factor->traits & TRAITS_VARYING) && (factor->kind != TERM_SYMBOL || factor->count))
                return false;
            indices += (factor->traits & TRAITS_VARYING) != 0;
        }
        if (term_factor(offset, i) < 0 || indices != 1)
            return false;
    }
    return term_offset(offset) == 0;
}

// Where the grid or a stride is not known, a guard against the border still keeps a write from the
// first element. Returns a write of all the others, or NULL.
static const Access *all_but_border(History *history, const Access *write) {
    Terms *terms = history->analysis->terms;
    Term *known = term_conjuncts_without(terms, write->guard, TRAITS_UNCERTAIN);
    if (!(write->offset->traits & TRAIT_BLOCK) || !only_grows(write->offset))
        return NULL;
    g_autoptr(GPtrArray) indices = term_symbols(terms, write->offset, TRAITS_VARYING);
    for (guint i = 0; i < indices->len; i++)
        known = term_replace(terms, known, indices->pdata[i], terms->zero);
    if (!term_is_false(known))
        return NULL;
    Access rest = {.offset = term_constant(terms, write->size),
                   .size = LARGEST_GPU_BYTES,
                   .guard = terms->one,
                   .span = write->span};
    return arena_copy(history->analysis->arena, &rest, sizeof rest);
}

static void add_kernel_writes(History *history, const Event *event, const Use *use) {
    const KernelRun *run = use->run;
    bool is_placed = !event->is_captured && !run->is_grid_assumed && !run->is_block_assumed;
    for (guint i = 0; i < use->writes->len; i++) {
        const Access *write = use->writes->pdata[i];
        if (!is_placed || (write->offset->traits & TRAITS_UNCERTAIN))
            write = event->is_captured ? NULL : all_but_border(history, write);
        add_write(history, use->object, write);
    }
    if (run->picked && use->writes->len)
        g_hash_table_add(history->sampled, use->object);
    if (use->escapes)
        add_write(history, use->object, NULL);
}

// A kernel may use its argument only on other targets.
static void note_unused(History *history, const Launch *launch) {
    for (guint i = 0; i < launch->reachable->len; i++) {
        bool is_used = false;
        for (guint j = 0; j < launch->uses->len; j++) {
            const Use *use = launch->uses->pdata[j];
            is_used |= use->object == launch->reachable->pdata[i] && (use->read || use->write);
        }
        if (!is_used)
            g_hash_table_add(history->unused, launch->reachable->pdata[i]);
    }
}

static void follow_launch(History *history, const Event *event) {
    const Launch *launch = event->launch;
    bool is_known = launch->is_fully_known, writes_anywhere = !is_known;
    for (guint i = 0; i < launch->uses->len && is_known; i++) {
        const Use *use = launch->uses->pdata[i];
        if (!event->is_captured)
            check_use(history, event, use);
        add_kernel_writes(history, event, use);
        writes_anywhere |= use->object->space == SPACE_UNKNOWN && (use->write || use->escapes);
    }
    note_unused(history, launch);
    for (guint i = 0; writes_anywhere && i < launch->reachable->len; i++)
        add_write(history, launch->reachable->pdata[i], NULL);
}

GArray *find_unwritten_reads(Analysis *analysis, const HostWalk *walk) {
    Arena *arena = arena_new();
    History history = {.analysis = analysis,
                       .walk = walk,
                       .arena = arena,
                       .sampled = arena_table(arena),
                       .unused = arena_table(arena),
                       .writes = arena_table(arena),
                       .settled = arena_table(arena),
                       .found = g_array_new(FALSE, FALSE, sizeof(UnwrittenRead))};
    for (; history.index < walk->events->len; history.index++) {
        const Event *event = walk->events->pdata[history.index];
        if (event->transfer)
            check_download(&history, event);
        if (event->library)
            check_library_reads(&history, event);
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
