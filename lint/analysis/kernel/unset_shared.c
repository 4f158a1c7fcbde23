// The lowest and the highest byte of each read are tried, in the first block and in the last.
#include "lint/analysis/kernel/unset_shared.h"
#include "lint/analysis/kernel/host_conditions.h"

#include <string.h>

enum { MOST_READS = 48, MOST_WRITES = 12, MOST_HOPS = 200 };

typedef struct {
    Analysis *analysis;
    Terms *terms;
    const KernelRun *run;
    const Access *read;
    GPtrArray *writes; // that come before it
} SharedRead;

bool may_be_written(Analysis *analysis, const GPtrArray *writes, Term *condition, int64_t byte) {
    Terms *terms = analysis->terms;
    for (guint i = 0; i < writes->len; i++) {
        const Access *write = writes->pdata[i];
        Term *covers =
            term_and(terms, term_le(terms, write->offset, term_constant(terms, byte)),
                     term_lt(terms, term_constant(terms, byte - write->size), write->offset));
        if (SOLVE(analysis->solver, NULL, covers, condition,
                  term_conjuncts_without(terms, write->guard, TRAITS_UNCERTAIN)) != ANSWER_NO)
            return true;
    }
    return false;
}

static Term *in_block(const SharedRead *query, bool is_last) {
    Term *all = query->terms->one;
    for (int axis = 0; axis < 3; axis++)
        all = term_and(
            query->terms, all,
            term_eq(query->terms, query->run->block_index[axis],
                    term_constant(query->terms, is_last ? query->run->grid[axis] - 1 : 0)));
    return all;
}

static bool is_what_was_read(const Term *value, const Access *read) {
    return value && value->kind == TERM_SYMBOL &&
           (read->size > 8 || (value->count == 2 && value->args[1] == read->offset));
}

// Text order says nothing across the arms of a branch; the count of barriers passed does.
static bool comes_later(Terms *terms, const Access *write, const Access *read) {
    for (Scope scope = SCOPE_WARP; scope <= SCOPE_BLOCK; scope++)
        if (term_sub(terms, read->phase[scope], write->phase[scope])->low > 0)
            return false;
    return write->order > read->order;
}

// That the first `count` of the block's and then the thread's indices are the model's.
static Term *at_indices(const SharedRead *query, const Model *model, int count) {
    Terms *terms = query->terms;
    Term *all = terms->one;
    for (int i = 0; i < count; i++) {
        Term *index = i < 3 ? query->run->block_index[i] : query->run->thread[i - 3];
        all = term_and(terms, all,
                       term_eq(terms, index, term_constant(terms, model_value(model, index))));
    }
    return all;
}

static bool is_passed_on(const SharedRead *query, const Model *model, int *hops);

// What the model's thread stores in shared memory matters only to the threads that read it there.
static bool is_taken_up(const SharedRead *query, const Access *store, const Model *model,
                        int *hops) {
    Terms *terms = query->terms;
    if (store->object->space != SPACE_SHARED ||
        (store->offset->traits & (TRAITS_UNCERTAIN | TRAIT_COUNTER)))
        return true;
    Term *byte = term_constant(terms, model_value(model, store->offset));
    for (guint i = 0; i < query->run->accesses->len; i++) {
        SharedRead next = *query;
        next.read = query->run->accesses->pdata[i];
        Model reader;
        if (next.read->object != store->object || next.read->kind == ACCESS_WRITE ||
            next.read->order <= store->order)
            continue;
        if (--*hops < 0 ||
            (SOLVE(query->analysis->solver, &reader, term_le(terms, next.read->offset, byte),
                   term_lt(terms, byte, term_plus(terms, next.read->offset, next.read->size)),
                   at_indices(query, model, 3), next.read->guard) == ANSWER_YES &&
             is_passed_on(&next, &reader, hops)))
            return true;
    }
    return false;
}

