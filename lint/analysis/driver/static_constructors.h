// The code that runs before main.
#pragma once

#include "lint/analysis/memory/analysis.h"

// A function for each global of the unit whose initialiser calls the project's code or launches,
// in the order that they run.
GPtrArray *static_constructors(Analysis *analysis, const IrUnit *unit);
