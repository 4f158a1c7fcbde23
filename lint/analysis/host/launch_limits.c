#include "lint/analysis/host/launch_limits.h"

#include "lint/analysis/host/opt_ins.h"
#include "lint/analysis/kernel/host_conditions.h"

#include <inttypes.h>

// What is wrong with the shape; NULL if nothing is.
static const char *shape_fault(Analysis *analysis, const IrFunction *kernel, const int64_t *grid,
                               const int64_t *block) {
    // These limits only grow with the architecture, so the oldest target decides.
    int arch = analysis->options->targets[0];
    const ArchLimits *limits = arch_limits(arch);
    double threads = (double)block[0] * (double)block[1] * (double)block[2];
    if (threads > (double)limits->threads)
        return arena_printf(analysis->arena,
                            "has %.0f threads in a block, but sm_%d allows %" PRId64, threads, arch,
                            limits->threads);
    if (kernel->launch_bound && threads > kernel->launch_bound)
        return arena_printf(analysis->arena,
                            "has %.0f threads in a block, but its __launch_bounds__ allow %d",
                            threads, kernel->launch_bound);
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
    return NULL;
}

static const char *empty_fault(Analysis *analysis, const Launch *launch) {
    for (int axis = 0; axis < 3; axis++)
        if (term_is_false(launch->grid[axis]) || term_is_false(launch->block[axis]))
            return arena_printf(analysis->arena, "has no %s along %c",
                                term_is_false(launch->grid[axis]) ? "blocks" : "threads",
                                "xyz"[axis]);
    return NULL;
}

// `grid` has 0 for an extent that is not known.
static const char *cluster_fault(Analysis *analysis, const Launch *launch, const int64_t *grid) {
    double blocks = 1;
    for (int axis = 0; axis < 3; axis++) {
        const Term *extent = launch->cluster[axis];
        blocks *= (double)MAX(extent->low, 1);
        if (term_is_true(extent) && grid[axis] % extent->value)
            return arena_printf(analysis->arena,
                                "has %" PRId64 " blocks along %c, which is no multiple of its "
                                "cluster's %" PRId64,
                                grid[axis], "xyz"[axis], extent -> value);
    }
    if (blocks > LARGEST_CLUSTER)
        return arena_printf(analysis->arena,
                            "has %.0f blocks in a cluster, but no GPU allows over %d", blocks,
                            LARGEST_CLUSTER);
    if (blocks > PORTABLE_CLUSTER && launch->opted_clusters->high <= 0 &&
        !may_opt_in_elsewhere(analysis, launch->kernel, ATTRIBUTE_LARGE_CLUSTERS))
        return arena_printf(analysis->arena,
                            "has %.0f blocks in a cluster, but %d is the limit without "
                            "cudaFuncAttributeNonPortableClusterSizeAllowed",
                            blocks, PORTABLE_CLUSTER);
    return NULL;
}

// A grid that is rounded up over a free size takes every value, and so one that clusters do not
// fit.
static Excess rounded_grid_excess(Analysis *analysis, const Launch *launch) {
    Terms *terms = analysis->terms;
    for (int axis = 0; axis < 3; axis++) {
        Term *grid = launch->grid[axis], *cluster = launch->cluster[axis];
        Term *quotient = term_part_count(grid) == 1 ? term_part(grid, 0) : grid;
        Model model;
        if (quotient->kind != TERM_DIV || !term_is_constant(cluster) || cluster->value < 2 ||
            (term_offset(quotient->args[0]) <= 0 && term_offset(grid) <= 0) ||
            ((grid->traits | launch->path->traits) & ~TRAITS_FREE & ~TRAIT_ADDRESS) ||
            SOLVE(analysis->solver, &model, term_truth(terms, term_mod(terms, grid, cluster)),
                  term_lt(terms, cluster, grid), launch->path) != ANSWER_YES)
            continue;
        int64_t blocks[3] = {0};
        blocks[axis] = model_value(&model, grid);
        return (Excess){cluster_fault(analysis, launch, blocks), LIMIT_CLUSTER,
                        sizes_in(analysis, &model, grid)};
    }
    return (Excess){0};
}

// k<<<128, (n + 127) / 128>>>: the count of blocks stands where the threads belong.
static Excess swapped_excess(Analysis *analysis, const Launch *launch) {
    Terms *terms = analysis->terms;
    Term *threads = launch->block[0];
    const Term *blocks =
        term_mul(terms, launch->grid[0], term_mul(terms, launch->grid[1], launch->grid[2]));
    int64_t most = arch_limits(analysis->options->targets[0])->threads;
    g_autoptr(GPtrArray) sizes = term_symbols(terms, threads, SIZE_TRAITS);
    for (guint i = 0; i < sizes->len && term_is_constant(blocks) && blocks->value >= WARP_SIZE;
         i++) {
        Steps steps = plain_steps(terms, threads, sizes->pdata[i]);
        if (!size_is_callers(sizes->pdata[i]) && steps.gain == 1 && steps.period > 1 &&
            steps.period == launch->grid[0]->value &&
            SOLVE(analysis->solver, NULL, term_lt(terms, term_constant(terms, most), threads),
                  conditions_on(terms, launch->path, threads)) == ANSWER_YES)
            return (Excess){
                arena_printf(analysis->arena,
                             "has its grid and block swapped, and fails beyond %" PRId64 " items%s",
                             most * steps.period, blocks == launch->grid[0] ? "" : " along x"),
                LIMIT_SWAPPED, NULL};
    }
    return (Excess){0};
}

const char *sizes_in(Analysis *analysis, const Model *model, Term *term) {
    g_autoptr(GPtrArray) sizes = term_symbols(analysis->terms, term, TRAITS_FREE);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < sizes->len; i++) {
        Term *size = sizes->pdata[i];
        if (size->symbol->name)
            g_string_append_printf(text, "%s%s = %" PRId64, text->len ? ", " : "",
                                   size->symbol->name, model_value(model, size));
    }
    return text->len ? arena_strdup(analysis->arena, text->str) : NULL;
}

Excess launch_excess(Analysis *analysis, const Launch *launch) {
    if (launch->kernel->is_library)
        return (Excess){0};
    int64_t grid[3], block[3], exact_grid[3];
    for (int axis = 0; axis < 3; axis++) {
        grid[axis] = MAX(launch->grid[axis]->low, 1);
        block[axis] = MAX(launch->block[axis]->low, 1);
        exact_grid[axis] = term_is_constant(launch->grid[axis]) ? grid[axis] : 0;
    }
    Excess excess = {empty_fault(analysis, launch), LIMIT_EMPTY, NULL};
    if (!excess.fault)
        excess = (Excess){shape_fault(analysis, launch->kernel, grid, block), LIMIT_SHAPE, NULL};
    if (!excess.fault)
        excess = (Excess){cluster_fault(analysis, launch, exact_grid), LIMIT_CLUSTER, NULL};
    if (!excess.fault)
        excess = rounded_grid_excess(analysis, launch);
    if (!excess.fault)
        excess = swapped_excess(analysis, launch);
    return excess.fault ? excess : shared_excess(analysis, launch);
}

Excess run_excess(Analysis *analysis, const KernelRun *run) {
    return (Excess){shape_fault(analysis, run->launch->kernel, run->grid, run->block), LIMIT_SHAPE,
                    run->picked};
}