// Garbage does no harm unless it may get to a store outside the block. After so many `hops` from
// thread to thread, it is taken to.
static bool is_passed_on(const SharedRead *query, const Model *model, int *hops) {
    const KernelRun *run = query->run;
    Term *thread = at_indices(query, model, 6);
    if (query->read->kind == ACCESS_ATOMIC)
        return true;
    // A shuffle passes it to other lanes; but in a scan, those past the data feed only one another.
    for (guint i = 0; i < run->barriers->len; i++) {
        const Barrier *next = run->barriers->pdata[i];
        if (next->order == query->read->order + 1 &&
            (strstr(next->name, "shfl") || strstr(next->name, "reduce")))
            return !strstr(next->name, "shfl_up");
        if (next->order > query->read->order && strstr(next->name, "shfl_up"))
            return false;
        if (next->order > query->read->order)
            break;
    }
    for (guint i = 0; i < run->accesses->len; i++) {
        const Access *later = run->accesses->pdata[i];
        // Moving garbage within shared memory is not yet using it.
        if (later->order == query->read->order + 1 && later->object->space == SPACE_SHARED &&
            is_what_was_read(later->value, query->read))
            return false;
        if (later->order > query->read->order && later->kind != ACCESS_READ &&
            (!later->value || (later->value->traits & TRAIT_DATA)) &&
            SOLVE(query->analysis->solver, NULL, thread, later->guard) == ANSWER_YES &&
            is_taken_up(query, later, model, hops))
            return true;
    }
    return false;
}

// A value that the whole block loads may be what tells the first iteration of a loop from the
// others.
static bool tests_block_flag(Term *guard) {
    for (int i = 0; i < term_conjunct_count(guard); i++)
        if ((term_conjunct(guard, i)->traits & (TRAIT_DATA | TRAIT_THREAD)) == TRAIT_DATA)
            return true;
    return false;
}

// Whether a later write may have set, in an earlier iteration of this loop, what the read finds.
// One that steps along with the read has not, nor has one beyond a barrier that the loop does not
// hold.
static bool may_come_round(Terms *terms, const Access *write, const Access *read,
                           const Term *counter) {
    Term *phase = read->phase[SCOPE_BLOCK];
    if (write->offset == read->offset &&
        term_part_count(term_sub(terms, read->offset,
                                 term_parts_without(terms, read->offset, TRAIT_COUNTER))) == 1 &&
        term_factor_of(read->offset, counter))
        return false;
    return !term_is_constant(phase) || write->phase[SCOPE_BLOCK]->low <= phase->value;
}

// Collects the earlier writes, and returns when no later one can have come round a loop before the
// read. False if some write may go anywhere.
static Term *collect_writes(SharedRead *query) {
    Terms *terms = query->terms;
    const Access *read = query->read;
    Term *first_iteration = terms->one;
    g_autoptr(GPtrArray) counters =
        term_symbols(terms, term_add(terms, read->offset, read->guard), TRAIT_COUNTER);
    for (guint i = 0; i < query->run->accesses->len; i++) {
        const Access *write = query->run->accesses->pdata[i];
        if (write->object != read->object || write->kind == ACCESS_READ || write == read)
            continue;
        // Where warps have roles, the text of a producer may stand after that of its consumers.
        if (comes_later(terms, write, read) &&
            !(query->run->schedule && write->guard != read->guard)) {
            if (tests_block_flag(read->guard) &&
                presume(query->analysis, PRESUMED_FIRST_PASS_FLAG, read->span))
                return terms->zero;
            for (guint j = 0; j < counters->len; j++)
                if (may_come_round(terms, write, read, counters->pdata[j]))
                    first_iteration = term_and(terms, first_iteration,
                                               term_eq(terms, counters->pdata[j], terms->zero));
        } else if (write->kind == ACCESS_ESCAPE || (write->offset->traits & TRAITS_UNCERTAIN) ||
                   query->writes->len == MOST_WRITES || query->run->is_block_assumed ||
                   (write->offset == read->offset &&
                    term_and(terms, write->guard, read->guard) == read->guard)) {
            return terms->zero;
        } else {
            g_ptr_array_add(query->writes, (void *)write);
        }
    }
    return first_iteration;
}

