// Supplies the macros that a file with no command of its own lacks, going by its errors.
#pragma once

#include "lint/front/clang/parse_errors.h"
#include "lint/front/compat/branch_search.h"

// Adds to `dialect` what gets past each #error that `scan` reaches, and what supplies the `missing`
// names: the build files' macros of those names, or macros that enable their declarations. It hides
// no kernel or launch. False if there is nothing to add.
bool missing_macros_assume(Arena *arena, BranchSearch *search, const CompileFlags *flags,
                           const Scan *scan, const ParseErrors *errors, Dialect *dialect);
