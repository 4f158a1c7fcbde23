// Settles conditions by linear algebra, splitting cases only where a solution breaks them.
#pragma once

#include "lint/solve/linear.h"
#include "lint/solve/model.h"

// Cases are split in the order of `conditions`, so the most telling ones go first. On yes,
// `model` is filled from the terms' arena.
Answer algebra_solve(Terms *terms, GHashTable *solutions, Term *const *conditions, int count,
                     Model *model, int64_t *budget);
