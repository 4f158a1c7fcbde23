#include "lint/analysis/kernel/race_pair.h"

#include "lint/analysis/kernel/race_copies.h"
#include "lint/analysis/kernel/race_presumptions.h"
#include "lint/analysis/kernel/race_repeats.h"
#include "lint/analysis/kernel/race_sizes.h"
#include "lint/cuda/arch.h"

enum { STEPS_FOR_GROUNDS = 150000 };

Pairing pairing_new(Analysis *analysis, const KernelRun *run, Scope scope, bool with_uncertain) {
    Terms *terms = analysis->terms;
    Substitution *other =
        arena_adopt(run->arena, other_thread(terms, run, scope == SCOPE_GRID, true),
                    (GDestroyNotify)substitution_free);
    Pairing pairing = {
        .analysis = analysis,
        .terms = terms,
        .run = run,
        .scope = scope,
        .other = other,
        .are_two = terms->zero,
        .steps_for_grounds = ARENA_NEW(run->arena, int64_t),
        .settled_tests = arena_adopt(
            run->arena, g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)substitution_free),
            (GDestroyNotify)g_hash_table_unref),
        .with_uncertain = with_uncertain};
    *pairing.steps_for_grounds = STEPS_FOR_GROUNDS;
    for (int axis = 0; axis < 3; axis++) {
        Term *index = scope == SCOPE_GRID ? run->block_index[axis] : run->thread[axis];
        pairing.are_two =
            term_or(terms, pairing.are_two, term_ne(terms, index, substitute(other, index)));
    }
    Term *warp = term_div(terms, run->thread_rank,
                          term_constant(terms, MAX(run->ordering.widest_group, WARP_SIZE)));
    pairing.share_warp = term_eq(terms, warp, substitute(other, warp));
    return pairing;
}

Pairing pairing_of_one_thread(const Pairing *pairing) {
    Pairing own = *pairing;
    own.is_one_thread = true;
    own.are_two = own.share_warp = pairing->terms->one;
    own.other = arena_adopt(pairing->run->arena, other_iterations(pairing->terms, pairing->run),
                            (GDestroyNotify)substitution_free);
    return own;
}

