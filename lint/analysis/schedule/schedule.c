#include "lint/analysis/schedule/block_traces.h"
#include "lint/analysis/schedule/machine.h"
#include "lint/base/span_pair.h"

#include <inttypes.h>

// The walks of one cluster get these steps, and twice those of the symbolic walk.
enum { LEAST_STEPS = 600000, MOST_STEPS = 1600000 };
// The scheduler's work is counted in evaluations of terms, several of which make a step of a walk.
enum { MOST_WORK = 16000000, WORK_FOR_SHUFFLES = 400000, MOST_SCHEDULES = 12, WORK_FOR_STEP = 16 };

static bool all_are_done(const Machine *machine) {
    for (int i = 0; i < machine->thread_count; i++)
        if (machine->threads[i].status != THREAD_DONE)
            return false;
    return true;
}

static void note_places(Schedule *schedule, GHashTable *steps) {
    GHashTableIter iterator;
    void *step, *is_known, *was_known;
    g_hash_table_iter_init(&iterator, steps);
    while (g_hash_table_iter_next(&iterator, &step, &is_known)) {
        SpanPair key = {((const Step *)step)->span, {0}};
        if (!g_hash_table_lookup_extended(schedule->places, &key, NULL, &was_known) || was_known)
            g_hash_table_insert(schedule->places, g_memdup2(&key, sizeof key), is_known);
    }
}

static bool is_effect_of_race(const Machine *machine) {
    const GArray *stalls = machine->schedule->stalls;
    if (!machine->has_raced || !stalls->len)
        return false;
    const Stall *first = &g_array_index(stalls, Stall, 0);
    return machine->depends_on_order || first->got > first->needed;
}

// A warp that only watches a barrier can be starved until it misses a phase, which no GPU does. So
// only the schedule that takes turns may find a deadlock.
static int64_t run_policy(Machine *machine, const BlockTraces *all, int64_t most_work) {
    machine->arena = arena_new();
    machine->places = arena_table(machine->arena);
    machine_start(machine, all->traces);
    bool has_ended = machine_run(machine, most_work);
    if (all_are_done(machine) && !machine->has_raced)
        check_exits(machine);
    if (machine->policy == POLICY_IN_TURNS) {
        if (has_ended)
            find_deadlock(machine);
        if (is_effect_of_race(machine))
            g_array_set_size(machine->schedule->stalls, 0);
        note_places(machine->schedule, machine->places);
        machine->schedule->is_lost = machine->is_lost;
        machine->fits_block = all_are_done(machine) || !has_ended;
    }
    arena_free(machine->arena);
    return MIN(machine->work, most_work);
}

// The numbers of barriers fit one size of block. If that is a guess, only a run to the end shows
// that it was right.
static void doubt_block(Schedule *schedule, const KernelRun *run, const Machine *first) {
    if (!run->is_block_assumed ||
        (!schedule->stalls->len &&
         (!run->ordering.needs_schedule ||
          (first->fits_block && (run->launch->kernel->launch_bound || !first->has_own_counts)))))
        return;
    g_ptr_array_set_size(schedule->conflicts, 0);
    g_array_set_size(schedule->stalls, 0);
    schedule->is_lost = true;
}

// The block that draws the last ticket races with itself too, which is the lesser fault.
static bool has_shown_race(const Machine *machine) {
    const GPtrArray *conflicts = machine->schedule->conflicts;
    bool spans_blocks = false;
    for (guint i = 0; i < conflicts->len; i++)
        spans_blocks |= ((const Conflict *)conflicts->pdata[i])->spans_blocks;
    return machine->has_raced && (spans_blocks || !machine->run->ordering.hands_off);
}

static int64_t run_policies(Analysis *analysis, const KernelRun *run, const BlockTraces *all,
                            Schedule *schedule) {
    const AnalysisOptions *options = analysis->options;
    const KernelRun *shape = &all->shape;
    const Machine blank = {
        .analysis = analysis,
        .run = shape,
        .setting = &all->setting,
        .schedule = schedule,
        .block_size = (int)(shape->block[0] * shape->block[1] * shape->block[2]),
        .cluster_size = all->cluster_size,
        .runs_whole_grid =
            !run->is_grid_assumed && all->traces->len == run->grid[0] * run->grid[1] * run->grid[2],
        .tracks_values = all->uses_values,
        .is_dependent = run_may_start_early(run),
        .is_in_lockstep = arch_runs_warps_in_lockstep(options->targets[options->target_count - 1])};
    int64_t most_work = (int64_t)MOST_WORK * options->budget;
    Machine first = blank;
    int64_t work = run_policy(&first, all, most_work);
    bool is_settled = !first.depends_on_order || has_shown_race(&first) || schedule->stalls->len;
    for (int tried = 1; !is_settled && tried < MOST_SCHEDULES &&
                        work < (tried < POLICY_SHUFFLED ? most_work : WORK_FOR_SHUFFLES);
         tried++) {
        Machine other = blank;
        other.policy = (Policy)MIN(tried, POLICY_SHUFFLED);
        other.dice = (uint64_t)tried;
        work += run_policy(&other, all, most_work - work);
        is_settled = has_shown_race(&other);
    }
    doubt_block(schedule, run, &first);
    return work / WORK_FOR_STEP;
}

