// class Layer { int width; public: Layer() {} void run() { step<<<1, width>>>(); } };
// A member that nothing in the project sets holds garbage at every load.
#pragma once

#include "lint/analysis/eval/walk.h"

// Puts garbage into each such member of the struct at `address`, and of the structs within it.
void leave_members_unset(Walk *walk, const IrType *structure, Term *address);
