// The start and the end of a host walk, for the models of PyTorch.
#pragma once

#include "lint/analysis/eval/walk.h"

// Names the tensors among a root's arguments. `is_entry` says whether no other code stands between
// Python and the root, to select a device or to check strides.
void torch_enter(Walk *walk, const IrFunction *root, Term **arguments,
                 bool (*is_entry)(Analysis *, const IrFunction *));
// Settles the size and the space of each tensor's memory. Returns true if the walk has learned
// something about shapes that would make a second one truer.
bool torch_leave(Walk *walk);
