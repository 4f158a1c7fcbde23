// Walks one launch in each of its scenarios, and shows each walk to the rules.
#include "lint/analysis/driver/checker.h"
#include "lint/analysis/driver/instance_shape.h"
#include "lint/analysis/driver/kernel_walk.h"
#include "lint/analysis/driver/size_probes.h"
#include "lint/analysis/driver/walk_dump.h"
#include "lint/analysis/kernel/all_sizes.h"
#include "lint/analysis/kernel/bounds.h"
#include "lint/analysis/kernel/divergence.h"
#include "lint/analysis/kernel/row_overrun.h"
#include "lint/analysis/schedule/schedule.h"

enum {
    STEPS_FOR_TERM = 3,
    // A longer walk is not made again with symbols, or gives no proofs if it is.
    STEPS_FOR_SYMBOLS = 60000,
    STEPS_FOR_PROOFS = 20000,
};

typedef struct {
    Checker *checker;
    const HostWalk *host;
    Launch *launch;
    KernelSource *source;
    Arena *arena;
    KernelRun *symbolic; // the latest
    Substitution *plain; // the sizes of the plain scenario, with the unseen ones if it has any
    GHashTable *walked;  // a Term for the numbers of each scenario
    bool has_vectors;    // a thread takes several items, so the last of them may be cut short
    GPtrArray *probed;   // the sizes for probes; NULL if the kernel has nothing to probe
} ScenarioWalks;

static const char *shape_in_words(Analysis *analysis, const KernelRun *run) {
    if (run->is_grid_assumed && run->is_block_assumed)
        return "a shape that is not known";
    if (run->is_grid_assumed || run->is_block_assumed)
        return arena_printf(analysis->arena, "a %s that is not known, tried as %s",
                            run->is_grid_assumed ? "grid" : "block",
                            run_shape_text(run, run->arena));
    return arena_printf(analysis->arena, "%s%s%s", run_shape_text(run, run->arena),
                        run->picked ? ", for " : "", run->picked ? run->picked : "");
}

static bool has_same_shape(const KernelRun *symbolic, const KernelRun *run) {
    for (int axis = 0; axis < 3; axis++)
        if (symbolic->block[axis] != run->block[axis] ||
            (run->host && substitute(symbolic->sizes, run->launch->grid[axis]) !=
                              substitute(run->shape_sizes, run->launch->grid[axis])))
            return false;
    return symbolic->assumed == run->assumed;
}

// With numbers alone, only a test that every thread passes, or a loop, can hide work.
static bool needs_symbols(const KernelRun *run) {
    for (guint i = 0; i < run->index_tests->len; i++)
        if (((const IndexTest *)run->index_tests->pdata[i])->bound > run->block[0])
            return true;
    for (guint i = 0; i < run->accesses->len; i++)
        if (((const Access *)run->accesses->pdata[i])->guard->traits & (TRAITS_FREE | TRAIT_OPAQUE))
            return true;
    return run_scope(run) != PROVED || run->host->divisions->len;
}

// Gives the run its symbolic walk, and the launch its proofs. Returns the steps that it took.
static int64_t add_symbolic_walk(ScenarioWalks *walks, KernelRun *run, int64_t steps) {
    Analysis *analysis = walks->checker->analysis;
    bool is_first = !walks->launch->shape, is_exact;
    Arena *own = run->arena;
    run->arena = walks->arena;
    const Launch *with_symbols = run->host ? launch_with_symbols(analysis, run) : NULL;
    run->arena = own;
    run->symbolic =
        walks->symbolic && has_same_shape(walks->symbolic, run) ? walks->symbolic : NULL;
    KernelRun symbolic = {.launch = with_symbols ? with_symbols : walks->launch,
                          .arena = walks->arena};
    Term *path;
    if (run->symbolic || steps > STEPS_FOR_SYMBOLS || (run->host && !needs_symbols(run)) ||
        has_spent(walks->checker, walks->source, WORK_FOR_LIKE_SHAPES) ||
        !scenario_generalise(analysis, run, &symbolic, &path, &is_exact))
        return 0;
    KernelRun *kept = arena_copy(walks->arena, &symbolic, sizeof symbolic);
    KernelOutcome outcome = kernel_walk(analysis, kept, path);
    if (outcome.unchecked)
        return outcome.steps;
    dump_run(analysis, kept);
    walks->symbolic = kept;
    run->symbolic = run->host ? kept : NULL;
    if (is_first && is_exact && run_scope(run) != PROVED && steps < STEPS_FOR_PROOFS &&
        !has_spent(walks->checker, walks->source, WORK_FOR_SCENARIOS))
        conclude_for_all_sizes(analysis, kept, walks->launch);
    return outcome.steps;
}

