#include "lint/analysis/driver/kernel_task.h"

#include "lint/analysis/driver/kernel_walk.h"
#include "lint/analysis/eval/function_summary.h"

KernelTask kernel_task_decide(Analysis *analysis, const IrFunction *kernel, const char *place) {
    Share *share = analysis->options->share;
    bool is_taken = share->kernels
                        ? g_strv_contains(share->kernels, place)
                        // One that launches others stays with them.
                        : !share_is_full(share) || function_reach(analysis, kernel)->uses_cuda;
    share->kernel_count += is_taken;
    if (is_taken || share->kernels)
        return is_taken ? TASK_CHECK : TASK_NONE;
    g_ptr_array_add(share->deferred, (void *)place);
    return TASK_SUMMARISE;
}

int64_t summarise_launch(Analysis *analysis, const HostWalk *host, Launch *launch) {
    KernelRun run = {.launch = launch, .host = host};
    Term *path;
    if (!scenario_choose(analysis, &run, (Scenario){0}, 0, &path))
        return 0;
    run.arena = arena_new();
    KernelOutcome outcome = kernel_walk(analysis, &run, path);
    launch->uses = kernel_uses(analysis, &run);
    launch->is_fully_known = !outcome.unchecked;
    arena_free(run.arena);
    return outcome.steps;
}
