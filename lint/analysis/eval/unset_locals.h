// Notices a kernel's accumulators that start as garbage.
#pragma once

#include "lint/analysis/eval/place.h"

// `old` is what the update at `address` has loaded.
void note_unset_update(Walk *walk, Term *address, Term *old, const IrExpr *update);
