// A grid may be rounded up over an amount whose ingredients cannot all be picked, such as the size
// of a convolution's output. The amount can then be picked as a whole.
#pragma once

#include "lint/solve/rewrite.h"

// That amount for one of the three `extents`, or NULL if a number for it might be one that the host
// never comes to.
Term *whole_amount(Terms *terms, Term *const *extents, int axis, Term *path);
