// CuTe builds one index from hundreds of calls, nearly all of which pass empty types around or pick
// a member. This removes those from the bodies of vendored functions, once for all walks.
#pragma once

#include "lint/front/lower/lowering.h"

void simplify_vendored(Lowering *l);
// Takes out of the unit the vendored functions that nothing calls, which would pass for entry
// points.
void drop_unused_vendored(Lowering *l);
