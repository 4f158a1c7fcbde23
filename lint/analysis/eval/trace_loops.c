// Loops in a trace. One that synchronises is unrolled until it ends or is long, and one
// that only waits becomes a retry. Of any other the first iterations are enough, since leaving out
// accesses makes no race.
#include "lint/analysis/eval/tracing.h"

enum {
    // A loop with no known end gets enough iterations to go twice round a ring of four; fewer if it
    // holds such a loop.
    RING_ITERATIONS = 9,
    OUTER_ITERATIONS = 2,
    SPARE_ITERATIONS = 3,
    MOST_ITERATIONS = 40,
    MOST_PLAIN_ITERATIONS = 64,
    PLAIN_LOOP_STEPS = 6000,
    PRIVATE_LOOP_STEPS = 1000,
};

typedef enum { LOOP_UNSEEN, LOOP_COSTLY_AND_PRIVATE, LOOP_SYNCHRONISES } LoopKind;

typedef struct {
    Walk *walk;
    const Loop *loop;
    guint first_jump, first_step;
    int64_t start, budget; // in steps of the walk
    int synchronisations, synchronising_loops;
    bool is_known_to_synchronise;
    GArray *starts;   // of guint: the first step of each iteration
    GPtrArray *paths; // of Term: the path condition before the loop, and after each test
} Unrolling;

static void remember(const Unrolling *unrolling, LoopKind kind) {
    g_hash_table_insert(unrolling->walk->trace->setting->loops, (void *)unrolling->loop->stmt,
                        GINT_TO_POINTER(kind));
}

static bool synchronises(const Unrolling *unrolling) {
    return unrolling->is_known_to_synchronise ||
           unrolling->walk->trace->synchronisations > unrolling->synchronisations;
}

// Passes over the iterations that are left, unless one of them may synchronise.
static bool skip_rest(Unrolling *unrolling) {
    Walk *walk = unrolling->walk;
    State before = state_save(walk);
    guint jumps = walk->frame->jumps->len;
    walk->quiet++;
    run_loop(walk, unrolling->loop);
    walk->quiet--;
    walk->trace->has_skipped_accesses |= walk->trace->steps->len > unrolling->first_step;
    if (!synchronises(unrolling))
        return true;
    remember(unrolling, LOOP_SYNCHRONISES);
    g_array_set_size(walk->frame->jumps, jumps);
    walk->state = before;
    return false;
}

static const Step *step_at(const Walk *walk, guint index) {
    return walk->trace->steps->pdata[index];
}

static bool is_same_attempt(const Step *a, const Step *b) {
    return a->kind == b->kind && a->place.offset == b->place.offset &&
           a->place.object == b->place.object && a->mbarrier.offset == b->mbarrier.offset &&
           a->index == b->index &&
           (a->kind != STEP_ATOMIC || (a->value == b->value && a->expected == b->expected));
}

static bool may_be_repeated(const Step *step) {
    return step_is_counted(step) ? step->kind == STEP_BARRIER || step->kind == STEP_TEST
                                 : step->kind != STEP_WRITE;
}

// while (!try_wait(bar, phase)) {}
// Two iterations that take the same steps to go on, and find out by those steps whether they do.
static bool only_waits(const Walk *walk, guint first, guint second) {
    Term *goes_on = walk->state.path;
    guint end = walk->trace->steps->len;
    if (end == second || end - second != second - first || !(goes_on->traits & TRAIT_TICKET))
        return false;
    g_autoptr(GPtrArray) results = term_symbols(walk->terms, goes_on, TRAIT_TICKET);
    bool polls = false;
    for (guint i = second; i < end; i++) {
        const Step *step = step_at(walk, i);
        polls |= step->result && g_ptr_array_find(results, step->result, NULL);
        if (!term_is_false(term_and(walk->terms, step->guard, goes_on)) &&
            (!may_be_repeated(step) || !is_same_attempt(step, step_at(walk, i - second + first))))
            return false;
    }
    return polls;
}

