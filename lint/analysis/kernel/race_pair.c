#include "lint/analysis/kernel/race_pair.h"

#include "lint/analysis/kernel/race_presumptions.h"
#include "lint/cuda/arch.h"

Pairing pairing_new(Analysis *analysis, const KernelRun *run, Scope scope, bool with_uncertain) {
    Terms *terms = analysis->terms;
    Substitution *other =
        arena_adopt(run->arena, other_thread(terms, run, scope == SCOPE_GRID, true),
                    (GDestroyNotify)substitution_free);
    Pairing pairing = {analysis, terms, run, scope, other, terms->zero, NULL, with_uncertain};
    for (int axis = 0; axis < 3; axis++) {
        Term *index = scope == SCOPE_GRID ? run->block_index[axis] : run->thread[axis];
        pairing.are_two =
            term_or(terms, pairing.are_two, term_ne(terms, index, substitute(other, index)));
    }
    Term *warp = term_div(terms, run->thread_rank,
                          term_constant(terms, run->warp_group ? run->warp_group : WARP_SIZE));
    pairing.share_warp = term_eq(terms, warp, substitute(other, warp));
    return pairing;
}

static Term *overlap(Terms *terms, Term *a, int64_t a_size, Term *b, int64_t b_size) {
    Term *known_a = term_parts_without(terms, a, TRAITS_UNCERTAIN);
    Term *known_b = term_parts_without(terms, b, TRAITS_UNCERTAIN);
    Term *rest = term_surely_equal(terms, term_sub(terms, a, known_a), term_sub(terms, b, known_b));
    if (term_is_false(rest))
        return rest;
    Term *gap = term_sub(terms, known_a, known_b);
    int64_t step = integer_gcd(term_common_factor(gap), term_offset(gap));
    if (step >= MAX(a_size, b_size))
        return term_and(terms, rest, term_eq(terms, gap, terms->zero));
    return term_and(terms, rest,
                    term_and(terms, term_lt(terms, gap, term_constant(terms, b_size)),
                             term_lt(terms, term_constant(terms, -a_size), gap)));
}

// Takes the guards as given, which settles phases that depend on the same tests.
static Term *same_phase(const Pairing *pairing, const Access *a, const Access *b, Scope scope) {
    Terms *terms = pairing->terms;
    Term *left = a->phase[scope], *right = of_other(pairing, b->phase[scope]);
    if (!(term_sub(terms, left, right)->traits & TRAITS_UNCERTAIN))
        return term_eq(terms, left, right);
    g_autoptr(Substitution) given = substitution_new(terms);
    Term *guards = term_and(terms, a->guard, of_other(pairing, b->guard));
    for (int i = 0; i < term_conjunct_count(guards); i++) {
        substitution_bind(given, term_conjunct(guards, i), terms->one);
        substitution_bind(given, term_not(terms, term_conjunct(guards, i)), terms->zero);
    }
    return term_surely_equal(terms, substitute(given, left), substitute(given, right));
}

static Term *unordered(const Pairing *pairing, const Access *a, const Access *b) {
    Terms *terms = pairing->terms;
    if (pairing->scope == SCOPE_GRID)
        return same_phase(pairing, a, b, SCOPE_GRID);
    Term *in_block = same_phase(pairing, a, b, SCOPE_BLOCK);
    if (term_is_false(in_block))
        return in_block;
    const AnalysisOptions *options = pairing->analysis->options;
    // In lockstep, only the lanes of one and the same store are unordered.
    bool is_lockstep = arch_runs_warps_in_lockstep(options->targets[options->target_count - 1]);
    Term *in_warp = is_lockstep && a != b ? terms->zero : same_phase(pairing, a, b, SCOPE_WARP);
    for (guint i = 0; is_lockstep && i < pairing->run->counters->len; i++) {
        Term *counter = pairing->run->counters->pdata[i];
        if (term_contains(terms, a->offset, counter) ||
            (a->value && term_contains(terms, a->value, counter)))
            in_warp = term_and(terms, in_warp, term_eq(terms, counter, of_other(pairing, counter)));
    }
    return term_and(terms, in_block, term_or(terms, term_not(terms, pairing->share_warp), in_warp));
}

