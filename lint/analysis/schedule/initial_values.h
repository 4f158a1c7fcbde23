// What the host has left in memory when a launch starts, and whether others may change it
// meanwhile.
#pragma once

#include "lint/analysis/memory/analysis.h"

// NULL if it is not known.
const Term *initial_value(Analysis *analysis, const KernelRun *run, const Object *object,
                          int64_t offset, int64_t bytes);
// Whether only the launch's own threads can write the object while it runs.
bool is_launchs_alone(const KernelRun *run, const Object *object);