// The attempts before the retry are part of the same wait.
static void mark_first_attempts(const Walk *walk, guint first, guint second) {
    for (guint i = first; i < second; i++) {
        Step *step = walk->trace->steps->pdata[i];
        for (guint j = second; j < walk->trace->steps->len; j++)
            step->is_polled |=
                step_at(walk, j)->is_polled && is_same_attempt(step, step_at(walk, j));
    }
}

static bool initialises_barriers(const Unrolling *unrolling) {
    for (guint i = unrolling->first_step; i < unrolling->walk->trace->steps->len; i++)
        if (step_at(unrolling->walk, i)->kind == STEP_INIT)
            return true;
    return false;
}

static bool choose_end(Unrolling *unrolling, guint least) {
    Walk *walk = unrolling->walk;
    TraceSetting *setting = walk->trace->setting;
    Term **paths = (Term **)unrolling->paths->pdata;
    if (!choose_trip_count(walk->terms, setting, paths[0], paths[least], walk->state.path))
        return false;
    walk->state.path = walk->terms->zero;
    for (guint i = unrolling->first_jump; i < walk->frame->jumps->len; i++) {
        State *state = &g_array_index(walk->frame->jumps, Jump, i).state;
        state->path = with_choices(setting, state->path);
    }
    return true;
}

// Whether going on so far has depended on something with one of the traits.
static bool depends_on(const Unrolling *unrolling, unsigned traits) {
    Term *path = unrolling->walk->state.path, *entry = unrolling->paths->pdata[0];
    for (int i = 0; i < term_conjunct_count(path); i++) {
        Term *test = with_choices(unrolling->walk->trace->setting, term_conjunct(path, i));
        if ((test->traits & traits) && !term_has_conjunct(entry, term_conjunct(path, i)))
            return true;
    }
    return false;
}

// Whether the last iteration picks a barrier by what an earlier one has polled.
static bool follows_polls(const Unrolling *unrolling) {
    const Walk *walk = unrolling->walk;
    const GArray *starts = unrolling->starts;
    guint last = g_array_index(starts, guint, starts->len - 1);
    for (guint i = last; i < walk->trace->steps->len; i++) {
        Term *offset = step_at(walk, i)->mbarrier.offset;
        if (!offset || !(offset->traits & TRAIT_TICKET))
            continue;
        g_autoptr(GPtrArray) results = term_symbols(walk->terms, offset, TRAIT_TICKET);
        for (guint j = unrolling->first_step; j < last; j++)
            if (step_at(walk, j)->kind == STEP_TEST &&
                g_ptr_array_find(results, step_at(walk, j)->result, NULL))
                return true;
    }
    return false;
}

// After `done` iterations, and the test that follows them.
static void end_if_long(Unrolling *unrolling, int done) {
    Walk *walk = unrolling->walk;
    bool is_outer = walk->trace->synchronising_loops > unrolling->synchronising_loops;
    int wanted = is_outer ? OUTER_ITERATIONS : RING_ITERATIONS;
    bool is_spent = walk->steps - unrolling->start > unrolling->budget || done >= MOST_ITERATIONS;
    bool is_open = depends_on(unrolling, TRAITS_UNCERTAIN);
    is_spent |= done >= 2 && (depends_on(unrolling, TRAIT_TICKET) || follows_polls(unrolling));
    if (!is_spent && (!is_open || done < wanted + (is_outer ? 1 : SPARE_ITERATIONS)))
        return;
    // Where the number of stages is not known, no number may be chosen for it.
    if (is_open && initialises_barriers(unrolling)) {
        trace_step(walk, (Step){.kind = STEP_CUT});
        walk->state.path = walk->terms->zero;
        return;
    }
    if (is_open && !depends_on(unrolling, TRAIT_TICKET) &&
        choose_end(unrolling, (guint)CLAMP(done / 2, MIN(done, wanted), wanted)))
        return;
    roll_loop(walk, unrolling->loop);
}