static Term *overlap_plainly(Terms *terms, Term *a, int64_t a_size, Term *b, int64_t b_size) {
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

// A conditional whose test is known, and so whose arms can be compared one by one; NULL for none.
static Term *open_choice(Term *offset) {
    for (int i = 0; i < term_part_count(offset); i++) {
        Term *part = term_part(offset, i);
        if (part->kind == TERM_CHOICE && (part->traits & TRAITS_UNCERTAIN) &&
            !(part->args[0]->traits & TRAITS_UNCERTAIN))
            return part;
    }
    return NULL;
}

static Term *overlap_by_cases(Terms *terms, Term *a, int64_t a_size, Term *b, int64_t b_size,
                              int splits) {
    Term *choice = splits ? open_choice(term_sub(terms, a, b)) : NULL;
    if (!choice)
        return overlap_plainly(terms, a, a_size, b, b_size);
    Term *arms[2];
    for (int i = 0; i < 2; i++) {
        Term *change = term_sub(terms, choice->args[1 + i], choice);
        arms[i] = overlap_by_cases(
            terms, term_add_scaled(terms, a, change, term_factor_of(a, choice)), a_size,
            term_add_scaled(terms, b, change, term_factor_of(b, choice)), b_size, splits - 1);
    }
    return term_choice(terms, choice->args[0], arms[0], arms[1]);
}

static Term *overlap(Terms *terms, Term *a, int64_t a_size, Term *b, int64_t b_size) {
    enum { MOST_SPLITS = 4 };
    return overlap_by_cases(terms, a, a_size, b, b_size, MOST_SPLITS);
}

// Addresses with unknowns in them meet only if they do whatever those are.
static Need same_place(const Pairing *pairing, const Access *a, const Access *b) {
    Terms *terms = pairing->terms;
    Term *theirs = of_other(pairing, b->offset), *gap = term_sub(terms, a->offset, theirs);
    return (Need){overlap(terms, a->offset, a->size, theirs, b->size),
                  !(gap->traits & TRAITS_UNCERTAIN)              ? PROVED
                  : is_obscure(terms, gap)                       ? UNKNOWN_ARITHMETIC
                  : varies_with_data(terms, gap, TRAITS_VARYING) ? PRESUMED_INDEX_TABLE
                                                                 : PRESUMED_FRIENDLY_NUMBERS};
}

static Term *both_guards(const Pairing *pairing, const Access *a, const Access *b) {
    Terms *terms = pairing->terms;
    return term_and(terms, run_guard_within_rows(terms, pairing->run, a),
                    of_other(pairing, run_guard_within_rows(terms, pairing->run, b)));
}

static Need in_first_iterations(const Pairing *pairing, const Access *a, const Access *b) {
    return (Need){term_and(pairing->terms, a->presumed, of_other(pairing, b->presumed)),
                  PRESUMED_FIRST_PASSES};
}

static bool is_ruled_out(const Pairing *pairing, Term *needed, Term *given) {
    Solver *solver = pairing->analysis->solver;
    if (term_is_false(needed) || *pairing->steps_for_grounds <= 0)
        return term_is_false(needed);
    int64_t steps = solver->steps;
    Answer answer = SOLVE(solver, NULL, pairing->are_two, needed, given);
    *pairing->steps_for_grounds -= solver->steps - steps;
    solver->steps = steps;
    return answer == ANSWER_NO;
}

// The needs cannot all be met. Returns the best verdict whose needs, with the better, rule it out.
static Verdict weakest_ground(const Pairing *pairing, Term *given, const Need *needs, int count) {
    Terms *terms = pairing->terms;
    for (Verdict ground = PROVED;;) {
        Verdict next = FAULTY;
        Term *all = terms->one;
        for (int i = 0; i < count; i++) {
            if (needs[i].otherwise <= ground)
                all = term_and(terms, all, needs[i].condition);
            else if (!term_is_true(needs[i].condition))
                next = MIN(next, needs[i].otherwise);
        }
        if (next == FAULTY || is_ruled_out(pairing, all, given))
            return ground;
        ground = next;
    }
}

bool pair_may_overlap(const Pairing *pairing, const Access *a, const Access *b, Verdict *ground) {
    Need needs[] = {same_place(pairing, a, b),
                    in_first_iterations(pairing, a, b),
                    {pairing->terms->one, PROVED}};
    Term *guards =
        term_conjuncts_without(pairing->terms, both_guards(pairing, a, b), TRAITS_UNCERTAIN);
    if (SOLVE(pairing->analysis->solver, NULL, pairing->are_two, needs[0].condition, guards,
              needs[1].condition) != ANSWER_NO)
        return true;
    if (needs[0].otherwise != PROVED || !term_is_true(needs[1].condition))
        needs[2] = pair_timing(pairing, a, b);
    *ground = weakest_ground(pairing, guards, needs, G_N_ELEMENTS(needs));
    return false;
}

bool pair_stays_in_warp(const Pairing *pairing, const Access *a, const Access *b) {
    Terms *terms = pairing->terms;
    Need place = same_place(pairing, a, b);
    return place.otherwise == PROVED &&
           SOLVE(pairing->analysis->solver, NULL, term_not(terms, pairing->share_warp),
                 place.condition,
                 term_conjuncts_without(terms, both_guards(pairing, a, b), TRAITS_UNCERTAIN)) ==
               ANSWER_NO;
}

static void name_threads(const Pairing *pairing, const Access *write, const Access *other,
                         const Model *model, Conflict *conflict) {
    Analysis *analysis = pairing->analysis;
    const KernelRun *run = pairing->run;
    conflict->first =
        (Witness){write, thread_in(run, model, NULL),
                  model_value(model, with_real_pitches(analysis, run, write->offset))};
    conflict->second = (Witness){
        other, thread_in(run, model, pairing->other),
        model_value(model, with_real_pitches(analysis, run, of_other(pairing, other->offset)))};
}

static void name_lack(const Pairing *pairing, bool is_within_warp, Conflict *conflict) {
    const Ordering *first = &conflict->first.access->ordering;
    const Ordering *second = &conflict->second.access->ordering;
    conflict->is_within_thread = pairing->is_one_thread;
    conflict->lack = is_within_warp ? LACK_WARP_BARRIER : LACK_BARRIER;
    if (first->is_atomic && second->is_atomic)
        conflict->lack = LACK_ATOMIC_SCOPE;
    else if (pairing->is_one_thread || first->is_late || second->is_late)
        conflict->lack = LACK_WAIT;
}

// A test in floating point has nothing to do with the address, and only its outcome matters. That
// is the same wherever its thread and iterations are.
static Access with_abstract_guard(const Pairing *pairing, const Access *access) {
    Terms *terms = pairing->terms;
    g_autoptr(Substitution) outcomes = substitution_new(terms);
    g_autoptr(GPtrArray) pieces = term_pieces(terms, access->guard, TRAIT_REAL);
    for (guint i = 0; i < pieces->len; i++) {
        Term *test = pieces->pdata[i];
        if (test->kind != TERM_REAL_OP || (test->value != REAL_LESS && test->value != REAL_EQUAL))
            continue;
        g_autoptr(GPtrArray) inputs = term_symbols(terms, test, TRAITS_VARYING);
        substitution_bind(outcomes, test,
                          unknown_function(pairing->analysis, test, &type_int, TRAIT_DATA,
                                           (Term **)inputs->pdata, (int)inputs->len));
    }
    Access abstract = *access;
    abstract.guard = substitute(outcomes, access->guard);
    return abstract;
}

// `at_most` is the verdict for a pair that is not worth a witness, or else FAULTY.
static Verdict solve_pair(const Pairing *pairing, const Access *write, const Access *other,
                          Need place, Verdict at_most, Conflict *conflict) {
    Terms *terms = pairing->terms;
    Solver *solver = pairing->analysis->solver;
    if (term_is_false(place.condition) && place.otherwise == PROVED)
        return PROVED;
    Need needs[6 + MOST_PAIR_PRESUMPTIONS] = {place, pair_timing(pairing, write, other),
                                              in_first_iterations(pairing, write, other)};
    int count = 3;
    Term *meet = place.condition, *timing = needs[1].condition;
    Term *guards = both_guards(pairing, write, other);
    // Tests of unknowns are the costly part, and are seldom what keeps two threads apart.
    Term *plain = term_conjuncts_without(terms, guards, TRAITS_UNCERTAIN);
    Term *first[] = {pairing->are_two, meet, timing, term_and(terms, plain, needs[2].condition)};
    Answer answer = (at_most == FAULTY ? solver_check_hard : solver_check)(solver, first, 4, NULL);
    if (answer == ANSWER_NO)
        return weakest_ground(pairing, plain, needs, count);
    if (at_most != FAULTY || answer == ANSWER_UNKNOWN)
        return at_most != FAULTY ? at_most : UNKNOWN_SOLVER;

    needs[count++] = pair_exchanges(pairing, write, other);
    needs[count++] = pair_outcome(pairing, write, other);
    count += pair_presumptions(pairing, write, other, needs + count);
    Term *happen = term_and(terms, guards, needs[2].condition), *matters = terms->one;
    for (int i = 3; i < count; i++)
        matters = term_and(terms, matters, needs[i].condition);
    Model model;
    answer = SOLVE_HARD(solver, &model, pairing->are_two, meet, timing, happen, matters);
    if (answer == ANSWER_UNKNOWN && (guards->traits & TRAIT_REAL)) {
        Access a = with_abstract_guard(pairing, write), b = with_abstract_guard(pairing, other);
        happen = term_and(terms, both_guards(pairing, &a, &b), needs[2].condition);
        answer = SOLVE_HARD(solver, &model, pairing->are_two, meet, timing, happen, matters);
    }
    if (answer != ANSWER_YES)
        return answer == ANSWER_NO ? weakest_ground(pairing, guards, needs, count) : UNKNOWN_SOLVER;
    // Two warps make the plainer witness.
    bool is_within_warp = pairing->scope == SCOPE_BLOCK &&
                          model_value(&model, pairing->share_warp) &&
                          SOLVE(solver, &model, term_not(terms, pairing->share_warp), meet, timing,
                                happen, matters) != ANSWER_YES;
    name_threads(pairing, write, other, &model, conflict);
    name_lack(pairing, is_within_warp, conflict);
    return FAULTY;
}

static bool races_at(const Pairing *pairing, const Access *write, const Access *other, Term *meet,
                     Conflict *conflict) {
    return solve_pair(pairing, write, other, (Need){meet, PROVED}, FAULTY, conflict) == FAULTY;
}

// Whether the kernel's own tests of its loaded indices keep the two apart, whatever the data.
static bool are_apart_by_range_checks(const Pairing *pairing, const Access *a, const Access *b) {
    Terms *terms = pairing->terms;
    Term *gap = term_sub(terms, a->offset, of_other(pairing, b->offset));
    return ((a->guard->traits | b->guard->traits) & TRAIT_DATA) &&
           SOLVE(pairing->analysis->solver, NULL, pairing->are_two,
                 term_lt(terms, gap, term_constant(terms, b->size)),
                 term_lt(terms, term_constant(terms, -a->size), gap), both_guards(pairing, a, b),
                 pair_timing(pairing, a, b).condition) == ANSWER_NO;
}

// row[choice] against the block's stride loop over `row`: a valid column is one that it sweeps.
static bool meets_in_swept_row(const Pairing *pairing, const Access *write, const Access *other,
                               Conflict *conflict) {
    Terms *terms = pairing->terms;
    Term *row = term_parts_without(terms, write->offset, TRAIT_THREAD | TRAIT_COUNTER);
    Term *column = term_sub(terms, write->offset, row),
         *loaded = term_sub(terms, other->offset, row);
    if (pairing->scope != SCOPE_BLOCK || !(row->traits & TRAIT_BLOCK) ||
        ((write->offset->traits | write->guard->traits) & TRAIT_DATA) ||
        !(column->traits & TRAIT_COUNTER) || (column->traits & TRAITS_UNCERTAIN) ||
        term_factor_of(column, pairing->run->thread[0]) != write->size ||
        term_part_count(loaded) != 1 || term_offset(loaded) ||
        term_part(loaded, 0)->kind != TERM_SYMBOL || term_factor(loaded, 0) != write->size ||
        term_contains(terms, other->guard, term_part(loaded, 0)))
        return false;
    for (int64_t valid = 0; valid <= WARP_SIZE; valid += WARP_SIZE) {
        Term *byte = term_constant(terms, (valid + 1) * write->size);
        if (!races_at(pairing, write, other, term_eq(terms, column, byte), conflict))
            return false;
    }
    return true;
}

// The bytes from `start` at which an access through a loaded index may begin.
typedef struct {
    Term *start;
    int64_t first, last, step, size;
} IndexRange;

static bool narrow_by_guard(const Pairing *pairing, Term *guard, Term *index, int64_t *most) {
    Model model;
    Solver *solver = pairing->analysis->solver;
    if (SOLVE(solver, &model, guard) != ANSWER_YES)
        return false;
    *most = model_value(&model, index);
    return solver_raise(solver, guard, index, most);
}

// a[is_odd ? 2 * i + 1 : 2 * i] has a wide range, but not in any one thread.
static bool is_of_loads_alone(Terms *terms, Term *index) {
    g_autoptr(GPtrArray) symbols = term_symbols(terms, index, TRAITS_VARYING | TRAIT_DATA);
    for (guint i = 0; i < symbols->len; i++)
        if (!(((const Term *)symbols->pdata[i])->traits & TRAIT_DATA))
            return false;
    return true;
}

// tile[j & 63], or if (j < 64) tile[j]; or else the block's own row: a[blockIdx.x * 64 + j]
static bool find_stated_range(const Pairing *pairing, const Access *loaded, IndexRange *range) {
    enum { WIDEST = 1 << 24 };
    Terms *terms = pairing->terms;
    Term *start = term_parts_without(terms, loaded->offset, TRAITS_UNCERTAIN);
    Term *index = term_sub(terms, loaded->offset, start), *checks = terms->one;
    *range = (IndexRange){start, index->low, index->high, term_common_factor(index), loaded->size};
    if (!is_of_loads_alone(terms, index))
        return false;
    for (int i = 0; i < term_conjunct_count(loaded->guard); i++)
        if (term_shares_symbol(terms, term_conjunct(loaded->guard, i), index, TRAIT_DATA))
            checks = term_and(terms, checks, term_conjunct(loaded->guard, i));
    int64_t most;
    if (!term_is_true(checks) && narrow_by_guard(pairing, checks, index, &most))
        range->last = most;
    // (unsigned)j < 64 shows no lower bound, but a valid index is not negative.
    if (range->last < WIDEST && !term_is_true(checks) &&
        narrow_by_guard(pairing, checks, term_scale(terms, index, -1), &most))
        range->first = -most;
    range->first = range->first > -WIDEST ? range->first : 0;
    if (range->last < WIDEST)
        return range->step > 0 && range->first <= range->last;
    range->first = 0;
    range->last = term_common_factor(start) - range->step;
    return pairing->scope == SCOPE_BLOCK && start->traits == TRAIT_BLOCK && term_is_true(checks) &&
           term_part_count(index) == 1 && range->last >= WARP_SIZE * range->step / 2;
}

// The sweep must touch both ends and a place between. At one of the three, it may be the other
// access's own thread that does.
static bool meets_throughout(const Pairing *pairing, const Access *write, const Access *other,
                             IndexRange range, Conflict *conflict) {
    Terms *terms = pairing->terms;
    bool is_write_loaded = write->offset->traits & TRAIT_DATA;
    const Access *sweep = is_write_loaded ? other : write;
    Term *offset = is_write_loaded ? of_other(pairing, sweep->offset) : sweep->offset;
    Term *start = is_write_loaded ? range.start : of_other(pairing, range.start);
    int spared = range.first < range.last;
    int64_t steps = (range.last - range.first) / range.step, samples[] = {steps, steps * 5 / 8, 0};
    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++) {
        int64_t byte = range.first + samples[i] * range.step;
        Term *meet = overlap(terms, offset, sweep->size, term_plus(terms, start, byte), range.size);
        if (!races_at(pairing, write, other, meet, conflict) &&
            (spared-- == 0 || SOLVE(pairing->analysis->solver, NULL, meet,
                                    both_guards(pairing, write, other)) != ANSWER_YES))
            return false;
    }
    return true;
}

