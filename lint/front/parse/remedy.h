// When a file has errors that another way of reading it may cure, tries that way.
#pragma once

#include "lint/front/parse/pass.h"

// The pass with the fewest errors. `plan` becomes the one that gave it, and may point into `arena`.
Pass *remedy_best_pass(Arena *arena, Plan *plan, GError **error);
