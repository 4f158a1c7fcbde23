// The one source of numbers for a launch's unknown sizes. It takes them from the code: from the
// steps of the grid, the host's checks, and each side of the comparisons that a size meets.
#pragma once

#include "lint/analysis/memory/analysis.h"

// What a scenario is chosen for.
typedef struct {
    int slope;         // 0 for sizes that are alike; else each is twice or half the one before
    bool takes_unseen; // sizes from code that is out of sight are picked too
    bool is_at_limits; // as large as the program's own checks allow
    bool is_ragged;    // one over, so that the last warp or vector is not full
    // A number for the sizes that nothing shows to be expected, and the further sizes that get it.
    int64_t probe; // 0 for none
    const GPtrArray *probed;
    Term *goal; // one side of a comparison; may be NULL
} Scenario;

typedef struct {
    Substitution *all;   // lives as long as the analysis
    Substitution *shape; // the part that leaves the amounts of work as symbols
    Valuation values;
    Term *assumed;           // what the goal says of unknowns that were not picked
    const char *description; // "n = 1004"; NULL if nothing was picked
} Choice;

// `symbolic` is a walk of the launch with symbols for its sizes, and may be NULL. A later variant
// has larger sizes and a smaller block. False if the scenario does not apply; the plain one always
// does, if need be with no picks.
bool choose_sizes(Analysis *analysis, const Launch *launch, const KernelRun *symbolic,
                  Scenario scenario, int variant, Choice *choice);
// The sides of comparisons that the plain scenario does not take. The caller frees the list.
GPtrArray *goals_left(Analysis *analysis, const Launch *launch, const KernelRun *symbolic,
                      Substitution *plain);