// Wherever a loaded index points, it meets an access that covers all that it can reach: the range
// that the kernel holds it to, or else the whole object.
static bool meets_any_index(const Pairing *pairing, const Access *write, const Access *other,
                            Conflict *conflict) {
    Terms *terms = pairing->terms;
    bool is_write_loaded = write->offset->traits & TRAIT_DATA;
    const Access *loaded = is_write_loaded ? write : other,
                 *sweep = is_write_loaded ? other : write;
    if ((sweep->offset->traits & TRAITS_UNCERTAIN) || !(sweep->offset->traits & TRAITS_VARYING) ||
        (sweep->guard->traits & TRAIT_DATA))
        return false;
    IndexRange range;
    if (find_stated_range(pairing, loaded, &range) &&
        meets_throughout(pairing, write, other, range, conflict))
        return true;
    if (write->object->space != SPACE_SHARED && loaded->kind != ACCESS_ATOMIC)
        return false;
    const Term *size = run_size_of(pairing->run, write->object);
    int64_t last =
        size && term_is_constant(size) && !pairing->run->is_block_assumed ? size->value - 1 : 0;
    // The index may be into a part that is the thread's or the block's own.
    Term *part = term_plus(terms, range.start, -MIN(term_offset(range.start), 0));
    return (!(part->traits & TRAITS_VARYING) ||
            meets_throughout(pairing, write, other, (IndexRange){part, 0, 0, 1, 1}, conflict)) &&
           meets_throughout(pairing, write, other, (IndexRange){terms->zero, 0, last, 1, 1},
                            conflict);
}

