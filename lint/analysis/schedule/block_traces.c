#include "lint/analysis/schedule/block_traces.h"

#include "lint/analysis/eval/tracing.h"

enum {
    MOST_THREADS = 4096,
    THREADS_FOR_WHOLE_GRID = 2048,
    MOST_BLOCKS = 16,
    STEPS_FOR_SECOND_CLUSTER = 300000,
    TERMS_FOR_LOCKS = 100000,
    TERMS_FOR_PIPELINE = 4000000,
};

static int64_t volume(const int64_t *extents) {
    return extents[0] * extents[1] * extents[2];
}

static void walk_block(Analysis *analysis, BlockTraces *all, const int64_t *index, int rank) {
    Arena *arena = all->setting.arena;
    Trace *trace = ARENA_NEW(arena, Trace);
    *trace = (Trace){.setting = &all->setting, .steps = arena_list(arena), .rank = rank};
    KernelRun *run = arena_copy(arena, &all->shape, sizeof all->shape);
    for (int axis = 0; axis < 3; axis++) {
        trace->block_index[axis] = index[axis];
        run->block_index[axis] = term_constant(analysis->terms, index[axis]);
    }
    // Memory is shared with earlier walks by the address of their Store, so this one needs its own.
    Walk *walk = ARENA_NEW(run->arena, Walk);
    walk_init(walk, analysis, arena, all->budget / MIN(all->cluster_size, 4));
    walk->frame = ARENA_NEW(arena, Frame);
    walk->run = run;
    walk->trace = trace;
    walk->state = (State){run->entry_memory, analysis->terms->one};
    const IrFunction *kernel = run->launch->kernel;
    call_function(walk, kernel, run->arguments, kernel->parameter_count, NULL, run->launch->span);
    if (walk_is_exhausted(walk)) {
        Step cut = {.kind = STEP_CUT, .guard = analysis->terms->one};
        g_ptr_array_add(trace->steps, arena_copy(arena, &cut, sizeof cut));
    }
    all->steps += walk->steps;
    g_ptr_array_add(all->traces, trace);
}

// `place` counts clusters along each axis.
static void walk_cluster(Analysis *analysis, BlockTraces *all, const int64_t *extents,
                         const int64_t *place) {
    for (int rank = 0; rank < all->cluster_size; rank++) {
        int64_t index[3], rest = rank;
        for (int axis = 0; axis < 3; rest /= extents[axis++])
            index[axis] = place[axis] * extents[axis] + rest % extents[axis];
        walk_block(analysis, all, index, rank);
    }
}

// Blocks that hand work to each other all have to run, so a large grid is made smaller. Three
// clusters show a hand-off that passes through a third.
static void shrink_grid(int64_t *clusters, int64_t threads, int64_t blocks) {
    if (MAX(clusters[0], MAX(clusters[1], clusters[2])) <= MOST_BLOCKS &&
        volume(clusters) * threads <= THREADS_FOR_WHOLE_GRID &&
        volume(clusters) * blocks <= MOST_BLOCKS / 2)
        return;
    int axes = (clusters[0] > 1) + (clusters[1] > 1) + (clusters[2] > 1);
    for (int axis = 0; axis < 3; axis++)
        clusters[axis] = MIN(clusters[axis], axes == 1 ? 3 : 2);
    for (int axis = 0; axis < 3; axis++)
        while (clusters[axis] > 1 && (volume(clusters) * threads > MOST_THREADS ||
                                      volume(clusters) * blocks > MOST_BLOCKS))
            clusters[axis]--;
}

static void walk_blocks(Analysis *analysis, BlockTraces *all) {
    KernelRun *shape = &all->shape;
    bool is_known = run_cluster_size(analysis->terms, shape);
    int64_t extents[3], clusters[3], last[3];
    for (int axis = 0; axis < 3; axis++) {
        extents[axis] = is_known ? run_cluster_extent(analysis->terms, shape, axis)->value : 1;
        clusters[axis] = (shape->grid[axis] + extents[axis] - 1) / extents[axis];
    }
    all->cluster_size = (int)volume(extents);
    int64_t threads = all->cluster_size * volume(shape->block);
    if (threads > 2 * MOST_THREADS)
        return;
    if (shape->ordering.hands_off)
        shrink_grid(clusters, threads, all->cluster_size);
    for (int axis = 0; axis < 3; axis++) {
        shape->grid[axis] = clusters[axis] * extents[axis];
        last[axis] = clusters[axis] - 1;
    }
    for (int64_t i = 0; i < (shape->ordering.hands_off ? volume(clusters) : 1); i++)
        walk_cluster(analysis, all, extents,
                     (int64_t[]){i % clusters[0], i / clusters[0] % clusters[1],
                                 i / clusters[0] / clusters[1]});
    // The last blocks have the tails, and often the longest loops or the shortest.
    all->budget /= 2;
    if (!shape->ordering.hands_off && last[0] + last[1] + last[2] > 0 &&
        all->steps < STEPS_FOR_SECOND_CLUSTER && 2 * threads <= MOST_THREADS)
        walk_cluster(analysis, all, extents, last);
}