static bool find_unset(const SharedRead *query, Term *first_iteration, Witness *witness) {
    Terms *terms = query->terms;
    Solver *solver = query->analysis->solver;
    const Access *read = query->read;
    Term *happens = term_and(terms, first_iteration, term_and(terms, read->guard, read->presumed));
    if (term_is_false(happens) || is_obscure(terms, read->guard) ||
        (query->writes->len && ((read->offset->traits & TRAITS_UNCERTAIN) ||
                                is_bounded_by_unknown(terms, read->guard, read->offset))))
        return false;
    bool depends_on_block = read->guard->traits & TRAIT_BLOCK;
    for (guint i = 0; i < query->writes->len; i++)
        depends_on_block |=
            (((const Access *)query->writes->pdata[i])->guard->traits & TRAIT_BLOCK) != 0;
    for (int probe = 0; probe < (depends_on_block && !query->run->is_grid_assumed ? 4 : 2);
         probe++) {
        Term *block = in_block(query, probe >= 2), *there = term_and(terms, happens, block);
        Model model;
        if (SOLVE(solver, &model, there) != ANSWER_YES)
            continue;
        if (query->writes->len)
            solver_minimize(solver, there, term_scale(terms, read->offset, probe % 2 ? 1 : -1),
                            &model);
        int64_t byte = model_value(&model, read->offset);
        if (may_be_written(query->analysis, query->writes, block, byte))
            continue;
        *witness = (Witness){read, thread_in(query->run, &model, NULL), byte};
        if (is_passed_on(query, &model, &(int){MOST_HOPS}))
            return true;
        presume(query->analysis, PRESUMED_MOVED_GARBAGE, read->span);
    }
    return false;
}

// The one size whose remainder limits the read, which shows that any value is expected.
static Term *ragged_size(Terms *terms, const Access *read) {
    g_autoptr(GPtrArray) pieces = term_pieces(terms, read->guard, SIZE_TRAITS);
    for (guint i = 0; i < pieces->len; i++) {
        Term *piece = pieces->pdata[i];
        if (piece->kind != TERM_MOD ||
            (piece->traits & TRAITS_UNCERTAIN & ~(TRAITS_FREE | TRAIT_OPAQUE)))
            continue;
        g_autoptr(GPtrArray) sizes = term_symbols(terms, piece, SIZE_TRAITS);
        if (sizes->len == 1 && !(piece->traits & TRAIT_FIXED))
            return sizes->pdata[0];
    }
    return NULL;
}

static Access *sampled(Arena *arena, const Valuation *sample, const Access *access) {
    g_autoptr(Substitution) numbers = valuation_bindings(sample);
    Access copy = access_with(sample->terms, access, numbers);
    return arena_copy(arena, &copy, sizeof copy);
}

// A tile that is filled up to a size is read in groups, and the last group may pass its end.
static bool find_unset_tail(const SharedRead *query, Term *first_iteration, Witness *witness) {
    enum { SAMPLE_COUNT = 13 };
    Terms *terms = query->terms;
    const KernelRun *run = query->run;
    Term *size = query->writes->len && run->host ? ragged_size(terms, query->read) : NULL;
    Term *count = term_constant(terms, SAMPLE_COUNT);
    if (!size || term_is_false(first_iteration) || !host_allows(query->analysis, run, size, count))
        return false;
    Valuation sample = {terms, 1, {size}, {SAMPLE_COUNT}};
    SharedRead tail = *query;
    tail.read = sampled(run->arena, &sample, query->read);
    tail.writes = arena_list(run->arena);
    for (guint i = 0; i < query->writes->len; i++)
        g_ptr_array_add(tail.writes, sampled(run->arena, &sample, query->writes->pdata[i]));
    return find_unset(&tail, first_iteration, witness);
}

const GPtrArray *run_unset_reads(Analysis *analysis, KernelRun *run) {
    if (run->unset_reads)
        return run->unset_reads;
    run->unset_reads = arena_list(run->arena);
    for (guint i = 0, reads = 0; i < run->accesses->len && reads < MOST_READS; i++) {
        const Access *access = run->accesses->pdata[i];
        bool is_read = access->kind == ACCESS_READ ||
                       (access->kind == ACCESS_ATOMIC && !access->ignores_old_value);
        Witness witness;
        // After a wider synchronisation, other blocks or unseen code may have written it.
        if (!is_read || access->object->space != SPACE_SHARED ||
            !object_has_true_size(access->object) || has_witness_at(run->unset_reads, access) ||
            access->phase[SCOPE_GRID] != analysis->terms->zero)
            continue;
        reads++;
        SharedRead query = {analysis, analysis->terms, run, access, arena_list(run->arena)};
        Term *first_iteration = collect_writes(&query);
        if (find_unset(&query, first_iteration, &witness) ||
            find_unset_tail(&query, first_iteration, &witness))
            g_ptr_array_add(run->unset_reads, arena_copy(run->arena, &witness, sizeof witness));
    }
    return run->unset_reads;
}