// Decides the pair with other terms in place of some unknowns. Without `meet`, by their addresses.
static bool races_with(const Pairing *pairing, const Access *write, const Access *other,
                       Substitution *values, Term *meet, Conflict *conflict) {
    Access a = access_with(pairing->terms, write, values),
           b = access_with(pairing->terms, other, values);
    const Access *second = write == other ? &a : &b;
    if (solve_pair(pairing, &a, second,
                   meet ? (Need){meet, PROVED} : same_place(pairing, &a, second), FAULTY,
                   conflict) != FAULTY)
        return false;
    conflict->first.access = write;
    conflict->second.access = other;
    return true;
}

static bool meets_at_repeated_index(const Pairing *pairing, const Access *write,
                                    const Access *other, Conflict *conflict) {
    Terms *terms = pairing->terms;
    if (is_contended_like_sibling(terms, pairing->run, write, other)) {
        // The atomic shows that several threads pass the tests of the data.
        g_autoptr(Substitution) passed = substitution_new(terms);
        substitution_bind(passed, write->guard,
                          term_conjuncts_without(terms, write->guard, TRAIT_DATA));
        return races_with(pairing, write, other, passed, terms->one, conflict);
    }
    g_autoptr(Substitution) keys = is_plain_update(write, other) &&
                                           (write->offset->traits & TRAIT_DATA) &&
                                           is_computed_from(terms, write, other)
                                       ? equal_keys(pairing->analysis, pairing->run, write)
                                       : NULL;
    return keys && races_with(pairing, write, other, keys, NULL, conflict);
}

