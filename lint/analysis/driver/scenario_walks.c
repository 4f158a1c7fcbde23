// Walks one launch in each of its scenarios, and shows each walk to the rules.
#include "lint/analysis/driver/checker.h"
#include "lint/analysis/driver/instance_shape.h"
#include "lint/analysis/driver/kernel_walk.h"
#include "lint/analysis/kernel/all_sizes.h"
#include "lint/analysis/kernel/bounds.h"
#include "lint/analysis/kernel/divergence.h"
#include "lint/analysis/kernel/row_overrun.h"
#include "lint/analysis/schedule/schedule.h"

enum {
    STEPS_FOR_TERM = 3,
    // A longer walk is not made again for all sizes.
    STEPS_FOR_ALL_SIZES = 20000,
};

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

// Returns the steps that it took.
static int64_t walk_for_all_sizes(Analysis *analysis, const HostWalk *host, Launch *launch) {
    KernelRun run = {.launch = launch, .host = host};
    Term *path;
    if (!scenario_choose(analysis, &run, SCENARIO_ANY, 0, &path))
        return 0;
    run.arena = arena_new();
    KernelOutcome outcome = kernel_walk(analysis, &run, path);
    if (!outcome.unchecked)
        conclude_for_all_sizes(analysis, &run, launch);
    arena_free(run.arena);
    return outcome.steps;
}

static void walk_scenario(Checker *checker, const HostWalk *host, Launch *launch, Text *text,
                          Scenario scenario) {
    Analysis *analysis = checker->analysis;
    const Observer *observer = checker->observer;
    bool goes_on = true, has_run = false;
    for (int variant = 0; goes_on; variant++) {
        KernelRun run = {.launch = launch, .host = host};
        Term *path;
        if (!scenario_choose(analysis, &run, scenario, variant, &path))
            break;
        g_hash_table_add(checker->walked, (void *)launch->kernel);
        int64_t solver_steps = analysis->solver->steps;
        unsigned first_term = analysis->terms->next_id;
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
        if (!launch->shape && run_scope(&run) != PROVED && outcome.steps < STEPS_FOR_ALL_SIZES &&
            !has_spent(checker, text, WORK_FOR_SCENARIOS))
            outcome.steps += walk_for_all_sizes(analysis, host, launch);
        // A schedule is run once for a launch, and must not use up the budget for its other sizes.
        analysis->options->share->kernel_work +=
            schedule_run(analysis, &run, launch, outcome.steps);
        run.ordering.is_ragged = scenario == SCENARIO_RAGGED;
        run_set_spill_aside(analysis, &run);
        if (!run.is_at_limits && !run.ordering.is_ragged)
            run_set_spare_threads_aside(analysis, &run);
        goes_on = observer->kernel_walked(observer->context, &run, variant == 0);
        text->may_split_warps |= run_may_split_warps(&run);
        if (!run.is_at_limits && !run.ordering.is_ragged)
            tally_run(&checker->tally, &run);
        if (!launch->shape)
            launch->shape = shape_in_words(analysis, &run);
        if (run.is_cut_short)
            observer->left_unchecked(observer->context, launch->kernel, launch->kernel->span,
                                     "it has too many accesses to compare in pairs");
        arena_free(run.arena);
        // Terms are kept to the end of the file, so they count too.
        int64_t work = outcome.steps + analysis->solver->steps - solver_steps +
                       STEPS_FOR_TERM * (int64_t)(analysis->terms->next_id - first_term);
        text->work += work;
        analysis->options->share->kernel_work += work;
        for (int axis = 0; axis < 3 && host; axis++)
            text->widest_block[axis] = MAX(text->widest_block[axis], run.block[axis]);
        checker->work_for_other_files += is_in_other_file(checker, launch) ? work : 0;
    }
    tally_finish_scenario(&checker->tally, goes_on);
    checker->faulty_scenarios += goes_on && has_run;
    observer->scenario_finished(observer->context);
}

// Each text has its own calls of Z3, so that its findings do not depend on its neighbours.
void walk_scenarios(Checker *checker, const HostWalk *host, Launch *launch, Text *text) {
    Solver *solver = checker->analysis->solver;
    int left_for_host = solver->z3_calls_left;
    solver->z3_calls_left = SOLVER_Z3_CALLS - text->z3_calls;
    for (Scenario scenario = 0; scenario < SCENARIO_ANY; scenario++)
        if (scenario == SCENARIO_EQUAL || (!has_spent(checker, text, WORK_FOR_SCENARIOS) &&
                                           (scenario != SCENARIO_RAGGED || text->may_split_warps)))
            walk_scenario(checker, host, launch, text, scenario);
    tally_unwalked_places(&checker->tally, launch);
    g_ptr_array_add(text->shapes, (void *)instance_shape(checker->analysis, launch));
    text->z3_calls = SOLVER_Z3_CALLS - solver->z3_calls_left;
    solver->z3_calls_left = left_for_host;
}
