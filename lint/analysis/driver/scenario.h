// Picks numbers for the sizes that shape a launch.
//
// A fault may show in any one scenario. Sizes and blocks that are not known are presumed friendly,
// so it must show in every variant of that scenario.
#pragma once

#include "lint/analysis/eval/walk.h"

typedef enum {
    SCENARIO_EQUAL, // all sizes alike
    SCENARIO_RISING,
    SCENARIO_FALLING,
    SCENARIO_LARGEST,       // as large as the program's own checks allow
    SCENARIO_UNSEEN,        // alike, with those that come from code that is out of sight
    SCENARIO_UNSEEN_RISING, // where those are parameters, and so known to be separate
    SCENARIO_RAGGED,        // alike, and one over, so that the last warp is not full
    SCENARIO_ANY,           // nothing is picked, and a grid that is no number stays open
} Scenario;

// Fills in the run's shape and sizes, and gives the host's conditions that remain in `*path`.
// Returns false if there is no such scenario or variant.
bool scenario_choose(Analysis *analysis, KernelRun *run, Scenario scenario, int variant,
                     Term **path);