// Unknown numbers are presumed to keep threads apart, unless the code itself says what they are.
static bool meets_at_stated_sizes(const Pairing *pairing, const Access *write, const Access *other,
                                  Conflict *conflict) {
    g_autoptr(GArray) samples = stated_race_sizes(pairing->terms, pairing->run, write, other);
    for (guint i = 0; i < samples->len; i++) {
        g_autoptr(Substitution) sizes = valuation_bindings(&g_array_index(samples, Valuation, i));
        if (!races_with(pairing, write, other, sizes, NULL, conflict))
            return false;
    }
    return samples->len;
}

// Whether more than barriers may order the two, in threads that differ at that scope.
static bool is_left_to_schedule(const KernelRun *run, const Access *a, const Access *b,
                                Scope scope) {
    const Ordering *x = &a->ordering, *y = &b->ordering;
    return ((x->is_held || y->is_held) && !(x->is_atomic && y->is_atomic)) ||
           (x->follows_split_barrier && y->follows_split_barrier &&
            scope <= run->ordering.split_scope);
}

// The verdict that the pair gets in place of a witness; FAULTY if it may have one.
static Verdict without_witness(const Pairing *pairing, const Access *write, const Access *other,
                               bool is_certain) {
    Terms *terms = pairing->terms;
    if (!pairing->is_one_thread && is_left_to_schedule(pairing->run, write, other, pairing->scope))
        return verdict_worse(write->by_schedule, other->by_schedule);
    // A part of the address that was too hard to follow may be what tells the threads apart.
    if (is_obscure(terms, write->guard) || is_obscure(terms, other->guard) ||
        (write->offset == other->offset &&
         (write->offset->traits & (TRAIT_GUESS | TRAIT_DATA)) == TRAIT_GUESS))
        return UNKNOWN_ARITHMETIC;
    return is_certain || pairing->with_uncertain ? FAULTY : PRESUMED_DATA_DECIDES;
}

