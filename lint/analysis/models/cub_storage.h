// CUB's temporary storage: a call with none only says how much it needs.
#pragma once

#include "lint/analysis/models/library_work.h"
#include "lint/cuda/algorithms.h"

bool takes_cub_storage(const Call *call);
// Returns when the call runs. `row` and `count` may be NULL.
Term *use_cub_storage(Work *work, const Algorithm *row, Term *count);
