#include "lint/analysis/kernel/divergence.h"

#include "lint/analysis/kernel/unset_shared.h"
#include "lint/analysis/memory/warp_lanes.h"
#include "lint/cuda/arch.h"

typedef struct {
    Analysis *analysis;
    Terms *terms;
    KernelRun *run;
    const Barrier *barrier;
    Substitution *other; // to the thread that may be absent
    unsigned varying;    // how the threads that must meet differ
    bool takes_any_size; // a loop may end at any bound that the kernel is given
} Meeting;

// v > __shfl_down_sync(mask, v, 16): one exchange between pairs of lanes cannot make data uniform.
static bool is_once_exchanged(Terms *terms, Term *test) {
    g_autoptr(GPtrArray) pieces = term_pieces(terms, test, TRAIT_COLLECTIVE);
    for (guint i = 0; i < pieces->len; i++) {
        const Term *piece = pieces->pdata[i];
        const SyncModel *model = collective_of(piece);
        if (piece->symbol &&
            !(model && piece->count == 3 && !(piece->args[1]->traits & TRAIT_COLLECTIVE) &&
              (model->effect == SYNC_SHIFT_UP || model->effect == SYNC_SHIFT_DOWN ||
               model->effect == SYNC_BUTTERFLY) &&
              varies_with_data(terms, piece->args[1], TRAIT_THREAD)))
            return false;
    }
    return true;
}

// A test against an unknown is presumed not to part two threads, unless it guards a global index in
// a kernel whose sizes are all out of sight. A loop's bound is no sign that the author expects
// spare threads.
static bool may_part(const Meeting *meeting, Term *test) {
    const KernelRun *run = meeting->run;
    const Barrier *barrier = meeting->barrier;
    // An early return before a collective is presumed to take whole warps.
    bool may_be_ragged = !run->host && (!barrier->group || term_is_false(barrier->exited));
    unsigned unknown = test->traits & TRAITS_UNCERTAIN;
    bool guards_index = may_be_ragged && unknown == TRAIT_PARAMETER &&
                        ((test->traits & (TRAIT_BLOCK | TRAIT_COUNTER)) == TRAIT_BLOCK ||
                         (meeting->takes_any_size && test->kind == TERM_AT_MOST_ZERO));
    bool tests_data =
        !(unknown & (TRAIT_GUESS | TRAIT_TICKET)) &&
        (!(unknown & TRAIT_COLLECTIVE) ||
         (barrier->mask && (barrier->mask->low == UINT32_MAX || barrier->is_maskless) &&
          is_once_exchanged(meeting->terms, test))) &&
        varies_with_data(meeting->terms, test, TRAIT_THREAD);
    // What an assertion in a loop has let through cannot be told from the loop's other exits.
    tests_data &=
        (barrier->trapped->traits & (TRAIT_COUNTER | TRAIT_DATA)) != (TRAIT_COUNTER | TRAIT_DATA);
    bool is_by_stand_in = run->host && run->is_grid_assumed && (test->traits & TRAIT_COUNTER) &&
                          (test->traits & TRAIT_BLOCK);
    // The lanes that an index leaves out are followed as unset values, to where they do harm.
    if (barrier->is_maskless && !tests_data)
        return false;
    return !is_by_stand_in &&
           (!unknown || guards_index || (tests_data && !is_obscure(meeting->terms, test)));
}

static Term *parting_tests(const Meeting *meeting) {
    Term *guard = meeting->barrier->guard, *tests = meeting->terms->one;
    for (int i = 0; i < term_conjunct_count(guard); i++) {
        Term *test = term_conjunct(guard, i);
        if (!(test->traits & meeting->varying))
            continue;
        if (may_part(meeting, test))
            tests = term_and(meeting->terms, tests, test);
        else
            presume(meeting->analysis, PRESUMED_WHOLE_GROUPS, meeting->barrier->span);
    }
    return tests;
}

