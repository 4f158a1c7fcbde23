#include "lint/analysis/kernel/race_any_size.h"

// Threads along x alone, in blocks whose size is written out.
static bool is_one_row(const KernelRun *run) {
    const Launch *launch = run->launch;
    bool is_row = launch->block[0] && term_is_constant(launch->block[0]);
    for (int axis = 1; axis < 3 && is_row; axis++)
        is_row = launch->block[axis]->low == 1 && launch->block[axis]->high == 1 &&
                 launch->grid[axis]->low == 1 && launch->grid[axis]->high == 1;
    return is_row;
}

// The size of an element, if the access stays within that of its global index; else -1.
// A loop may go on from there by the whole grid.
static int64_t own_element_size(const KernelRun *run, const Access *access) {
    Term *offset = access->offset;
    int64_t unit = term_factor_of(offset, run->thread[0]), start = term_offset(offset);
    if (unit <= 0 || start < 0 || start + access->size > unit ||
        term_factor_of(offset, run->block_index[0]) != unit * run->block[0])
        return -1;
    for (int i = 0; i < term_part_count(offset); i++) {
        const Term *part = term_part(offset, i);
        bool strides = part->kind == TERM_SYMBOL && (part->symbol->traits & TRAIT_COUNTER) &&
                       term_factor(offset, i) == unit * run->block[0] * run->grid[0];
        if (part != run->thread[0] && part != run->block_index[0] && !strides)
            return -1;
    }
    return unit;
}

static bool is_narrow_atomic(const Access *access) {
    return access->kind == ACCESS_ATOMIC && access->ordering.scope != SCOPE_GRID;
}

bool is_race_free_at_any_size(const KernelRun *run, const GPtrArray *accesses) {
    const Access *first = accesses->pdata[0];
    int64_t unit = is_one_row(run) ? own_element_size(run, first) : -1;
    bool are_alike = first->kind != ACCESS_WRITE && !is_narrow_atomic(first), are_own = unit > 0;
    for (guint i = 1; i < accesses->len; i++) {
        const Access *access = accesses->pdata[i];
        are_alike &= access->kind == first->kind && !is_narrow_atomic(access);
        are_own = are_own && own_element_size(run, access) == unit;
    }
    return are_alike || are_own;
}
