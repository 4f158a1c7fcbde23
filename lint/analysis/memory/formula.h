// Terms in the user's names.
#pragma once

#include "lint/analysis/memory/analysis.h"

// "rows * cols + 1". NULL if the term holds an unknown with no name, or is more than arithmetic.
const char *formula_text(const Analysis *analysis, Term *term, Arena *arena);
