// Two accesses are unordered if their threads have passed equally many barriers.
#include "lint/analysis/kernel/race_pair.h"

#include "lint/analysis/kernel/race_copies.h"
#include "lint/analysis/memory/warp_lanes.h"
#include "lint/cuda/arch.h"

enum { MOST_BRANCHES = 3 };

// What it rests on that two counts of barriers differ by `gap`.
static Verdict ground_of_gap(const Pairing *pairing, Term *gap) {
    Terms *terms = pairing->terms;
    Term *sure = term_parts_without(terms, gap, TRAITS_UNCERTAIN);
    const Term *rest = term_sub(terms, gap, sure);
    if (sure == gap || (sure->low > 0 && rest->low >= 0) || (sure->high < 0 && rest->high <= 0))
        return PROVED;
    g_autoptr(GPtrArray) guesses = term_symbols(terms, gap, TRAIT_GUESS);
    for (guint i = 0; i < guesses->len; i++)
        if (((const Term *)guesses->pdata[i])->symbol == pairing->analysis->unknown_syncs)
            return PRESUMED_POSSIBLE_BARRIER;
    return PRESUMED_BARRIER_COUNTS;
}

// Within a warp, each thread counts what it shares with the other's lane.
static Term *first_count(const Pairing *pairing, Term *count) {
    Term *lane = of_other(pairing, run_lane(pairing->terms, pairing->run));
    return term_replace(pairing->terms, count, pairing->run->ordering.partner, lane);
}

static Term *second_count(const Pairing *pairing, Term *count) {
    return term_replace(pairing->terms, of_other(pairing, count), pairing->run->ordering.partner,
                        run_lane(pairing->terms, pairing->run));
}

// What it takes of an access that its loop goes round once. What comes before the way out is made
// a second time.
static Term *in_only_round(Terms *terms, const Iteration *iteration, const Access *access) {
    if (!iteration_holds(iteration, access->order))
        return terms->one;
    return term_le(terms, iteration->counter,
                   term_constant(terms, access->guard == iteration->guard));
}

// The last iteration of a loop shares its phase with what follows the loop. To compare the two, a
// witness takes a loop of unknown length to go round once.
static Term *after_one_round(const Pairing *pairing, const Access *a, const Access *b, Term *gap) {
    Terms *terms = pairing->terms;
    const GPtrArray *iterations = pairing->run->ordering.iterations;
    Term *once = terms->one;
    for (guint i = 0; i < iterations->len && (gap->traits & TRAITS_UNCERTAIN); i++) {
        const Iteration *iteration = iterations->pdata[i];
        Term *counts[] = {iteration->count, of_other(pairing, iteration->count)};
        if (iteration_holds(iteration, a->order) == iteration_holds(iteration, b->order) ||
            !(iteration->count->traits & TRAITS_UNCERTAIN))
            continue;
        for (int j = 0; j < 2; j++) {
            gap = term_replace(terms, gap, counts[j], terms->one);
            once = term_and(terms, once, term_eq(terms, counts[j], terms->one));
        }
        once = term_and(terms, once,
                        term_and(terms, in_only_round(terms, iteration, a),
                                 of_other(pairing, in_only_round(terms, iteration, b))));
    }
    return term_is_true(once) ? terms->zero
                              : term_and(terms, once, term_surely_equal(terms, gap, terms->zero));
}

// Settles the tests in `count` that the condition holds.
static Term *given(const Pairing *pairing, Term *condition, Term *count) {
    enum { MOST_KEPT = 256 };
    Terms *terms = pairing->terms;
    Substitution *known = g_hash_table_lookup(pairing->settled_tests, condition);
    if (known)
        return substitute(known, count);
    if (g_hash_table_size(pairing->settled_tests) == MOST_KEPT)
        g_hash_table_remove_all(pairing->settled_tests);
    g_hash_table_insert(pairing->settled_tests, condition, known = substitution_new(terms));
    for (int i = 0; i < term_conjunct_count(condition); i++) {
        substitution_bind(known, term_conjunct(condition, i), terms->one);
        substitution_bind(known, term_not(terms, term_conjunct(condition, i)), terms->zero);
    }
    return substitute(known, count);
}