static void mark_results(Terms *terms, Term *term, BlockTraces *all);

// What a meeting gives rests on what its threads bring.
static void mark_used(Terms *terms, Step *step, BlockTraces *all) {
    if (step->is_used)
        return;
    step->is_used = true;
    all->uses_values |= step_kind_is_access(step->kind);
    mark_results(terms, step->value, all);
    if (step->carried_by)
        mark_used(terms, step->carried_by, all);
}

static void mark_results(Terms *terms, Term *term, BlockTraces *all) {
    if (!term || !(term->traits & TRAIT_TICKET) || !term_meet(terms, term) ||
        term->kind == TERM_REAL_OP)
        return;
    if (step_of_result(term))
        mark_used(terms, step_of_result(term), all);
    for (int i = 0; term->kind != TERM_SYMBOL && i < term->count; i++)
        mark_results(terms, term->args[i], all);
}

static void mark_uses(Terms *terms, BlockTraces *all, const GPtrArray *steps) {
    term_start_traversal(terms);
    for (guint i = 0; i < steps->len; i++) {
        const Step *step = steps->pdata[i];
        Term *const uses[] = {step->guard, step->place.offset, step->mbarrier.offset,
                              step->bytes, step->count,        step->index,
                              step->mask,  step->expected};
        for (size_t j = 0; j < G_N_ELEMENTS(uses); j++)
            mark_results(terms, uses[j], all);
    }
}

static bool may_overlap(const Step *a, const Step *b) {
    const Term *x = a->place.offset, *y = b->place.offset;
    return a->place.object == b->place.object && x->low < y->high + b->bytes->high &&
           y->low < x->high + a->bytes->high;
}

static gboolean have_one_place(const void *left, const void *right) {
    const Step *a = left, *b = right;
    return a->place.object == b->place.object && a->place.offset == b->place.offset;
}

// A ticket may reach its test through memory, and so may what a thread has polled.
static void mark_stored_values(Terms *terms, BlockTraces *all, const GPtrArray *steps) {
    enum { MOST_PLACES = 64 };
    g_autoptr(GPtrArray) loads = g_ptr_array_new();
    for (guint i = 0; i < steps->len && loads->len < MOST_PLACES; i++) {
        Step *step = steps->pdata[i];
        if (step->is_used && step_kind_is_access(step->kind) &&
            !g_ptr_array_find_with_equal_func(loads, step, have_one_place, NULL))
            g_ptr_array_add(loads, step);
    }
    term_start_traversal(terms);
    for (guint i = 0; i < steps->len && loads->len; i++) {
        const Step *step = steps->pdata[i];
        bool stores_result =
            step_kind_is_access(step->kind) && step->value && (step->value->traits & TRAIT_TICKET);
        for (guint j = 0; stores_result && j < loads->len; j++)
            if (may_overlap(step, loads->pdata[j]))
                mark_results(terms, step->value, all);
    }
}

// if (atomicAdd(done, 1) == gridDim.x - 1)
static bool is_behind_count(Term *guard) {
    for (int i = 0; i < term_conjunct_count(guard); i++) {
        Term *test = term_conjunct(guard, i);
        for (int j = 0; test->kind == TERM_ZERO && j < term_part_count(test->args[0]); j++) {
            const Step *step = step_of_result(term_part(test->args[0], j));
            if (step && atomic_is_counting(step->operation))
                return true;
        }
    }
    return false;
}

static void apply_choices(const TraceSetting *setting, Step *step) {
    Term **const terms[] = {&step->guard, &step->place.offset, &step->mbarrier.offset,
                            &step->bytes, &step->count,        &step->index,
                            &step->mask,  &step->value,        &step->expected};
    for (size_t i = 0; i < G_N_ELEMENTS(terms); i++)
        *terms[i] = with_choices(setting, *terms[i]);
    step->is_elected = step->kind == STEP_ATOMIC && is_behind_count(step->guard);
    if (step->place.object && step->kind != STEP_READ && step->kind != STEP_PEEK)
        g_hash_table_add(setting->written, step->place.object);
}