static bool has_had_enough(const Unrolling *unrolling, int done) {
    const Walk *walk = unrolling->walk;
    bool is_private = walk->trace->steps->len == unrolling->first_step;
    // It takes two iterations to tell a wait.
    if (done <= 2 && !is_private && (walk->state.path->traits & TRAIT_TICKET))
        return false;
    if (is_private && walk->steps - unrolling->start > PRIVATE_LOOP_STEPS)
        remember(unrolling, LOOP_COSTLY_AND_PRIVATE);
    return walk->steps - unrolling->start > (is_private ? PRIVATE_LOOP_STEPS : PLAIN_LOOP_STEPS) ||
           done >= MOST_PLAIN_ITERATIONS || (done > 2 && depends_on(unrolling, TRAITS_UNCERTAIN));
}

// Returns whether it has become a retry.
static bool unroll(Unrolling *unrolling) {
    Walk *walk = unrolling->walk;
    Trace *trace = walk->trace;
    loop_test(walk, unrolling->loop);
    guint starts[2] = {0};
    for (int done = 1; !walk_is_dead(walk); done++) {
        g_ptr_array_add(unrolling->paths, walk->state.path);
        starts[0] = starts[1];
        starts[1] = trace->steps->len;
        g_array_append_val(unrolling->starts, starts[1]);
        loop_body(walk, unrolling->loop);
        if (!walk_is_dead(walk) && !synchronises(unrolling) && has_had_enough(unrolling, done) &&
            skip_rest(unrolling))
            break;
        loop_test(walk, unrolling->loop);
        if (done == 2 && !walk_is_dead(walk) && only_waits(walk, starts[0], starts[1])) {
            trace_retry(walk, starts[1], NULL, unrolling->loop->stmt->span);
            mark_first_attempts(walk, unrolling->first_step, starts[1]);
            walk->state.path = walk->terms->zero;
            return true;
        }
        if (!walk_is_dead(walk) && synchronises(unrolling))
            end_if_long(unrolling, done);
    }
    return false;
}

// Messages count the iterations of the innermost loop that waits for other threads.
static void number_iterations(const Unrolling *unrolling) {
    const GPtrArray *steps = unrolling->walk->trace->steps;
    const GArray *starts = unrolling->starts;
    bool waits = false;
    for (guint i = unrolling->first_step; i < steps->len && !waits; i++) {
        const Step *step = steps->pdata[i];
        waits =
            step->kind == STEP_BARRIER || step->kind == STEP_GROUP_WAIT || step->kind == STEP_RETRY;
    }
    for (guint i = unrolling->first_step, done = 0; waits && i < steps->len; i++) {
        while (done < starts->len && g_array_index(starts, guint, done) <= i)
            done++;
        Step *step = steps->pdata[i];
        step->iteration = step->iteration || step->is_rolled ? step->iteration : (int)done;
    }
}

void trace_loop(Walk *walk, const Loop *loop) {
    Trace *trace = walk->trace;
    LoopKind kind = GPOINTER_TO_INT(g_hash_table_lookup(trace->setting->loops, loop->stmt));
    g_autoptr(GArray) starts = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    g_ptr_array_add(paths, walk->state.path);
    Unrolling unrolling = {.walk = walk,
                           .loop = loop,
                           .first_jump = walk->frame->jumps->len,
                           .first_step = trace->steps->len,
                           .start = walk->steps,
                           .budget = (walk->step_limit - walk->steps) / 5,
                           .synchronisations = trace->synchronisations,
                           .synchronising_loops = trace->synchronising_loops,
                           .is_known_to_synchronise = kind == LOOP_SYNCHRONISES,
                           .starts = starts,
                           .paths = paths};
    if (kind == LOOP_COSTLY_AND_PRIVATE && !accumulators_are_busy(trace) && skip_rest(&unrolling))
        return;
    bool is_retry = unroll(&unrolling);
    if (!is_retry)
        number_iterations(&unrolling);
    trace->synchronising_loops += !is_retry && synchronises(&unrolling) && paths->len > 4;
    state_land(walk, loop->stmt->kind == STMT_LABEL ? JUMP_FALL_OUT : JUMP_BREAK,
               unrolling.first_jump, NULL);
}
