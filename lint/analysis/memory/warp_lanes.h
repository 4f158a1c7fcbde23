// The lanes of a warp: what another lane holds, and which of them a mask names.
#pragma once

#include "lint/analysis/memory/kernel_run.h"

enum { MOST_TABULATED_THREADS = 1024 };

Term *run_lane(Terms *terms, const KernelRun *run);
// What `value` is in `lane` of the same warp. NULL if warps do not lie along rows of the block.
Term *value_in_lane(Terms *terms, const KernelRun *run, Term *value, Term *lane);
Term *is_among_lanes(Terms *terms, Term *lane, uint32_t bits);
// Fills `values`, by rank, if the term depends on the thread's index alone.
bool tabulate_threads(Terms *terms, const KernelRun *run, Term *term, int64_t *values);
// The term that has these values; NULL if they are too irregular.
Term *term_of_threads(Terms *terms, const KernelRun *run, const int64_t *values);
// When `mask` names `lane`; NULL if that is not known. No mask names them all.
Term *mask_names(Terms *terms, const KernelRun *run, Term *mask, Term *lane);

// The result of a collective is a symbol that owns its SyncModel, and whose last argument is the
// thread's rank. A ballot's other arguments are the mask and the test. NULL for other terms.
static inline const SyncModel *collective_of(const Term *term) {
    return term->symbol && term->symbol->traits == TRAIT_COLLECTIVE ? term->symbol->owner : NULL;
}