// False if another scenario has had the same numbers.
static bool is_new_scenario(ScenarioWalks *walks, const KernelRun *run) {
    Terms *terms = walks->checker->analysis->terms;
    uint64_t hash = run->is_at_limits + 2U * run->is_block_assumed + 4U * run->assumed->id;
    for (int axis = 0; axis < 3; axis++)
        hash = (hash * 8191 + (uint64_t)run->grid[axis]) * 8191 + (uint64_t)run->block[axis];
    for (int i = 0; i < run->values.count; i++)
        hash = hash * 8191 + (uint64_t)run->values.values[i];
    return g_hash_table_add(walks->walked, term_constant(terms, (int64_t)(hash & INT64_MAX)));
}

static void note_plain_scenario(ScenarioWalks *walks, const KernelRun *run) {
    Term *count = run->symbolic ? run->symbolic->open_grid[0] : NULL;
    walks->plain = run->sizes;
    GPtrArray *sizes = arena_list(walks->arena);
    if (run->host && walks->checker->observer->probe_walked &&
        add_sizes_to_probe(walks->checker->analysis, run, sizes))
        walks->probed = sizes;
    for (int i = 0; i < run->values.count && count; i++) {
        Steps steps = plain_steps(walks->checker->analysis->terms, count, run->values.sizes[i]);
        walks->has_vectors |= steps.rounds_up && steps.period > steps.gain * run->block[0];
    }
}

static void walk_scenario(ScenarioWalks *walks, Scenario scenario) {
    Checker *checker = walks->checker;
    Launch *launch = walks->launch;
    const HostWalk *host = walks->host;
    KernelSource *source = walks->source;
    Analysis *analysis = checker->analysis;
    const Observer *observer = checker->observer;
    const KernelRun *symbolic = host ? walks->symbolic : NULL;
    bool goes_on = true, has_run = false;
    for (int variant = 0; goes_on; variant++) {
        KernelRun run = {.launch = launch, .host = host, .symbolic = symbolic};
        Term *path;
        if (!scenario_choose(analysis, &run, scenario, variant, &path) ||
            (variant == 0 && !is_new_scenario(walks, &run) &&
             !(scenario.is_ragged && source->may_split_warps && run.values.count)))
            break;
        g_hash_table_add(checker->walked, (void *)launch->kernel);
        int64_t solver_steps = analysis->solver->steps;
        unsigned first_term = analysis->terms->next_id;
        int64_t rewrites = analysis->terms->rewrites;
        has_run = true;
        run.arena = arena_new();
        KernelOutcome outcome = kernel_walk(analysis, &run, path);
        if (outcome.unchecked)
            observer->left_unchecked(observer->context, launch->kernel, outcome.unchecked_span,
                                     outcome.unchecked);
        launch->has_launches |= run.has_launches;
        if (!launch->uses && host) {
            launch->uses = kernel_uses(analysis, &run);
            launch->is_fully_known = !outcome.unchecked;
        }
        outcome.steps += add_symbolic_walk(walks, &run, outcome.steps);
        // A schedule is run once for a launch, and must not use up the budget for its other sizes.
        analysis->options->share->kernel_work +=
            schedule_run(analysis, &run, launch, outcome.steps);
        run.ordering.is_ragged = scenario.is_ragged;
        if (variant == 0 && !scenario.slope && !scenario.goal && !scenario.is_at_limits &&
            !scenario.is_ragged)
            note_plain_scenario(walks, &run);
        run_set_spill_aside(analysis, &run);
        if (!run.is_at_limits && !run.ordering.is_ragged)
            run_set_spare_threads_aside(analysis, &run);
        goes_on = observer->kernel_walked(observer->context, &run, variant == 0);
        source->may_split_warps |= run_may_split_warps(&run);
        if (!run.is_at_limits && !run.ordering.is_ragged)
            tally_run(&checker->tally, &run);
        dump_run(analysis, &run);
        if (!launch->shape)
            launch->shape = shape_in_words(analysis, &run);
        if (run.is_cut_short)
            observer->left_unchecked(observer->context, launch->kernel, launch->kernel->span,
                                     "it has too many accesses to compare in pairs");
        arena_free(run.arena);
        // Terms are kept to the end of the file, so they count too.
        int64_t work = outcome.steps + analysis->solver->steps - solver_steps +
                       STEPS_FOR_TERM * (int64_t)(analysis->terms->next_id - first_term);
        // The other counts allow for an ordinary amount of rewriting.
        enum { ORDINARY_REWRITES = 2000000 };
        work += MAX(analysis->terms->rewrites - rewrites - ORDINARY_REWRITES, 0) / 2;
        source->work += work;
        analysis->options->share->kernel_work += work;
        for (int axis = 0; axis < 3 && host; axis++)
            source->widest_block[axis] = MAX(source->widest_block[axis], run.block[axis]);
        checker->work_for_other_files += is_in_other_file(checker, launch) ? work : 0;
    }
    tally_finish_scenario(&checker->tally, goes_on);
    checker->faulty_scenarios += goes_on && has_run;
    observer->scenario_finished(observer->context);
}

