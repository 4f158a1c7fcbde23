// The start and the end of a host walk, for the models of PyTorch.
#pragma once

#include "lint/analysis/eval/walk.h"

// Names the tensors among a root's arguments.
void torch_enter(Walk *walk, const IrFunction *root, Term **arguments);
// Settles the size and the space of each tensor's memory. Returns true if the walk has learned
// something about shapes that would make a second one truer.
bool torch_leave(Walk *walk);