static Term *both_happen(const Pairing *pairing, const Access *a, const Access *b) {
    Terms *terms = pairing->terms;
    return term_and(terms, term_and(terms, a->guard, a->presumed),
                    of_other(pairing, term_and(terms, b->guard, b->presumed)));
}

bool pair_may_overlap(const Pairing *pairing, const Access *a, const Access *b) {
    Term *meet = overlap(pairing->terms, a->offset, a->size, of_other(pairing, b->offset), b->size);
    return SOLVE(pairing->analysis->solver, NULL, pairing->are_two, meet,
                 term_conjuncts_without(pairing->terms, both_happen(pairing, a, b),
                                        TRAITS_UNCERTAIN)) != ANSWER_NO;
}

// When the order of the two changes the outcome.
static Term *order_matters(const Pairing *pairing, const Access *write, const Access *other) {
    Terms *terms = pairing->terms;
    if (write->kind == ACCESS_ATOMIC || other->kind == ACCESS_ATOMIC)
        return terms->one;
    if (other->kind == ACCESS_WRITE) {
        // What a block has reduced is presumed the same in all its threads.
        if (pairing->scope == SCOPE_BLOCK && write == other &&
            (write->value->traits & TRAIT_COLLECTIVE))
            return terms->zero;
        return write->size != other->size
                   ? terms->one
                   : term_not(terms, term_surely_equal(terms, write->value,
                                                       of_other(pairing, other->value)));
    }
    if (write->order > other->order)
        return terms->one;
    if (pairing->scope == SCOPE_GRID &&
        !((write->offset->traits | write->guard->traits | write->value->traits) & TRAIT_BLOCK))
        return terms->zero;
    // The reader may have stored the same value there itself.
    g_autoptr(Substitution) reader = substitution_new(terms);
    for (int axis = 0; axis < 3; axis++) {
        Term *thread = pairing->run->thread[axis], *block = pairing->run->block_index[axis];
        substitution_bind(reader, thread, of_other(pairing, thread));
        substitution_bind(reader, block, of_other(pairing, block));
    }
    Term *same =
        term_and(terms, term_surely_equal(terms, write->offset, substitute(reader, write->offset)),
                 write->value->traits & TRAIT_COLLECTIVE && pairing->scope == SCOPE_BLOCK
                     ? terms->one
                     : term_surely_equal(terms, write->value, substitute(reader, write->value)));
    return term_not(terms, term_and(terms, same, substitute(reader, write->guard)));
}

static bool solve_pair(const Pairing *pairing, const Access *write, const Access *other, Term *meet,
                       Conflict *conflict) {
    Terms *terms = pairing->terms;
    Solver *solver = pairing->analysis->solver;
    Term *timing = term_is_false(meet) ? meet : unordered(pairing, write, other);
    if (term_is_false(timing))
        return false;
    Term *happen = both_happen(pairing, write, other);
    // Tests of unknowns are the costly part, and are seldom what keeps two threads apart.
    if (SOLVE_HARD(solver, NULL, pairing->are_two, meet, timing,
                   term_conjuncts_without(terms, happen, TRAITS_UNCERTAIN)) != ANSWER_YES)
        return false;
    Term *matters = term_and(terms, order_matters(pairing, write, other),
                             pair_presumptions(pairing, write, other));
    Model model;
    if (SOLVE_HARD(solver, &model, pairing->are_two, meet, timing, happen, matters) != ANSWER_YES)
        return false;
    // Two warps make the plainer witness.
    if (pairing->scope == SCOPE_BLOCK && model_value(&model, pairing->share_warp))
        SOLVE(solver, &model, term_not(terms, pairing->share_warp), meet, timing, happen, matters);
    conflict->first = (Witness){
        write, thread_in(pairing->run, &model, NULL),
        model_value(&model, with_real_pitches(pairing->analysis, pairing->run, write->offset))};
    conflict->second =
        (Witness){other, thread_in(pairing->run, &model, pairing->other),
                  model_value(&model, with_real_pitches(pairing->analysis, pairing->run,
                                                        of_other(pairing, other->offset)))};
    return true;
}