// Each text has its own calls of Z3, so that its findings do not depend on its neighbours.
void walk_scenarios(Checker *checker, const HostWalk *host, Launch *launch, KernelSource *source) {
    Solver *solver = checker->analysis->solver;
    int left_for_host = solver->z3_calls_left;
    solver->z3_calls_left = SOLVER_Z3_CALLS - source->z3_calls;
    // The plain scenario comes twice: the kernel's symbolic walk may show further sizes.
    static const Scenario usual[] = {{0},
                                     {0},
                                     {.slope = 1},
                                     {.slope = -1},
                                     {.is_at_limits = true},
                                     {.takes_unseen = true},
                                     {.takes_unseen = true, .slope = 1},
                                     {.is_ragged = true}};
    launch->padded = arena_list(checker->analysis->arena);
    Arena *arena = arena_new();
    ScenarioWalks walks = {checker, host, launch, source, arena, .walked = arena_table(arena)};
    bool has_unseen = false;
    for (size_t i = 0;
         i < G_N_ELEMENTS(usual) && (!i || !has_spent(checker, source, WORK_FOR_SCENARIOS)); i++) {
        const Substitution *plain = walks.plain;
        if (!usual[i].is_ragged || source->may_split_warps || walks.has_vectors)
            walk_scenario(&walks, usual[i]);
        has_unseen |= usual[i].takes_unseen && walks.plain != plain;
    }
    g_autoptr(GPtrArray) goals =
        walks.plain && host ? goals_left(checker->analysis, launch, walks.symbolic, walks.plain)
                            : NULL;
    for (guint i = 0; goals && i < goals->len && !has_spent(checker, source, WORK_FOR_SCENARIOS);
         i++)
        walk_scenario(&walks, (Scenario){.takes_unseen = has_unseen, .goal = goals->pdata[i]});
    source->z3_calls = SOLVER_Z3_CALLS - solver->z3_calls_left;
    solver->z3_calls_left = 0;
    // Probes have a budget of their own, so that they cost the default rules nothing.
    if (walks.probed && source->probe_work < WORK_FOR_SCENARIOS)
        source->probe_work += walk_probes(checker, host, launch, walks.probed, has_unseen);
    arena_free(arena);
    tally_unwalked_places(&checker->tally, launch);
    g_ptr_array_add(source->shapes, (void *)instance_shape(checker->analysis, launch));
    solver->z3_calls_left = left_for_host;
}
