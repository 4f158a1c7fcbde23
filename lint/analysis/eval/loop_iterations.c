// Loops. A short or irregular one is unrolled. Any other is run once, for an iteration with a
// symbolic number; on the host, for its first two iterations and its last.
#include "lint/analysis/eval/approximation.h"
#include "lint/analysis/eval/place.h"
#include "lint/analysis/eval/stride_loops.h"
#include "lint/analysis/eval/synchronisation.h"
#include "lint/analysis/eval/tracing.h"

#include "lint/cuda/arch.h"

enum {
    MOST_STUDIES = 6,
    MOST_UNROLLED = 40,
    MOST_UNROLLED_FOR_TABLES = 8,
    MOST_UNROLLED_ON_HOST = 16,
    FIRST_PASSES = 2,
    SHORT_WALK_STEPS = 30000,
};

static Term *test_and_leave(Walk *walk, const IrExpr *test) {
    if (!test)
        return walk->terms->one;
    Term *condition = state_decide(walk, truth_of(walk, evaluate(walk, test), test->type));
    State before = state_save(walk);
    state_assume(walk, term_not(walk->terms, condition));
    state_jump(walk, JUMP_BREAK, NULL);
    walk->state = before;
    state_assume(walk, condition);
    return condition;
}

Term *loop_test(Walk *walk, const Loop *loop) {
    const IrStmt *stmt = loop->stmt;
    return stmt->kind == STMT_LABEL || stmt->tests_last ? walk->terms->one
                                                        : test_and_leave(walk, stmt->expr);
}

bool loop_body(Walk *walk, const Loop *loop) {
    const IrStmt *stmt = loop->stmt;
    Frame *frame = walk->frame;
    bool is_goto = stmt->kind == STMT_LABEL;
    guint first = frame->jumps->len, outer_first = frame->first_jump;
    unsigned ended_paths = walk->ended_paths;
    Term *path = walk->state.path;
    frame->first_jump = first;
    // A loop may be waiting for a result to change.
    walk->getter_results = NULL;
    if (is_goto) {
        execute_list(walk, loop->rest, loop->count);
        state_jump(walk, JUMP_FALL_OUT, NULL);
    } else {
        execute(walk, stmt->body);
    }
    frame->first_jump = outer_first;
    walk->getter_results = NULL;
    state_land(walk, is_goto ? stmt->label : JUMP_CONTINUE, first, NULL);
    // Paths that end the program need no bound on the iterations.
    if (first == frame->jumps->len && !walk_is_dead(walk) &&
        (walk->quiet || ended_paths == walk->ended_paths))
        walk->state.path = path;
    if (stmt->step)
        evaluate(walk, stmt->step);
    if (stmt->tests_last)
        test_and_leave(walk, stmt->expr);
    return first != frame->jumps->len;
}

// Leaves the walk at the head of the next iteration. Returns the test made before the body.
static Term *run_iteration(Walk *walk, const Loop *loop, bool *leaves_early) {
    Term *test = loop_test(walk, loop);
    *leaves_early = loop_body(walk, loop);
    return test;
}

static Term *added_conjuncts(Terms *terms, Term *path, Term *before) {
    Term *added = terms->one;
    for (int i = 0; i < term_conjunct_count(path); i++)
        if (!term_has_conjunct(before, term_conjunct(path, i)))
            added = term_and(terms, added, term_conjunct(path, i));
    return added;
}

void study_loop(Walk *walk, const Loop *loop, LoopStudy *study) {
    // Loops over register tiles build many terms in few steps, and terms are kept to the end.
    if (walk->trace) {
        walk->steps += (walk->terms->next_id - walk->counted_terms) / 2;
        walk->counted_terms = walk->terms->next_id;
    }
    g_array_set_size(study->variables, 0);
    study->entry = state_save(walk);
    study->first_term = walk->terms->next_id;
    const GArray *earlier = g_hash_table_lookup(walk->studies, loop->stmt);
    if (earlier)
        induction_recall(study, earlier);
    guint jumps = walk->frame->jumps->len;
    unsigned cuda_calls = walk->cuda_calls, ended_paths = walk->ended_paths,
             varying_launches = walk->varying_launches;
    State after = study->entry;
    walk->quiet++;
    for (int round = 0; round < MOST_STUDIES; round++) {
        induction_install_placeholders(study);
        State before = state_save(walk);
        study->test = run_iteration(walk, loop, &study->leaves_early);
        g_array_set_size(walk->frame->jumps, jumps);
        after = state_save(walk);
        if (walk_is_dead(walk) || !induction_add_changes(study, before, after))
            break;
    }
    walk->quiet--;
    study->ends_paths = walk->ended_paths != ended_paths;
    walk->ended_paths = ended_paths;
    study->calls_cuda = cuda_calls != walk->cuda_calls;
    study->varies_launches = varying_launches != walk->varying_launches;
    study->goes_on = added_conjuncts(walk->terms, after.path, study->entry.path);
    induction_solve(study, after);
    if (!term_is_false(study->goes_on))
        g_hash_table_insert(walk->studies, (void *)loop->stmt, g_array_copy(study->variables));
    walk->state = study->entry;
}

