// Gives a walk of a kernel its grid, its block and its sizes.
//
// A fault may show in any one scenario. Sizes and blocks that are not known are presumed friendly,
// so it must show in every variant of that scenario.
#pragma once

#include "lint/analysis/driver/chooser.h"
#include "lint/analysis/eval/walk.h"

// Fills in the run's shape and sizes, and gives the host's conditions that remain in `*path`. The
// run's `symbolic` may be set already. Returns false if there is no such scenario or variant.
bool scenario_choose(Analysis *analysis, KernelRun *run, Scenario scenario, int variant,
                     Term **path);
// Prepares a walk with the block of `run`, an open grid, and symbols for the amounts of work. Sets
// `*is_exact` if that is the launch itself, so that what holds there holds for every size.
bool scenario_generalise(Analysis *analysis, const KernelRun *run, KernelRun *symbolic, Term **path,
                         bool *is_exact);
// k<<<(1000 + 255) / 256, 256>>>(a, 1000) has lost its history. Gives the launch with a symbol for
// such a number, and the run the symbol's value; NULL if it has none.
const Launch *launch_with_symbols(Analysis *analysis, KernelRun *run);
