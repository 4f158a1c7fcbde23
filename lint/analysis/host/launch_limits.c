#include "lint/analysis/host/launch_limits.h"

#include "lint/analysis/host/timeline.h"
#include "lint/cuda/arch.h"
#include "lint/ir/visit.h"

#include <inttypes.h>

static bool may_opt_in(const IrUnit *unit) {
    for (guint i = 0; i < unit->functions->len; i++)
        if (g_str_has_suffix(((const IrFunction *)unit->functions->pdata[i])->name, "SetAttribute"))
            return true;
    return false;
}

static bool add_shared_variable(const IrExpr *expr, void *data) {
    if (expr->variable && expr->variable->storage == STORAGE_SHARED &&
        !g_ptr_array_find(data, expr->variable, NULL))
        g_ptr_array_add(data, expr->variable);
    return true;
}

// The compiler already refuses too much of it alone.
static int64_t static_shared_bytes(const Launch *launch) {
    g_autoptr(GPtrArray) variables = g_ptr_array_new();
    if (launch->shared_bytes->low > 0)
        visit_expressions(launch->kernel->body, add_shared_variable, variables);
    int64_t bytes = 0;
    for (guint i = 0; i < variables->len; i++)
        bytes += ((const IrVariable *)variables->pdata[i])->type->size;
    return bytes;
}

// What is wrong with the shape on `arch`; NULL if nothing is. An axis that is not known is 1.
static const char *excess(Analysis *analysis, const Launch *launch, const int64_t *grid,
                          const int64_t *block, int64_t static_shared) {
    // Limits only grow with the architecture, so the oldest target decides.
    int arch = analysis->options->targets[0];
    int64_t shared = static_shared + launch->shared_bytes->low;
    const ArchLimits *limits = arch_limits(arch);
    double threads = (double)block[0] * (double)block[1] * (double)block[2];
    if (threads > (double)limits->threads)
        return arena_printf(analysis->arena,
                            "has %.0f threads in a block, but sm_%d allows %" PRId64, threads, arch,
                            limits->threads);
    if (launch->kernel->launch_bound && threads > launch->kernel->launch_bound)
        return arena_printf(analysis->arena,
                            "has %.0f threads in a block, but its __launch_bounds__ allow %d",
                            threads, launch->kernel->launch_bound);
    for (int axis = 0; axis < 3; axis++) {
        if (block[axis] > limits->block[axis])
            return arena_printf(analysis->arena,
                                "has %" PRId64 " threads along %c, but sm_%d allows %" PRId64,
                                block[axis], "xyz"[axis], arch, limits -> block[axis]);
        if (grid[axis] > limits->grid[axis])
            return arena_printf(analysis->arena,
                                "has %" PRId64 " blocks along %c, but sm_%d allows %" PRId64,
                                grid[axis], "xyz"[axis], arch, limits -> grid[axis]);
    }
    if (shared > limits->shared_bytes && !(arch >= 70 && may_opt_in(analysis->unit)))
        return arena_printf(
            analysis->arena,
            "asks for %" PRId64 " bytes of shared memory, but sm_%d allows %" PRId64 "%s", shared,
            arch, limits->shared_bytes, arch >= 70 ? " without cudaFuncSetAttribute" : "");
    return NULL;
}

const char *launch_excess(Analysis *analysis, const Event *event) {
    const Launch *launch = event->launch;
    int64_t grid[3], block[3];
    for (int axis = 0; axis < 3; axis++) {
        grid[axis] = MAX(launch->grid[axis]->low, 1);
        block[axis] = MAX(launch->block[axis]->low, 1);
    }
    const char *fault = excess(analysis, launch, grid, block, static_shared_bytes(launch));
    return fault && event_can_happen(analysis, event) ? fault : NULL;
}

const char *run_excess(Analysis *analysis, const KernelRun *run) {
    return excess(analysis, run->launch, run->grid, run->block, 0);
}
