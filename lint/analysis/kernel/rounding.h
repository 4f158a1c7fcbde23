// Grids and loops whose count is a size divided and rounded up.
#pragma once

#include "lint/analysis/kernel/witness.h"

typedef struct {
    int axis;    // of the grid; -1 for a loop
    Term *index; // the block's index or the loop's counter
    int64_t work, per_step, steps;
    Term *size;     // the work, in the host's terms
    int64_t vector; // above 1, the items in each of the vectors that the work was first cut into
    Term *cap;      // the most blocks that the host launches; NULL for no such limit
    Substitution *sample; // numbers for the unknowns in a loop's size; NULL if it has none
    Span span;            // of the division; may be no place
} Rounding;

// Each Rounding of the run, whether or not it leaves anything over at these sizes.
const GPtrArray *run_roundings(Analysis *analysis, KernelRun *run);

// What an extent rounds up, in the host's terms: its size and divisor. False if it does not.
bool extent_rounds_up(Terms *terms, Term *extent, Term **size, Term **divisor);

// Takes a floor of one block and a cap off a rounded-up extent. `cap` may be NULL.
Term *extent_without_limits(Terms *terms, Term *extent, Term **cap);

// The `n / 32` of max(n / 32, 1); else the extent itself.
Term *extent_without_floor(Terms *terms, Term *extent);
