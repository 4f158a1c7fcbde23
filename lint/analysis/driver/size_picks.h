// Searches for values of a launch's free sizes that the host's own conditions allow.
#pragma once

#include "lint/analysis/driver/scenario.h"

typedef struct {
    Substitution *sizes;     // lives as long as the analysis
    const char *description; // NULL if nothing was picked

} Picks;

// False if the scenario does not apply. SCENARIO_EQUAL always does, if need be with no picks.
bool picks_make(Analysis *analysis, const Launch *launch, Scenario scenario, int variant,
                Picks *picks);
