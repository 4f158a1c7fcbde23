#include "lint/engine/inputs/reading_budget.h"

#include "lint/engine/config/file_paths.h"
#include "lint/engine/inputs/project_index.h"

enum {
    FOR_ANY_INPUT = 500,
    FOR_A_PARSE = 30,
    BYTES_FOR_ONE = 1024,
    // The layers of these are built once in a run.
    FOR_THRUST = 1500,
    FOR_CUB = 800,
    MOST_PARSES_FORESEEN = 3,
};

// C has no templates.
guint64 budget_weight_of_parses(const char *file, guint64 count, guint64 bytes) {
    return count * FOR_A_PARSE + bytes / BYTES_FOR_ONE / (g_str_has_suffix(file, ".c") ? 4 : 1);
}

// The weight of the libraries that the run has not read yet.
static guint64 weigh_libraries(const ReadingBudget *budget, const char *file, TextReach reach) {
    if (path_kind(file) == FILE_HOST_SOURCE)
        return 0;
    return ((reach.has_thrust || reach.has_cub) && !budget->has_thrust ? FOR_THRUST : 0) +
           (reach.has_cub && !budget->has_cub ? FOR_CUB : 0);
}

static guint64 pay_for_libraries(Run *run, const char *file) {
    TextReach reach = project_index_reach(run->index, file);
    guint64 weight = weigh_libraries(&run->budget, file, reach);
    run->budget.has_thrust |= weight > 0;
    run->budget.has_cub |= weight > 0 && reach.has_cub;
    return weight;
}

// Of one parse. A CUDA file's own text has the instances and the kernels.
static guint64 foresee(Run *run, const char *file) {
    TextReach reach = project_index_reach(run->index, file);
    return budget_weight_of_parses(
        file, 1,
        path_kind(file) == FILE_HOST_SOURCE ? reach.bytes : reach.bytes + 2 * reach.own_bytes);
}

// A third of what the named files took themselves. They also show how many parses a file of this
// project needs.
static ReadingBudget *open_budget(Run *run) {
    ReadingBudget *budget = &run->budget;
    if (budget->allowed)
        return budget;
    guint64 taken = 0, foreseen = 1, libraries = 0, factor = 1;
    for (guint i = 0; i < run->jobs->len; i++) {
        const Job *job = run->jobs->pdata[i];
        if (!job->is_parsed)
            continue;
        taken += job->weight;
        foreseen += foresee(run, job->file);
        libraries += pay_for_libraries(run, job->file);
    }
    for (guint i = 0; i < run->inputs->len; i++)
        factor = MAX(factor, (guint64)settings_budget(
                                 ((const Input *)run->inputs->pdata[i])->project->settings));
    budget->floor = FOR_ANY_INPUT * (guint64)MAX(run->inputs->len, 1) * factor;
    budget->allowed = budget->floor + (taken + libraries) / 3 * factor;
    budget->percent = CLAMP(100 * taken / foreseen, 100, 100 * MOST_PARSES_FORESEEN);
    return budget;
}

static guint64 weigh_parse(Run *run, const char *file) {
    // Thrust's functors take another parse, and its instances make each one slow.
    bool is_slow =
        path_kind(file) != FILE_HOST_SOURCE && project_index_reach(run->index, file).has_thrust;
    return foresee(run, file) * MAX(open_budget(run)->percent, is_slow ? 250 : 0) / 100;
}

guint64 budget_weigh(Run *run, const char *file) {
    if (g_hash_table_contains(run->job_of, file))
        return 0;
    return weigh_parse(run, file) +
           weigh_libraries(open_budget(run), file, project_index_reach(run->index, file));
}

bool budget_has_room(Run *run, guint64 weight, Worth worth) {
    const ReadingBudget *budget = open_budget(run);
    // However heavy a judge is, a finding that is lost or false costs more.
    return budget->spent + (worth == WORTH_JUDGE ? 0 : weight) <=
           MAX(budget->floor, budget->allowed * worth / 8);
}

bool budget_admits(Run *run, const char *file, Worth worth) {
    if (run->covers_projects || g_hash_table_contains(run->job_of, file))
        return true;
    guint64 weight = budget_weigh(run, file);
    if (!budget_has_room(run, weight, worth)) {
        run_leave_out(run, file);
        return false;
    }
    run->budget.spent += weight;
    g_hash_table_insert(run->budget.paid, (void *)file, GSIZE_TO_POINTER(weight));
    pay_for_libraries(run, file);
    return true;
}

void budget_settle(Run *run, const Job *job) {
    if (job->is_parsed && !job->sought && g_hash_table_contains(run->budget.paid, job->file))
        run->budget.spent += job->weight - weigh_parse(run, job->file);
}
