// A file reads in several ways: for each command that compiles it, for each target that takes other
// branches, and with the macros that its inactive kernels wait for.
#pragma once

#include "lint/front/front.h"
#include "lint/front/parse/pass.h"

// The plan for the lowest target of one command.
Plan units_first_plan(Arena *arena, SourceTree *sources, const char *file,
                      const CompileFlags *flags);

// Adds the translation units of the plan's command to `result`, and the files that they include.
bool units_add(Arena *arena, const Plan *plan, const GArray *sought, FrontResult *result,
               GError **error);
