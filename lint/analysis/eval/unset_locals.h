// Notices a kernel's accumulators and indices that start as garbage.
#pragma once

#include "lint/analysis/eval/place.h"

void note_unset_index(Walk *walk, Term *offset, const IrExpr *access);
// `old` is what the update at `address` has loaded.
void note_unset_update(Walk *walk, Term *address, Term *old, const IrExpr *update);