// How many iterations to run one by one.
static int plan_passes(Walk *walk, LoopStudy *study) {
    if (induction_simulate(study, 0) == 0)
        return 1;
    bool has_lost_number = false, follows_chain = false, has_lost_table = false,
         has_lost_pointer = false;
    for (guint i = 0; i < study->variables->len; i++) {
        const Induction *variable = &g_array_index(study->variables, Induction, i);
        // A chain of pointers that the host built is followed for its first links.
        const Object *start = variable->form == FORM_UNKNOWN && term_is_false(variable->base)
                                  ? object_at(walk->analysis, variable->initial)
                                  : NULL;
        follows_chain |= start && start->space != SPACE_UNKNOWN;
        if (!induction_is_lost(variable))
            continue;
        // A number that is computed from a thread's own table needs the table's entries one by one.
        has_lost_table |= (!variable->type || (walk->run && variable->type->kind == TYPE_INT)) &&
                          walk->steps < SHORT_WALK_STEPS;
        has_lost_pointer |= variable->type && variable->type->kind == TYPE_POINTER;
        has_lost_number |= variable->type && !(variable->next->traits & TRAIT_GUESS);
    }
    // A long walk makes do with less: on the device, only short loops such as reductions are
    // unrolled.
    if (walk_is_long(walk))
        return walk->run && has_lost_number && !walk->quiet
                   ? induction_simulate(study, MOST_UNROLLED_FOR_TABLES) + 1
                   : 0;
    bool is_eventful = !walk->run && (study->calls_cuda || has_lost_pointer);
    int limit = has_lost_number && !(is_eventful && has_lost_pointer) ? MOST_UNROLLED
                : is_eventful                                         ? MOST_UNROLLED_ON_HOST
                : has_lost_table                                      ? MOST_UNROLLED_FOR_TABLES
                : study->leaves_early && !walk->quiet                 ? FIRST_PASSES
                                                                      : 0;
    int iterations = limit ? induction_simulate(study, limit) : -1;
    if (iterations >= 0)
        return iterations + 1;
    // A pipeline first reuses one of its two buffers in the third iteration.
    if (!walk->quiet && is_eventful && walk->host && walk->host->has_stream_waits)
        return FIRST_PASSES + 1;
    return walk->quiet == walk->is_setting_up &&
                   (is_eventful || ((has_lost_number || follows_chain) && walk->run))
               ? FIRST_PASSES
               : 0;
}

// With no known end, a witness may use a second iteration only if the loop is plainly meant to
// repeat: it counts up to a size, it synchronises, or it strides over the threads.
static int64_t presumed_last_iteration(const Walk *walk, const LoopStudy *study,
                                       TripCount iterations) {
    if (iterations.is_exact && !study->leaves_early &&
        !(iterations.count->traits & ~(TRAITS_FREE | TRAIT_OPAQUE)))
        return 1;
    for (guint i = 0; i < study->variables->len; i++) {
        const Induction *variable = &g_array_index(study->variables, Induction, i);
        bool strides = variable->form == FORM_LINEAR && variable->type->kind == TYPE_INT &&
                       (variable->initial->traits & TRAIT_THREAD) &&
                       variable->step->low >= MIN(WARP_SIZE, walk->run->block[0]);
        if (strides || variable->object == walk->analysis->phases)
            return 1;
    }
    return 0;
}

// The test at the loop's head as it would come out now, with no effect on the walk.
static Term *peek_at_test(Walk *walk, const IrStmt *stmt) {
    if (!stmt->expr || stmt->tests_last)
        return walk->terms->one;
    State before = state_save(walk);
    walk->quiet++;
    Term *test = state_decide(walk, truth_of(walk, evaluate(walk, stmt->expr), stmt->expr->type));
    walk->quiet--;
    walk->state = before;
    return test;
}

