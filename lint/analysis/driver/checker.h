// What the checks of one file's launches share: the budgets, and what has been walked.
#pragma once

#include "lint/analysis/driver/kernel_task.h"
#include "lint/analysis/driver/launch_checks.h"
#include "lint/analysis/driver/ledger.h"
#include "lint/analysis/driver/tally.h"

enum {
    // The instances and launches of one kernel's text share a budget. Past the first figure, only
    // the first scenario of each is tried, and the most different go first. Past the second, only
    // those of a new shape are walked, and past the third they are reported.
    WORK_FOR_SCENARIOS = 200000,
    WORK_FOR_LIKE_SHAPES = 1000000,
    WORK_FOR_NEW_SHAPES = 15000000,
    // Launches in other files are also checked with those files.
    WORK_FOR_OTHER_FILES = 1000000,
};

// What the instances of one kernel's text have in common.
typedef struct {
    const char *place;
    KernelTask task;
    int64_t work, probe_work;
    int z3_calls;
    bool may_split_warps;
    GPtrArray *shapes; // of InstanceShape: those that were walked
    int64_t widest_block[3];
} KernelSource;

struct Checker {
    Analysis *analysis;
    const Observer *observer;
    GHashTable *launch_cache;
    GHashTable *walked;  // kernels
    GHashTable *sources; // by where each stands
    Ledger *ledger;
    bool wants_only_missed;
    Tally tally;
    int64_t work_for_other_files;
    int faulty_scenarios;
};

static inline bool has_spent(const Checker *checker, const KernelSource *source, int64_t work) {
    return source->work > work * checker->analysis->options->budget;
}

static inline bool is_in_other_file(const Checker *checker, const Launch *launch) {
    return launch->calls && !function_is_own(checker->analysis, launch->calls->callee);
}

// scenario_walks.c
void walk_scenarios(Checker *checker, const HostWalk *host, Launch *launch, KernelSource *source);
