// Reads through a macro such as CHECK(cudaMalloc(...)) whose header is absent.
#pragma once

#include "lint/front/scan/scan.h"

// Adds to `dialect` a definition that evaluates its arguments, for each of the `missing` names that
// some statement puts around a call of a CUDA library. False if there is none.
bool check_wrappers_assume(Arena *arena, const Scan *scan, GHashTable *missing, Dialect *dialect);
