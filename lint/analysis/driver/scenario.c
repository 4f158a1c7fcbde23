#include "lint/analysis/driver/scenario.h"

#include "lint/analysis/eval/function_summary.h"
#include "lint/cuda/arch.h"

enum { ASSUMED_BLOCKS = 4, TINY_VARIANT = 2, SQUARE_SIDE = 8 };

static bool reads(const Reach *reach, IrBuiltin builtin, int axis) {
    // A flat rank suits a block of any shape, so it is no sign of a second axis.
    if (builtin == BUILTIN_THREAD_IDX && axis == 1)
        return reach->shaping_axes & (1U << axis);
    return reach->axes[builtin] & (1U << axis);
}

// The sizes to try for a block that is not known: usual ones, and the least that the text implies.
static int64_t assumed_threads(const Reach *reach, int axis, int variant) {
    static const int64_t sizes[3][2][3] = {
        {{256}, {32}}, {{32, 8}, {8, 4}}, {{16, 4, 4}, {4, 4, 2}}};
    int rank = 0, count = 0;
    for (int i = 0; i < 3; i++) {
        rank += i < axis && reads(reach, BUILTIN_THREAD_IDX, i);
        count += reads(reach, BUILTIN_THREAD_IDX, i);
    }
    if (!reads(reach, BUILTIN_THREAD_IDX, axis))
        return 1;
    if (variant < TINY_VARIANT)
        return sizes[count - 1][variant][rank];
    // A kernel that asks for the size works with any, but may count on a square.
    if (count == 2 && reach->axes[BUILTIN_BLOCK_DIM])
        return reads(reach, BUILTIN_BLOCK_DIM, 0) ? SQUARE_SIDE : SQUARE_SIDE / 2;
    return reads(reach, BUILTIN_BLOCK_DIM, axis) ? sizes[count - 1][1][rank] : 2;
}

static bool fix_axis(KernelRun *run, Term *size, int64_t given, int64_t assumed, int64_t *result) {
    size = size ? substitute(run->sizes, size) : NULL;
    bool is_known = size ? term_is_constant(size) && size->value > 0 : given > 0;
    *result = !is_known ? assumed : size ? size->value : given;
    if (!is_known && size && size->high > 0)
        *result = CLAMP(*result, size->low, size->high);
    return is_known;
}

// An axis that is a stand-in must leave the block one that can be launched.
static void shrink_block(KernelRun *run, unsigned assumed_axes, int64_t most) {
    for (int axis = 3; axis-- > 0;)
        while ((assumed_axes >> axis & 1) && run->block[axis] > 1 &&
               (double)run->block[0] * (double)run->block[1] * (double)run->block[2] > (double)most)
            run->block[axis] /= 2;
}

static void fix_shape(Analysis *analysis, KernelRun *run, int variant) {
    const Launch *launch = run->launch;
    const Reach *reach = function_reach(analysis, launch->kernel);
    const AnalysisOptions *options = analysis->options;
    unsigned assumed_block_axes = 0;
    for (int axis = 0; axis < 3; axis++) {
        int64_t blocks = reads(reach, BUILTIN_BLOCK_IDX, axis) ? ASSUMED_BLOCKS : 1;
        int64_t threads = assumed_threads(reach, axis, variant);
        // Beside a literal x, an axis whose length the kernel never asks for may count a few
        // things.
        if (variant == TINY_VARIANT && axis > 0 && launch->block[0] &&
            term_is_constant(launch->block[0]) && !reads(reach, BUILTIN_BLOCK_DIM, axis))
            threads = MIN(threads, 2);
        if (launch->kernel->launch_bound && threads > launch->kernel->launch_bound)
            threads = launch->kernel->launch_bound;
        // Each role of its warps is to be walked.
        if (axis == 0 && variant == 0 && launch->kernel->launch_bound &&
            ir_unit_is_made_up(launch->kernel->unit) && !(reach->shaping_axes & ~1U))
            threads = launch->kernel->launch_bound;
        if (launch->widest_block[axis])
            threads = MIN(threads, launch->widest_block[axis]);
        if (!fix_axis(run, launch->grid[axis], options->grid[0] ? MAX(options->grid[axis], 1) : 0,
                      blocks, &run->grid[axis]))
            run->assumed_grid_axes |= 1U << axis;
        run->is_grid_assumed = run->assumed_grid_axes;
        int64_t given = launch->kernel->block[axis] > 0 ? launch->kernel->block[axis]
                        : options->block[0]             ? MAX(options->block[axis], 1)
                                                        : 0;
        if (!fix_axis(run, launch->block[axis], given, threads, &run->block[axis]))
            assumed_block_axes |= 1U << axis;
    }
    run->is_block_assumed = assumed_block_axes;
    shrink_block(run, assumed_block_axes,
                 launch->kernel->launch_bound ? launch->kernel->launch_bound
                                              : arch_limits(options->targets[0])->threads);
}