// x = tile[63 - t]; if (done) break; __syncthreads(); } tile[t] = x;
// A witness may also take the loop around `inner` to be left in its first iteration.
static Term *before_way_out(const Pairing *pairing, const Access *inner, const Access *outer,
                            bool is_other, Term *gap) {
    Terms *terms = pairing->terms;
    const GPtrArray *iterations = pairing->run->ordering.iterations;
    for (guint i = 0; i < iterations->len; i++) {
        const Iteration *iteration = iterations->pdata[i];
        if (!iteration_holds(iteration, inner->order) || outer->order <= iteration->last ||
            !(iteration->count->traits & TRAIT_GUESS) || !(iteration->ends->traits & TRAIT_DATA))
            continue;
        Term *counter = is_other ? of_other(pairing, iteration->counter) : iteration->counter;
        Term *leaves = term_and(terms, inner->guard, term_not(terms, iteration->ends));
        leaves = term_replace(terms, is_other ? of_other(pairing, leaves) : leaves, counter,
                              terms->zero);
        Term *known[] = {iteration->count, of_other(pairing, iteration->count), counter};
        for (size_t j = 0; j < G_N_ELEMENTS(known); j++)
            gap = term_replace(terms, gap, known[j], terms->zero);
        return term_and(terms, term_and(terms, leaves, term_eq(terms, counter, terms->zero)),
                        term_surely_equal(terms, given(pairing, leaves, gap), terms->zero));
    }
    return terms->zero;
}

static Need same_count(const Pairing *pairing, const Access *a, const Access *b, Term *left,
                       Term *right) {
    Terms *terms = pairing->terms;
    Term *gap = term_sub(terms, left, right);
    if (!(gap->traits & TRAITS_UNCERTAIN) || gap->low > 0 || gap->high < 0)
        return (Need){term_eq(terms, left, right), ground_of_gap(pairing, gap)};
    gap = given(pairing, term_and(terms, a->guard, of_other(pairing, b->guard)), gap);
    Term *same = term_surely_equal(terms, gap, terms->zero);
    if (term_is_false(same))
        same = term_or(terms, after_one_round(pairing, a, b, gap),
                       a->order < b->order ? before_way_out(pairing, a, b, false, gap)
                                           : before_way_out(pairing, b, a, true, gap));
    return (Need){same, ground_of_gap(pairing, gap)};
}

// Tests that decide on a block's barriers are uniform, or else the barrier is divergent.
static Term *for_whole_block(const Pairing *pairing, Term *count) {
    for (int axis = 0; axis < 3 && (count->traits & TRAIT_COLLECTIVE); axis++)
        count =
            term_replace(pairing->terms, count, pairing->run->thread[axis], pairing->terms->zero);
    return count;
}

// The arms of its branches in which a count of barriers is zero.
static Term *when_none(Terms *terms, Term *count, int depth) {
    for (int i = 0; i < term_part_count(count) && depth > 0; i++) {
        Term *part = term_part(count, i);
        if (part->kind == TERM_CHOICE)
            return term_choice(
                terms, part->args[0],
                when_none(terms, term_replace(terms, count, part, part->args[1]), depth - 1),
                when_none(terms, term_replace(terms, count, part, part->args[2]), depth - 1));
    }
    return term_constant(terms, count == terms->zero);
}

// Where iterations hold different numbers of barriers, the count has no closed form. Still, one
// iteration ends with the count that the next begins with, and the first begins with that before
// the loop. Returns the count of `inner` in those terms, to compare with `outer`; NULL if it has
// none.
static Term *across_head(const Pairing *pairing, const Access *inner, const Access *outer,
                         Term **condition) {
    Terms *terms = pairing->terms;
    const GPtrArray *iterations = pairing->run->ordering.iterations;
    for (guint i = 0; i < iterations->len; i++) {
        const Iteration *iteration = iterations->pdata[i];
        if (!iteration_holds(iteration, inner->order) || !(iteration->head->traits & TRAIT_GUESS) ||
            iteration->head == iteration->end)
            continue;
        Term *count = given(pairing, inner->guard, inner->phase[SCOPE_BLOCK]);
        if (outer->order < iteration->first &&
            count == given(pairing, inner->guard, iteration->head)) {
            *condition = term_eq(terms, iteration->counter, terms->zero);
            return iteration->entry;
        }
        // A test that may go either way can skip the barriers that are left in the iteration.
        Term *left = term_sub(terms, iteration->end, inner->phase[SCOPE_BLOCK]);
        *condition = when_none(
            terms, given(pairing, term_and(terms, inner->guard, iteration->repeats), left),
            MOST_BRANCHES);
        if (!term_is_false(*condition)) {
            return term_replace(terms, for_whole_block(pairing, iteration->head),
                                iteration->counter, term_plus(terms, iteration->counter, 1));
        }
    }
    return NULL;
}