// When the other thread is one that the barrier waits for.
static Term *is_expected(const Meeting *meeting) {
    Terms *terms = meeting->terms;
    const KernelRun *run = meeting->run;
    const Barrier *barrier = meeting->barrier;
    if (!barrier->group)
        return terms->one;
    Term *named = mask_names(terms, run, barrier->is_maskless ? NULL : barrier->mask,
                             substitute(meeting->other, run_lane(terms, run)));
    if (!named)
        return terms->zero;
    // The rows of a block that is not known are presumed to be whole warps.
    for (int axis = 1; axis < 3 && run->is_block_assumed; axis++) {
        Term *index = run->thread[axis];
        named = term_and(terms, named, term_eq(terms, index, substitute(meeting->other, index)));
    }
    Term *group = term_div(terms, run->thread_rank, term_constant(terms, barrier->group));
    return term_and(terms, named, term_eq(terms, group, substitute(meeting->other, group)));
}

// The one store that fills the object before the read; NULL if there are others.
static const Access *only_store(const KernelRun *run, const Access *read) {
    const Access *store = NULL;
    for (guint i = 0; i < run->accesses->len; i++) {
        const Access *access = run->accesses->pdata[i];
        if (access->object != read->object || access->kind == ACCESS_READ ||
            access->order > read->order)
            continue;
        if (store || access->kind != ACCESS_WRITE)
            return NULL;
        store = access;
    }
    return store;
}

// Whether some unknown that has no part in `tests` may keep the read within what was stored.
static bool has_own_limit(Terms *terms, const Access *read, Term *tests) {
    for (int i = 0; i < term_conjunct_count(read->guard); i++) {
        Term *test = term_conjunct(read->guard, i);
        if (!(test->traits & TRAITS_VARYING) || term_has_conjunct(tests, test))
            continue;
        g_autoptr(GPtrArray) unknowns = term_symbols(terms, test, TRAITS_UNCERTAIN);
        for (guint j = 0; j < unknowns->len; j++)
            if (!term_contains(terms, tests, unknowns->pdata[j]))
                return true;
    }
    return read->offset->traits & TRAITS_UNCERTAIN;
}

// When a thread that stays reads the very element that the absent one would have stored.
static Term *reads_absent_part(const Meeting *meeting, Term *tests) {
    Terms *terms = meeting->terms;
    const KernelRun *run = meeting->run;
    for (guint i = 0; i < run->accesses->len; i++) {
        const Access *read = run->accesses->pdata[i];
        if (read->order < meeting->barrier->order || read->kind != ACCESS_READ ||
            read->object->space != SPACE_SHARED || has_own_limit(terms, read, tests))
            continue;
        const Access *store = only_store(run, read);
        if (!store || store->order > meeting->barrier->order ||
            store->guard != meeting->barrier->guard ||
            (store->offset->traits & (TRAITS_UNCERTAIN | TRAIT_COUNTER)) ||
            !(store->offset->traits & TRAIT_THREAD))
            continue;
        Term *reads =
            term_and(terms, term_and(terms, read->guard, read->presumed),
                     term_eq(terms, read->offset, substitute(meeting->other, store->offset)));
        if (SOLVE(meeting->analysis->solver, NULL, reads,
                  term_ne(terms, read->offset, store->offset),
                  term_not(terms, substitute(meeting->other, tests))) == ANSWER_YES)
            return term_and(terms, reads, term_ne(terms, read->offset, store->offset));
    }
    return terms->zero;
}

