#include "lint/analysis/driver/unpicked_walk.h"

#include "lint/analysis/driver/kernel_walk.h"

const KernelRun *kernel_walk_unpicked(Analysis *analysis, const KernelRun *run) {
    KernelRun *again = ARENA_NEW(run->arena, KernelRun);
    *again = (KernelRun){.launch = run->launch,
                         .host = run->host,
                         .sizes = arena_adopt(run->arena, substitution_new(analysis->terms),
                                              (GDestroyNotify)substitution_free),
                         .arena = run->arena};
    for (int axis = 0; axis < 3; axis++) {
        again->grid[axis] = run->grid[axis];
        again->block[axis] = run->block[axis];
    }
    kernel_walk(analysis, again, analysis->terms->one);
    return again;
}