static Need same_phase(const Pairing *pairing, const Access *a, const Access *b, Scope scope) {
    Terms *terms = pairing->terms;
    Term *left = first_count(pairing, a->phase[scope]);
    Term *right = second_count(pairing, b->phase[scope]);
    Need need = same_count(pairing, a, b, left, right);
    if (scope != SCOPE_BLOCK || !term_is_false(need.condition) || need.otherwise == PROVED)
        return need;
    left = for_whole_block(pairing, a->phase[scope]);
    right = of_other(pairing, for_whole_block(pairing, b->phase[scope]));
    Term *condition = terms->one, *count = across_head(pairing, a, b, &condition);
    if (count)
        need.condition =
            term_and(terms, condition, same_count(pairing, a, b, count, right).condition);
    condition = terms->one;
    count = term_is_false(need.condition) ? across_head(pairing, b, a, &condition) : NULL;
    if (count)
        need.condition =
            term_and(terms, of_other(pairing, condition),
                     same_count(pairing, a, b, left, of_other(pairing, count)).condition);
    return need;
}

// A shuffle or a vote makes no store visible. But a lane cannot get past it before the others have
// the values that they bring to it, so a store after it does not overtake their reads.
Need pair_exchanges(const Pairing *pairing, const Access *write, const Access *other) {
    Terms *terms = pairing->terms;
    if (pairing->scope == SCOPE_GRID || pairing->is_one_thread || other->kind != ACCESS_READ)
        return (Need){terms->one, PROVED};
    Term *written = first_count(pairing, write->ordering.progress.exchanges);
    Term *read = second_count(pairing, other->ordering.progress.exchanges);
    Term *not_later = term_le(terms, written, read);
    if (not_later->traits & TRAITS_UNCERTAIN)
        not_later = same_count(pairing, write, other, written, read).condition;
    return (Need){term_or(terms, term_not(terms, pairing->share_warp), not_later),
                  PRESUMED_READ_BEFORE_EXCHANGE};
}

// In lockstep, only the lanes of one and the same store are unordered.
static Need within_warp(const Pairing *pairing, const Access *a, const Access *b) {
    Terms *terms = pairing->terms;
    const AnalysisOptions *options = pairing->analysis->options;
    bool is_lockstep = arch_runs_warps_in_lockstep(options->targets[options->target_count - 1]);
    if (is_lockstep && a != b)
        return (Need){terms->zero, PROVED};
    Need need = same_phase(pairing, a, b, SCOPE_WARP);
    for (guint i = 0; is_lockstep && i < pairing->run->counters->len; i++) {
        Term *counter = pairing->run->counters->pdata[i];
        if (term_contains(terms, a->offset, counter) ||
            (a->value && term_contains(terms, a->value, counter)))
            need.condition = term_and(terms, need.condition,
                                      term_eq(terms, counter, of_other(pairing, counter)));
    }
    return need;
}

Need pair_timing(const Pairing *pairing, const Access *a, const Access *b) {
    Terms *terms = pairing->terms;
    if (pairing->is_one_thread)
        return copy_is_pending(pairing->terms, pairing->run, a, b->ordering.progress, b->order,
                               pairing->other);
    Need wide = same_phase(pairing, a, b, pairing->scope);
    if (pairing->scope == SCOPE_GRID || term_is_false(wide.condition))
        return wide;
    Need narrow = within_warp(pairing, a, b);
    return (Need){term_and(terms, wide.condition,
                           term_or(terms, term_not(terms, pairing->share_warp), narrow.condition)),
                  verdict_worse(wide.otherwise, narrow.otherwise)};
}