// Nobody waits for a thread that has left the kernel, but others may need what it was to provide.
static Term *is_missed(const Meeting *meeting, Term *tests) {
    Terms *terms = meeting->terms;
    const Barrier *barrier = meeting->barrier;
    Term *stays = term_not(terms, substitute(meeting->other, barrier->exited));
    // The spare lanes of a size that was picked are on their way out, so only their values are
    // missed.
    if (barrier->is_maskless || (meeting->run->picked && barrier->mask &&
                                 ((tests->traits & TRAIT_BLOCK) || meeting->run->grid[0] == 1)))
        stays = terms->zero;
    if (barrier->source && !(barrier->source->traits & TRAITS_UNCERTAIN))
        return term_or(terms, stays,
                       term_eq(terms, barrier->source,
                               substitute(meeting->other, run_lane(terms, meeting->run))));
    if (!barrier->group && !term_is_true(stays)) {
        const GPtrArray *unset = run_unset_reads(meeting->analysis, meeting->run);
        if (unset->len && ((const Witness *)unset->pdata[0])->access->order > barrier->order)
            return terms->one;
        if (tests->traits & TRAITS_UNCERTAIN)
            return term_or(terms, stays, reads_absent_part(meeting, tests));
    }
    return stays;
}

// PTX ISA, shfl.sync and vote.sync: the lanes wait for "the same qualifiers and same membermask".
static bool are_of_one_kind(const Barrier *a, const Barrier *b) {
    return a->scope == b->scope && a->mask == b->mask && a->is_exchange == b->is_exchange &&
           (!a->is_exchange || g_str_equal(a->name, b->name));
}

static Term *count_after(const Barrier *barrier) {
    return barrier->is_exchange ? barrier->progress.exchanges : barrier->after[barrier->scope];
}

// Whole warps may meet at different statements, since the hardware counts arrivals. From sm_70 on,
// the lanes of a mask may too.
static Term *meets_elsewhere(const Meeting *meeting) {
    Terms *terms = meeting->terms;
    const Barrier *barrier = meeting->barrier;
    const GPtrArray *barriers = meeting->run->barriers;
    bool is_of_lanes = barrier->group && !barrier->is_maskless &&
                       !(barrier->is_exchange &&
                         arch_runs_warps_in_lockstep(meeting->analysis->options->targets[0]));
    Term *meets = terms->zero;
    for (guint i = 0; i < barriers->len && (barrier->scope == SCOPE_BLOCK || is_of_lanes); i++) {
        const Barrier *twin = barriers->pdata[i];
        if (!are_of_one_kind(twin, barrier))
            continue;
        // Counts that cannot be compared are presumed to match.
        const Term *lead = term_sub(terms, count_after(twin), count_after(barrier));
        Term *arm = term_conjuncts_without(terms, twin->guard, TRAITS_UNCERTAIN | TRAIT_COUNTER);
        if (lead == terms->zero || (lead->traits & (TRAITS_UNCERTAIN | TRAIT_COUNTER)))
            meets = term_or(terms, meets,
                            term_and(terms, term_not(terms, arm), substitute(meeting->other, arm)));
    }
    Term *warp = term_div(terms, meeting->run->thread_rank, term_constant(terms, WARP_SIZE));
    return is_of_lanes
               ? meets
               : term_and(terms, meets, term_ne(terms, warp, substitute(meeting->other, warp)));
}

static bool find_absent(const Meeting *meeting, Divergence *divergence) {
    Terms *terms = meeting->terms;
    const Barrier *barrier = meeting->barrier;
    Term *tests = parting_tests(meeting);
    if (term_is_true(tests) || is_obscure(terms, barrier->guard))
        return false;
    Term *needs[] = {term_not(terms, substitute(meeting->other, tests)),
                     term_not(terms, substitute(meeting->other, barrier->trapped)),
                     is_expected(meeting),
                     barrier->guard,
                     barrier->presumed,
                     is_missed(meeting, tests),
                     NULL};
    int count = G_N_ELEMENTS(needs) - 1;
    if (solver_check(meeting->analysis->solver, needs, count, NULL) == ANSWER_NO)
        return false;
    needs[count++] = term_not(terms, meets_elsewhere(meeting));
    Model model;
    Answer answer = solver_check(meeting->analysis->solver, needs, count, &model);
    if (answer == ANSWER_NO)
        presume(meeting->analysis, PRESUMED_WHOLE_GROUPS, barrier->span);
    if (answer != ANSWER_YES)
        return false;
    *divergence =
        (Divergence){.caller = thread_in(meeting->run, &model, NULL),
                     .absent = thread_in(meeting->run, &model, meeting->other),
                     .has_left = model_value(&model, substitute(meeting->other, barrier->exited)),
                     .cause = tests};
    return true;
}

