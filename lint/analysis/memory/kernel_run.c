#include "lint/analysis/memory/kernel_run.h"

#include <inttypes.h>

Term *run_size_of(const KernelRun *run, const Object *object) {
    bool is_dynamic = object->variable && object->variable->storage == STORAGE_DYNAMIC_SHARED;
    Term *size = is_dynamic ? run->launch->shared_bytes : object->size;
    return size ? substitute(run->sizes, size) : NULL;
}

Term *run_guard_within_rows(Terms *terms, const KernelRun *run, const Access *access) {
    return run->within_rows && !space_is_on_chip(access->object->space)
               ? term_and(terms, access->guard, run->within_rows)
               : access->guard;
}

static const char *extent_text(Arena *arena, const int64_t *extent, const char *unit) {
    if (extent[2] > 1)
        return arena_printf(arena, "%" PRId64 " x %" PRId64 " x %" PRId64 " %ss", extent[0],
                            extent[1], extent[2], unit);
    if (extent[1] > 1)
        return arena_printf(arena, "%" PRId64 " x %" PRId64 " %ss", extent[0], extent[1], unit);
    return arena_printf(arena, "%" PRId64 " %s%s", extent[0], unit, extent[0] == 1 ? "" : "s");
}

const char *run_shape_text(const KernelRun *run, Arena *arena) {
    return arena_printf(arena, "%s of %s", extent_text(arena, run->grid, "block"),
                        extent_text(arena, run->block, "thread"));
}

const Calculation *division_behind_grid(const HostWalk *host, const Launch *launch, int axis) {
    const Term *blocks = launch->grid[axis], *threads = launch->block[axis];
    if (!term_is_constant(blocks) || !term_is_constant(threads) || threads->value < 1)
        return NULL;
    for (guint i = host->divisions->len; i-- > 0;) {
        const Calculation *division = host->divisions->pdata[i];
        int64_t extra = blocks->value - division->result->low, step = division->right->low;
        if (term_is_constant(division->left) && term_is_constant(division->right) && step > 1 &&
            step % threads->value == 0 && (threads->value > 1 || blocks->value > 1) &&
            (extra == 0 || extra == 1))
            return division;
    }
    return NULL;
}

Access access_with(Terms *terms, const Access *access, Substitution *numbers) {
    Access copy = *access;
    copy.offset = substitute(numbers, access->offset);
    copy.guard = substitute(numbers, access->guard);
    for (Scope scope = 0; scope < SCOPE_COUNT; scope++)
        copy.phase[scope] = substitute(numbers, access->phase[scope]);
    // With the sizes, the ends of some loops are known too.
    copy.presumed = terms->one;
    for (int i = 0; i < term_conjunct_count(access->presumed); i++) {
        Term *limit = term_conjunct(access->presumed, i);
        for (int j = 0; j < term_conjunct_count(copy.guard); j++)
            if ((term_conjunct(copy.guard, j)->traits & TRAITS_UNCERTAIN) &&
                term_shares_symbol(terms, term_conjunct(copy.guard, j), limit, TRAIT_COUNTER))
                copy.presumed = term_and(terms, copy.presumed, limit);
    }
    return copy;
}

bool is_continuation(const Term *test) {
    for (int i = 0; test->kind == TERM_OR && i < test->count; i++)
        if (test->args[i]->kind == TERM_AT_MOST_ZERO &&
            test->args[i]->args[0]->kind == TERM_SYMBOL &&
            (test->args[i]->args[0]->symbol->traits & TRAIT_COUNTER))
            return true;
    return false;
}

Verdict run_scope(const KernelRun *run) {
    return run->is_grid_assumed || run->is_block_assumed ? PRESUMED_USUAL_SHAPE
           : run->picked                                 ? PRESUMED_SAMPLED_SIZES
                                                         : PROVED;
}

const Barrier *run_lacks_grid_barrier(const KernelRun *run) {
    const Term *is_cooperative = run->launch->is_cooperative;
    for (guint i = 0; is_cooperative && !term_is_true(is_cooperative) && i < run->barriers->len;
         i++)
        if (((const Barrier *)run->barriers->pdata[i])->scope == SCOPE_GRID)
            return run->barriers->pdata[i];
    return NULL;
}

Term *run_cluster_extent(Terms *terms, const KernelRun *run, int axis) {
    const Launch *launch = run->launch;
    if (launch->kernel->cluster[0] > 0 && launch->kernel->cluster[axis] >= 0)
        return term_constant(terms, MAX(launch->kernel->cluster[axis], 1));
    Term *extent = launch->cluster[axis] ? substitute(run->sizes, launch->cluster[axis]) : NULL;
    // Attributes that cannot be read may hold a cluster's shape.
    return extent && term_is_constant(extent) && extent->value > 0 &&
                   term_is_constant(launch->is_cooperative)
               ? extent
               : NULL;
}

Term *run_cluster_size(Terms *terms, const KernelRun *run) {
    enum { LARGEST_CLUSTER = 16 };
    Term *size = terms->one;
    for (int axis = 0; axis < 3 && size; axis++) {
        Term *extent = run_cluster_extent(terms, run, axis);
        size = extent ? term_mul(terms, size, extent) : NULL;
        size = size && size->value <= LARGEST_CLUSTER ? size : NULL;
    }
    return size;
}

Term *run_cluster_rank(Terms *terms, const KernelRun *run) {
    if (!run_cluster_size(terms, run))
        return NULL;
    Term *rank = terms->zero;
    for (int axis = 3; axis-- > 0;) {
        Term *extent = run_cluster_extent(terms, run, axis);
        rank = term_add_scaled(terms, term_mod(terms, run->block_index[axis], extent), rank,
                               extent->value);
    }
    return rank;
}

bool run_may_start_early(const KernelRun *run) {
    const Term *is_dependent = run->launch->is_dependent;
    return is_dependent ? !term_is_false(is_dependent) : run->ordering.awaits_predecessor;
}
