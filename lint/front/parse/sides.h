// Decides whether a file needs more than one device pass.
#pragma once

#include "lint/front/parse/pass.h"
#include "lint/ir/ir.h"

// Whether the user's code may read differently for another target.
bool sides_target_matters(const Plan *plan, const Pass *device);

// Whether two predictions, for two targets, compile the same code.
bool sides_read_alike(const Scan *one, const Scan *other);

// Parses the host side of the file, whose device side `plan` gave. `plan` becomes the host side's.
Pass *sides_host_pass(Arena *arena, Plan *plan, const Pass *device, GError **error);

// Whether some host function reads differently without __CUDA_ARCH__. `unit` is the lowered pass.
bool sides_need_host_pass(const Plan *plan, const Pass *device, const IrUnit *unit);