static const char *setting_in_words(Analysis *analysis, const KernelRun *run,
                                    const BlockTraces *all) {
    enum { MOST_NAMED = 4 };
    g_autoptr(GString) text = g_string_new(NULL);
    const TraceSetting *setting = &all->setting;
    for (guint i = 0, named = 0; i < setting->unknowns->len && named < MOST_NAMED; i++) {
        const Term *unknown = setting->unknowns->pdata[i], *number = setting->numbers->pdata[i];
        const char *name = unknown->traits & TRAIT_ADDRESS ? NULL : value_name(analysis, unknown);
        if (name)
            g_string_append_printf(text, "%s%s = %" PRId64, named++ ? ", " : "", name,
                                   number->value);
    }
    for (int axis = 0; axis < 3; axis++) {
        if (all->shape.grid[axis] != run->grid[axis] ||
            all->shape.block[axis] != run->block[axis]) {
            g_string_append_printf(text, "%s%s", text->len ? ", and " : "",
                                   run_shape_text(&all->shape, run->arena));
            break;
        }
    }
    return text->len ? arena_strdup(analysis->arena, text->str) : NULL;
}

// Whether more than barriers may have ordered the run's accesses at the witness's place.
static bool is_beyond_barriers(const KernelRun *run, const Witness *witness, Scope scope) {
    bool is_found = false;
    for (guint i = 0; i < run->accesses->len; i++) {
        const Access *access = run->accesses->pdata[i];
        if (access->object != witness->access->object || access->kind != witness->access->kind ||
            !have_same_place(access, witness->access))
            continue;
        if (access->ordering.is_held ||
            (run->ordering.needs_schedule && (access->phase[scope]->traits & TRAIT_GUESS)))
            return true;
        is_found = true;
    }
    return !is_found;
}

// The pairs that barriers decide have been judged for all threads, with the presumptions that real
// code needs.
static void leave_to_barriers(const KernelRun *run, GPtrArray *conflicts) {
    for (guint i = conflicts->len; i-- > 0 && !run->ordering.has_cluster_scope;) {
        const Conflict *conflict = conflicts->pdata[i];
        Scope scope = conflict->spans_blocks ? SCOPE_GRID : SCOPE_BLOCK;
        if (!conflict->operations[0] && !conflict->operations[1] &&
            !lack_is_of_lifetime(conflict->lack) &&
            !is_beyond_barriers(run, &conflict->first, scope) &&
            !is_beyond_barriers(run, &conflict->second, scope))
            g_ptr_array_remove_index(conflicts, i);
    }
}

static int64_t make_schedule(Analysis *analysis, KernelRun *run, int64_t steps) {
    Arena *lasting = analysis->arena, *arena = arena_new();
    Schedule *schedule = ARENA_NEW(lasting, Schedule);
    *schedule = (Schedule){.conflicts = arena_list(lasting),
                           .stalls = arena_adopt(lasting, g_array_new(FALSE, FALSE, sizeof(Stall)),
                                                 (GDestroyNotify)g_array_unref),
                           .early = arena_list(lasting),
                           .places = span_pair_table(lasting)};
    const BlockTraces *all = trace_blocks(
        analysis, run, MIN(LEAST_STEPS + 2 * steps, MOST_STEPS) * analysis->options->budget, arena);
    int64_t work = all->steps + (all->traces->len ? run_policies(analysis, run, all, schedule) : 0);
    leave_to_barriers(run, schedule->conflicts);
    schedule->setting = setting_in_words(analysis, run, all);
    run->schedule = schedule;
    arena_free(arena);
    return work;
}

static bool is_faulty(const Schedule *schedule, const Access *access) {
    for (guint i = 0; i < schedule->conflicts->len; i++) {
        const Conflict *conflict = schedule->conflicts->pdata[i];
        if (conflict->is_certain && (have_same_place(conflict->first.access, access) ||
                                     have_same_place(conflict->second.access, access)))
            return true;
    }
    return false;
}

static void give_verdicts(const KernelRun *run) {
    const Schedule *schedule = run->schedule;
    for (guint i = 0; i < run->accesses->len; i++) {
        Access *access = run->accesses->pdata[i];
        bool was_run = g_hash_table_lookup(schedule->places, &(SpanPair){access->span, {0}});
        access->by_schedule = schedule->stalls->len           ? UNKNOWN_AFTER_FAULT
                              : was_run && !schedule->is_lost ? PRESUMED_ONE_SCHEDULE
                                                              : UNKNOWN_SCHEDULE;
        if (is_faulty(schedule, access))
            access_settle(access, QUESTION_RACES, FAULTY);
    }
}

static void give_early_uses(Analysis *analysis, const Launch *launch) {
    const GPtrArray *early = launch->schedule->early;
    for (guint i = 0; launch->uses && i < launch->uses->len; i++) {
        Use *use = launch->uses->pdata[i];
        for (guint j = 0; j < early->len; j++) {
            if (((const Witness *)early->pdata[j])->access->object != use->object)
                continue;
            use->early = use->early ? use->early : arena_list(analysis->arena);
            g_ptr_array_add(use->early, early->pdata[j]);
        }
    }
}

int64_t schedule_run(Analysis *analysis, KernelRun *run, Launch *launch, int64_t steps) {
    if (!run->ordering.needs_schedule && !run->ordering.hands_off && !run_may_start_early(run))
        return 0;
    int64_t work = 0;
    run->schedule = launch->schedule;
    if (!run->schedule || (run->is_block_assumed && !run->ordering.needs_schedule))
        work = make_schedule(analysis, run, steps);
    if (!launch->schedule) {
        launch->schedule = run->schedule;
        give_early_uses(analysis, launch);
    }
    give_verdicts(run);
    return work;
}
