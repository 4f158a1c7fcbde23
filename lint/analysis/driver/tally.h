// Gathers the verdicts of all walks of a file by their place in the source.
#pragma once

#include "lint/analysis/memory/analysis.h"

typedef struct {
    Analysis *analysis;
    GHashTable *places;                  // of CoveredPlace
    GPtrArray *suspects[QUESTION_COUNT]; // of CoveredPlace: faulty in the latest run
} Tally;

Tally tally_new(Analysis *analysis);
// Asks the questions that no rule has asked, and adds the run's verdicts.
void tally_run(Tally *tally, KernelRun *run);
// Adds the accesses that only sizes other than the picked ones lead to.
void tally_unwalked_places(Tally *tally, const Launch *launch);
// A fault counts only if it showed in every variant of its scenario.
void tally_finish_scenario(Tally *tally, bool faults_stand);