static Iteration *begin_iteration(Walk *walk, const LoopStudy *study, Term *counter, Term *entry) {
    g_autoptr(Substitution) next = substitution_new(walk->terms);
    for (guint i = 0; i < study->variables->len && (study->goes_on->traits & TRAIT_PLACEHOLDER);
         i++) {
        const Induction *variable = &g_array_index(study->variables, Induction, i);
        substitution_bind(next, variable->placeholder, variable->next);
    }
    Iteration iteration = {.counter = counter,
                           .count = study->count,
                           .guard = walk->state.path,
                           .goes_on = substitute(next, study->goes_on),
                           .entry = entry,
                           .head = phase_of(walk, SCOPE_BLOCK),
                           .first = walk->order};
    return arena_copy(walk->run->arena, &iteration, sizeof iteration);
}

static void run_any_iteration(Walk *walk, const Loop *loop, LoopStudy *study,
                              TripCount iterations) {
    Terms *terms = walk->terms;
    bool is_open = !iterations.count || iterations.count->high >= INT32_MAX ||
                   (iterations.count->traits & (TRAITS_UNCERTAIN | TRAIT_OPEN));
    int64_t last = iterations.count ? MIN(iterations.count->high, INT32_MAX) - !study->leaves_early
                                    : INT32_MAX;
    if (last < 0)
        return;
    Term *counter = term_variable(terms, TRAIT_COUNTER | (is_open ? TRAIT_OPEN : 0), 0, last, NULL);
    Term *presumed = walk->presumed;
    if (walk->run && !term_is_constant(counter)) {
        g_ptr_array_add(walk->run->counters, counter);
        // Every iteration of a loop that nothing unknown ends is a real one.
        bool is_certain =
            iterations.count
                ? iterations.is_exact &&
                      !(iterations.count->traits & (TRAITS_UNCERTAIN | TRAIT_OPEN))
                : term_is_true(study->goes_on) && !study->leaves_early && !study->ends_paths;
        if ((is_open && !is_certain) || iterations.is_irregular)
            walk->presumed =
                term_and(terms, presumed,
                         term_le(terms, counter,
                                 term_constant(terms, is_open ? presumed_last_iteration(walk, study,
                                                                                        iterations)
                                                              : 1)));
    }
    Term *reached = induction_trip_count(study, counter).reached;
    Term *entry = walk->run ? phase_of(walk, SCOPE_BLOCK) : NULL;
    induction_install(study, counter);
    state_assume(walk, reached);
    Iteration *iteration = walk->run ? begin_iteration(walk, study, counter, entry) : NULL;
    bool leaves_early;
    run_iteration(walk, loop, &leaves_early);
    walk->presumed = presumed;
    if (iteration) {
        iteration->last = walk->order - 1;
        iteration->end = phase_of(walk, SCOPE_BLOCK);
        iteration->ends = added_conjuncts(terms, walk->state.path, iteration->guard);
        iteration->goes_on = term_and(terms, iteration->goes_on, iteration->ends);
        iteration->repeats = iteration->end->traits & TRAIT_GUESS
                                 ? term_and(terms, iteration->ends, peek_at_test(walk, loop->stmt))
                                 : iteration->ends;
        g_ptr_array_add(walk->run->ordering.iterations, iteration);
    }
}

// The iterations between are not run, so whatever they might do is taken as done.
static void run_last_iteration(Walk *walk, const Loop *loop, LoopStudy *study,
                               TripCount iterations) {
    Terms *terms = walk->terms;
    for (guint i = 0; i < walk->quietly_written->len; i++)
        record_written(walk, walk->quietly_written->pdata[i], loop->stmt->span);
    if (walk->has_quietly_synchronised)
        record_event(walk, EVENT_SYNC, loop->stmt->span);
    Term *counter =
        iterations.is_exact && !walk->is_relaxed
            ? term_plus(terms, iterations.count, study->leaves_early - 1)
            : term_variable(terms, walk->is_relaxed ? TRAIT_OPAQUE | TRAIT_FIXED : TRAIT_GUESS, 0,
                            INT32_MAX, NULL);
    induction_install(study, counter);
    state_assume(walk, term_le(terms, terms->zero, counter));
    bool leaves_early;
    run_iteration(walk, loop, &leaves_early);
}

static Term *guess_count(const LoopStudy *study) {
    Terms *terms = study->walk->terms;
    g_autoptr(Substitution) first = substitution_new(terms);
    for (guint i = 0; i < study->variables->len; i++) {
        const Induction *variable = &g_array_index(study->variables, Induction, i);
        substitution_bind(first, variable->placeholder, variable->initial);
    }
    return term_apply(terms, symbol_new(terms, TRAIT_GUESS, 0, INT32_MAX, NULL),
                      (Term *[]){substitute(first, study->goes_on)}, 1);
}

