#include "lint/engine/inputs/reading_budget.h"

#include "lint/engine/config/project.h"
#include "lint/front/front.h"

// To weigh a file takes a scan, so a budget that has refused that many is closed.
enum { BYTES_FOR_INPUT = 4 << 20, MOST_INPUTS = 16, MOST_REFUSALS = 8, OVERDRAFT = 2 };

static gsize weight_of(Run *run, const char *file) {
    const CompileFlags *flags = project_flags(run, file);
    return flags ? front_weight(run->tree, file, flags) : 0;
}

// A heavy file has neighbours as heavy, and has earned one of them.
static gsize allowance(Run *run) {
    gsize bytes = 0;
    for (guint i = 0; i < MIN(run->inputs->len, MOST_INPUTS); i++) {
        const Input *input = run->inputs->pdata[i];
        bytes += (BYTES_FOR_INPUT + weight_of(run, input->file) / 2) *
                 (gsize)settings_budget(input->project->settings);
    }
    return MAX(bytes, BYTES_FOR_INPUT);
}

bool budget_admits(Run *run, const char *file, bool is_urgent) {
    ReadingBudget *budget = &run->budget;
    if (run->covers_projects || g_hash_table_contains(run->job_of, file))
        return true;
    if (!budget->allowed)
        budget->allowed = allowance(run);
    gsize limit = budget->allowed * (is_urgent ? OVERDRAFT : 1);
    bool is_open = budget->spent < limit && budget->refusals[is_urgent] < MOST_REFUSALS;
    gsize weight = is_open ? weight_of(run, file) : 0;
    if (is_open && budget->spent + weight <= limit) {
        budget->spent += weight;
        return true;
    }
    budget->refusals[is_urgent] += is_open;
    run_leave_out(run, file);
    return false;
}
