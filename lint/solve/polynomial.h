// Bounds on sums of products, which hold for every value of the sizes in them.
#pragma once

#include "lint/solve/solver.h"

// False if that cannot be shown.
bool polynomial_is_nonnegative(Solver *solver, Term *value, Term *facts);
// The most that `value` is for any thread, block and iteration for which `facts` hold, in terms of
// the sizes alone: rows * cols - 1 for row * cols + col. NULL if there is no such bound in sight.
Term *polynomial_upper_bound(Solver *solver, Term *value, Term *facts);