// Only plain comparisons go into the kernel, where they are part of every guard.
static Term *plain_conditions(Terms *terms, Term *path, const GPtrArray *inputs) {
    Term *kept = terms->one;
    for (int i = 0; i < term_conjunct_count(path); i++) {
        Term *condition = term_conjunct(path, i);
        bool is_plain = term_is_truth(condition) && condition->count == 1;
        for (int j = 0; is_plain && j < term_part_count(condition->args[0]); j++)
            is_plain =
                g_ptr_array_find((GPtrArray *)inputs, term_part(condition->args[0], j), NULL);
        if (is_plain)
            kept = term_and(terms, kept, condition);
    }
    return kept;
}

static bool find_path(Terms *terms, const KernelRun *run, Term **path) {
    const Launch *launch = run->launch;
    g_autoptr(GPtrArray) inputs = g_ptr_array_new();
    for (int i = 0; launch->arguments && i < launch->kernel->parameter_count; i++)
        g_ptr_array_add(inputs, substitute(run->sizes, launch->arguments[i]));
    Term *conditions = term_and(terms, substitute(run->sizes, launch->path), run->assumed);
    *path = plain_conditions(terms, conditions, inputs);
    return !term_is_false(conditions);
}

bool scenario_choose(Analysis *analysis, KernelRun *run, Scenario scenario, int variant,
                     Term **path) {
    Choice choice;
    if (variant > TINY_VARIANT ||
        !choose_sizes(analysis, run->launch, run->symbolic, scenario, variant, &choice))
        return false;
    run->sizes = choice.all;
    run->shape_sizes = choice.shape;
    run->values = choice.values;
    run->assumed = choice.assumed;
    run->picked = choice.description;
    run->is_at_limits = scenario.is_at_limits;
    run->is_probe = scenario.probe;
    run->has_unseen_sizes = scenario.takes_unseen && !scenario.probe;
    fix_shape(analysis, run, variant);
    return (variant == 0 || run->is_block_assumed ||
            (run->values.count && variant < TINY_VARIANT) ||
            (run->picked && !scenario.goal && variant < TINY_VARIANT)) &&
           find_path(analysis->terms, run, path);
}

// The constant amount of work that the axis rounds up; 0 if it does not.
static int64_t work_behind(const KernelRun *run, int axis) {
    const Launch *launch = run->launch;
    const Calculation *division = division_behind_grid(run->host, launch, axis);
    if (!division || division->right != launch->block[axis])
        return 0;
    int64_t extra = run->grid[axis] - division->result->value, step = division->right->value;
    int64_t work = division->left->value + (extra - 1) * step + 1;
    for (int i = 0; i < launch->kernel->parameter_count; i++)
        if (launch->arguments[i] == division->left && extra)
            work = division->left->value;
    bool is_rounded = (division->is_of_sum || extra) && work > step && work % step;
    return is_rounded && (work + step - 1) / step == run->grid[axis] ? work : 0;
}

const Launch *launch_with_symbols(Analysis *analysis, KernelRun *run) {
    Terms *terms = analysis->terms;
    Launch *launch = NULL;
    for (int axis = 0; axis < 3 && !run->picked; axis++) {
        Term *per_block = run->launch->block[axis];
        int64_t work = work_behind(run, axis);
        if (!work)
            continue;
        if (!launch) {
            launch = arena_copy(run->arena, run->launch, sizeof *launch);
            launch->arguments =
                arena_copy(run->arena, launch->arguments,
                           sizeof(Term *) * (size_t)launch->kernel->parameter_count);
        }
        static const char key = 0;
        Term *number = term_constant(terms, work);
        Term *size = unknown_function(analysis, &key, &type_int, TRAIT_PARAMETER, &number, 1);
        launch->grid[axis] =
            term_div(terms, term_plus(terms, size, per_block->value - 1), per_block);
        for (int i = 0; i < launch->kernel->parameter_count; i++)
            launch->arguments[i] = launch->arguments[i] == number ? size : launch->arguments[i];
        valuation_set(&run->values, size, work);
    }
    return launch;
}

bool scenario_generalise(Analysis *analysis, const KernelRun *run, KernelRun *symbolic, Term **path,
                         bool *is_exact) {
    Terms *terms = analysis->terms;
    const Launch *launch = symbolic->launch;
    if (run->is_block_assumed)
        return false;
    *is_exact = launch == run->launch && term_is_true(run->assumed);
    symbolic->host = run->host;
    symbolic->assumed = run->assumed;
    symbolic->is_grid_assumed = true;
    symbolic->sizes = run->shape_sizes;
    for (int axis = 0; axis < 3; axis++) {
        Term *threads = launch->block[axis];
        symbolic->block[axis] = run->block[axis];
        symbolic->grid[axis] = run->grid[axis];
        *is_exact &= !threads || term_is_constant(threads);
    }
    for (int axis = 0; axis < 3; axis++) {
        Term *extent = launch->grid[axis] ? substitute(symbolic->sizes, launch->grid[axis])
                       : run->assumed_grid_axes >> axis & 1
                           ? term_variable(terms, TRAIT_OPAQUE, 1, INT32_MAX, NULL)
                           : term_constant(terms, run->grid[axis]);
        symbolic->open_grid[axis] = extent == terms->one ? NULL : extent;
    }
    return find_path(terms, symbolic, path);
}