static bool is_needless(const TraceSetting *setting, const Step *step, bool is_dependent) {
    if (term_is_false(step->guard) || step->is_used)
        return term_is_false(step->guard);
    return step->kind == STEP_PEEK || step->kind == STEP_ASSIGN ||
           (step->kind == STEP_READ && step->place.object && !is_dependent &&
            !g_hash_table_contains(setting->written, step->place.object));
}

static void drop_needless_steps(const TraceSetting *setting, GPtrArray *steps, bool is_dependent) {
    g_autofree int *numbers = g_new0(int, steps->len + 1);
    int count = 0;
    for (guint i = 0; i < steps->len; i++) {
        Step *step = steps->pdata[i];
        numbers[i] = count;
        if (is_needless(setting, step, is_dependent)) {
            step->is_used = false;
            continue;
        }
        step->number = count;
        step->target = numbers[step->target];
        steps->pdata[count++] = step;
    }
    g_ptr_array_set_size(steps, count);
}

static void start_shape(Analysis *analysis, BlockTraces *all, const KernelRun *run, Arena *arena) {
    KernelRun *shape = &all->shape;
    *shape = *run;
    shape->ordering = ordering_new(analysis->terms, arena);
    shape->ordering.hands_off = run->ordering.hands_off;
    shape->launches = shape->null_accesses = NULL;
    GPtrArray **const lists[] = {&shape->counters,    &shape->accesses,     &shape->barriers,
                                 &shape->index_tests, &shape->stride_loops, &shape->products,
                                 &shape->unfollowed};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        *lists[i] = arena_list(arena);
    // A kernel whose warps have roles is written for one size of block, which its bound states.
    int bound = run->launch->kernel->launch_bound;
    if (run->is_block_assumed && run->ordering.needs_schedule && bound > 0 &&
        bound <= MOST_THREADS && volume(run->block) == run->block[0]) {
        shape->block[0] = bound;
        shape->thread_rank = shape->thread[0] =
            term_variable(analysis->terms, TRAIT_THREAD, 0, bound - 1, NULL);
    }
}

static void add_guesses(Analysis *analysis, const KernelRun *run, Term *value,
                        GHashTable *guesses) {
    const Object *object = object_at(analysis, value);
    const Contents *members =
        object && object->space == SPACE_THREAD ? memory_get(run->entry_memory, object) : NULL;
    for (int i = 0; members && i < members->count; i++)
        if (members->cells[i].type->kind != TYPE_POINTER)
            add_guesses(analysis, run, members->cells[i].value, guesses);
    g_autoptr(GPtrArray) pieces = term_pieces(analysis->terms, value, TRAIT_GUESS);
    for (guint i = 0; i < pieces->len; i++)
        g_hash_table_add(guesses, pieces->pdata[i]);
}

BlockTraces *trace_blocks(Analysis *analysis, const KernelRun *run, int64_t budget, Arena *arena) {
    BlockTraces *all = ARENA_NEW(arena, BlockTraces);
    all->traces = arena_list(arena);
    all->budget = budget;
    all->setting =
        (TraceSetting){.arena = arena,
                       .shared = arena_adopt(arena, g_array_new(FALSE, FALSE, sizeof(SharedRange)),
                                             (GDestroyNotify)g_array_unref),
                       .written = arena_table(arena),
                       .loops = arena_table(arena),
                       .unknowns = arena_list(arena),
                       .numbers = arena_list(arena),
                       .host_conditions = substitute(run->sizes, run->launch->path)};
    all->setting.work_limit =
        trace_work(analysis->terms) +
        (int64_t)(run->ordering.needs_schedule ? TERMS_FOR_PIPELINE : TERMS_FOR_LOCKS) *
            analysis->options->budget;
    for (guint i = 0; i < run->accesses->len; i++) {
        const Access *access = run->accesses->pdata[i];
        if (access->kind != ACCESS_READ)
            g_hash_table_add(all->setting.written, access->object);
    }
    all->setting.from_host = arena_table(arena);
    for (int i = 0; i < run->launch->kernel->parameter_count; i++)
        add_guesses(analysis, run, run->arguments[i], all->setting.from_host);
    start_shape(analysis, all, run, arena);
    walk_blocks(analysis, all);
    choose_branches(analysis->solver, &all->setting, all->traces);
    for (guint i = 0; i < all->traces->len; i++) {
        GPtrArray *steps = ((const Trace *)all->traces->pdata[i])->steps;
        for (guint j = 0; j < steps->len; j++)
            apply_choices(&all->setting, steps->pdata[j]);
        mark_uses(analysis->terms, all, steps);
        mark_stored_values(analysis->terms, all, steps);
    }
    for (guint i = 0; i < all->traces->len; i++)
        drop_needless_steps(&all->setting, ((const Trace *)all->traces->pdata[i])->steps,
                            run_may_start_early(run));
    return all;
}