// Wherever a loaded index points, it meets an access that covers the whole object.
static bool meets_any_index(const Pairing *pairing, const Access *write, const Access *other,
                            Conflict *conflict) {
    Terms *terms = pairing->terms;
    bool is_write_loaded = write->offset->traits & TRAIT_DATA;
    const Access *loaded = is_write_loaded ? write : other,
                 *sweep = is_write_loaded ? other : write;
    if ((sweep->offset->traits & TRAITS_UNCERTAIN) || !(sweep->offset->traits & TRAITS_VARYING) ||
        (sweep->guard->traits & TRAIT_DATA) ||
        (write->object->space != SPACE_SHARED && loaded->kind != ACCESS_ATOMIC))
        return false;
    const Term *size = run_size_of(pairing->run, write->object);
    int64_t last =
        size && term_is_constant(size) && !pairing->run->is_block_assumed ? size->value - 1 : 0;
    Term *offset = is_write_loaded ? of_other(pairing, sweep->offset) : sweep->offset;
    // The index may be into a part that is the thread's or the block's own.
    Term *part = term_parts_without(terms, loaded->offset, TRAITS_UNCERTAIN);
    part = term_plus(terms, part, -MIN(term_offset(part), 0));
    if ((part->traits & TRAITS_VARYING) &&
        !solve_pair(pairing, write, other,
                    overlap(terms, offset, sweep->size,
                            is_write_loaded ? part : of_other(pairing, part), 1),
                    conflict))
        return false;
    for (int half = 2; half >= 0; half--)
        if (!solve_pair(
                pairing, write, other,
                overlap(terms, offset, sweep->size, term_constant(terms, last * half / 2), 1),
                conflict))
            return false;
    return true;
}

bool pair_conflicts(const Pairing *pairing, const Access *write, const Access *other,
                    bool reads_after_all_atomics, Conflict *conflict) {
    Terms *terms = pairing->terms;
    // A part of the address that was too hard to follow may be what tells the threads apart.
    if (write->follows_ticket || other->follows_ticket ||
        (write->offset == other->offset &&
         (write->offset->traits & (TRAIT_GUESS | TRAIT_DATA)) == TRAIT_GUESS))
        return false;
    *conflict =
        (Conflict){.is_certain = pair_is_certain(pairing, write, other, reads_after_all_atomics),
                   .has_byte = true};
    if ((!conflict->is_certain && !pairing->with_uncertain) || is_obscure(terms, write->guard) ||
        is_obscure(terms, other->guard))
        return false;
    if (solve_pair(pairing, write, other,
                   overlap(terms, write->offset, write->size, of_other(pairing, other->offset),
                           other->size),
                   conflict)) {
        conflict->has_byte =
            !((write->offset->traits | other->offset->traits) & TRAITS_UNCERTAIN & ~TRAIT_PITCH);
        return true;
    }
    conflict->has_byte = false;
    if (!((write->offset->traits | other->offset->traits) & TRAIT_DATA))
        return false;
    if (meets_any_index(pairing, write, other, conflict))
        return true;
    conflict->is_certain = false;
    bool is_update =
        write->kind == ACCESS_WRITE && other->kind == ACCESS_READ && write->offset == other->offset;
    return pairing->with_uncertain && is_update &&
           solve_pair(pairing, write, other, terms->one, conflict);
}