static void run_exit(Walk *walk, const Loop *loop, LoopStudy *study) {
    Terms *terms = walk->terms;
    induction_install(study, study->count);
    walk->quiet++;
    if (study->leaves_early) {
        bool leaves_early;
        run_iteration(walk, loop, &leaves_early);
    } else if (loop->stmt->expr) {
        evaluate(walk, loop->stmt->expr);
        state_jump(walk, JUMP_BREAK, NULL);
    }
    walk->quiet--;
    walk->state.path = terms->zero;
}

static void summarise(Walk *walk, const Loop *loop, LoopStudy *study) {
    TripCount iterations = induction_trip_count(study, walk->terms->zero);
    study->count = iterations.is_exact ? iterations.count : guess_count(study);
    if (iterations.may_wrap)
        approximate(walk, UNKNOWN_ARITHMETIC);
    for (guint i = 0; i < study->variables->len; i++) {
        const Induction *variable = &g_array_index(study->variables, Induction, i);
        if (variable->form == FORM_UNKNOWN && term_is_false(variable->base) && variable->type)
            record_escape(walk, variable->initial, false, false, loop->stmt->span);
    }
    if (!walk->quiet) {
        guint jumps = walk->frame->jumps->len;
        unsigned ended_paths = walk->ended_paths;
        (!walk->run && study->calls_cuda ? run_last_iteration
                                         : run_any_iteration)(walk, loop, study, iterations);
        g_array_set_size(walk->frame->jumps, jumps);
        walk->ended_paths = ended_paths;
    }
    run_exit(walk, loop, study);
}

void run_loop(Walk *walk, const Loop *loop) {
    if (walk_is_dead(walk))
        return;
    if (walk->trace && !walk->quiet) {
        trace_loop(walk, loop);
        return;
    }
    if (term_is_false(peek_at_test(walk, loop->stmt))) {
        evaluate(walk, loop->stmt->expr);
        return;
    }
    g_autoptr(GArray) variables = g_array_new(FALSE, FALSE, sizeof(Induction));
    LoopStudy study = {.walk = walk, .variables = variables};
    guint first = walk->frame->jumps->len;
    bool leaves_early;
    study_loop(walk, loop, &study);
    if (walk->trace)
        walk->trace->synchronisations += (study.goes_on->traits & TRAIT_TICKET) != 0;
    Frame *frame = walk->frame, outer = *frame;
    frame->stride_loop = stride_loop_enter(walk, loop->stmt, &study);
    frame->path_at_loop = walk->state.path;
    int iterations = plan_passes(walk, &study);
    if (study.varies_launches && !walk->quiet && induction_simulate(&study, iterations) < 0)
        approximate(walk, PRESUMED_SAMPLED_SIZES);
    for (int i = 0; i < iterations && !walk_is_dead(walk); i++)
        run_iteration(walk, loop, &leaves_early);
    if (!walk_is_dead(walk) && iterations > 0) {
        if (!walk->quiet) {
            g_ptr_array_set_size(walk->quietly_written, 0);
            walk->has_quietly_synchronised = false;
        }
        study_loop(walk, loop, &study);
    }
    if (!walk_is_dead(walk) && term_is_false(study.goes_on))
        run_iteration(walk, loop, &leaves_early);
    else if (!walk_is_dead(walk))
        summarise(walk, loop, &study);
    stride_loop_leave(walk, frame->stride_loop);
    frame->stride_loop = outer.stride_loop;
    frame->path_at_loop = outer.path_at_loop;
    walk->state.path = walk->terms->zero;
    state_land(walk, loop->stmt->kind == STMT_LABEL ? JUMP_FALL_OUT : JUMP_BREAK, first, NULL);
}

void execute_loop(Walk *walk, const IrStmt *loop) {
    run_loop(walk, &(Loop){.stmt = loop});
}

// The first iteration is a plain one, so that jumps from outside into its middle can land.
void execute_goto_loop(Walk *walk, const IrStmt *label, IrStmt *const *rest, int count) {
    execute_list(walk, rest, count);
    State after_first = state_save(walk);
    walk->state.path = walk->terms->zero;
    state_land(walk, label->label, walk->frame->first_jump, NULL);
    run_loop(walk, &(Loop){.stmt = label, .rest = rest, .count = count});
    state_join(walk, after_first);
}