// A test of an unknown may be what keeps such a lane away, as may the size of an unknown block.
static bool find_outsider(const Meeting *meeting, Divergence *divergence) {
    Terms *terms = meeting->terms;
    const KernelRun *run = meeting->run;
    const Barrier *barrier = meeting->barrier;
    Term *named = mask_names(terms, run, barrier->mask, run_lane(terms, run));
    if (!named || term_is_true(named) || run->is_block_assumed)
        return false;
    for (int i = 0; i < term_conjunct_count(barrier->guard); i++) {
        const Term *test = term_conjunct(barrier->guard, i);
        if ((test->traits & TRAIT_THREAD) && (test->traits & TRAITS_UNCERTAIN & ~named->traits))
            return false;
    }
    Model model;
    if (SOLVE(meeting->analysis->solver, &model, term_not(terms, named), barrier->guard,
              barrier->presumed) != ANSWER_YES)
        return false;
    *divergence = (Divergence){
        .caller = thread_in(run, &model, NULL), .is_outside_mask = true, .cause = barrier->mask};
    return true;
}

bool find_lane_beyond_block(Analysis *analysis, const KernelRun *run, const Barrier *barrier,
                            Divergence *divergence) {
    Terms *terms = analysis->terms;
    int64_t threads = run->block[0] * run->block[1] * run->block[2], lanes = threads % WARP_SIZE;
    Model model;
    if (!lanes || !barrier->source || barrier->mask->high < UINT32_MAX ||
        (barrier->source->traits & TRAITS_UNCERTAIN) || is_obscure(terms, barrier->guard) ||
        SOLVE(analysis->solver, &model,
              term_le(terms, term_constant(terms, threads - lanes), run->thread_rank),
              term_le(terms, term_constant(terms, lanes), barrier->source),
              term_lt(terms, barrier->source, term_constant(terms, WARP_SIZE)), barrier->guard,
              barrier->presumed) != ANSWER_YES)
        return false;
    *divergence = (Divergence){.caller = thread_in(run, &model, NULL)};
    return true;
}

bool run_may_split_warps(const KernelRun *run) {
    for (guint i = 0; i < run->barriers->len && run->picked; i++) {
        const Barrier *barrier = run->barriers->pdata[i];
        for (int j = 0; barrier->group && j < term_conjunct_count(barrier->guard); j++) {
            unsigned traits = term_conjunct(barrier->guard, j)->traits;
            if ((traits & TRAIT_THREAD) && (traits & TRAIT_BLOCK) && !(traits & TRAITS_UNCERTAIN))
                return true;
        }
    }
    return false;
}

bool find_divergence(Analysis *analysis, KernelRun *run, const Barrier *barrier,
                     bool takes_any_size, Divergence *divergence) {
    bool spans_grid = barrier->scope == SCOPE_GRID;
    Meeting meeting = {analysis,      analysis->terms,
                       run,           barrier,
                       NULL,          TRAIT_THREAD | (spans_grid ? TRAIT_BLOCK : 0),
                       takes_any_size};
    if (run->ordering.is_ragged && !barrier->group)
        return false;
    if (find_outsider(&meeting, divergence))
        return true;
    if (!(barrier->guard->traits & meeting.varying))
        return false;
    if (!run->ordering.fellows[spans_grid])
        run->ordering.fellows[spans_grid] =
            arena_adopt(run->arena, other_thread(analysis->terms, run, spans_grid, false),
                        (GDestroyNotify)substitution_free);
    meeting.other = run->ordering.fellows[spans_grid];
    return find_absent(&meeting, divergence);
}