Verdict pair_judge(const Pairing *pairing, const Access *write, const Access *other,
                   bool reads_after_all_atomics, Conflict *conflict) {
    unsigned traits = write->offset->traits | other->offset->traits;
    Conflict found = {.is_certain =
                          pair_is_certain(pairing, write, other, reads_after_all_atomics)};
    Verdict at_most = without_witness(pairing, write, other, found.is_certain);
    Verdict verdict =
        solve_pair(pairing, write, other, same_place(pairing, write, other), at_most, &found);
    found.has_byte = verdict == FAULTY && !(traits & TRAITS_UNCERTAIN & ~TRAIT_PITCH);
    *conflict = (Conflict){0};
    bool is_loaded = at_most == FAULTY && verdict != PROVED && (traits & TRAIT_DATA);
    bool is_presumed = at_most == FAULTY && verdict == PRESUMED_FRIENDLY_NUMBERS;
    if (verdict == FAULTY ||
        (is_presumed && meets_at_stated_sizes(pairing, write, other, &found)) ||
        (is_loaded &&
         (meets_any_index(pairing, write, other, &found) ||
          meets_in_swept_row(pairing, write, other, &found)) &&
         !are_apart_by_range_checks(pairing, write, other))) {
        *conflict = found;
        return found.is_certain ? FAULTY : PRESUMED_DATA_DECIDES;
    }
    if (verdict != PROVED && !is_left_to_schedule(pairing->run, write, other, pairing->scope) &&
        meets_at_repeated_index(pairing, write, other, &found)) {
        *conflict = found;
        conflict->is_certain = true;
        return FAULTY;
    }
    if (is_loaded && pairing->with_uncertain && write->kind == ACCESS_WRITE &&
        other->kind == ACCESS_READ && write->offset == other->offset)
        races_at(pairing, write, other, pairing->terms->one, conflict);
    return verdict;
}
