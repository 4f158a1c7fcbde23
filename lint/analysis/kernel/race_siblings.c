#include "lint/analysis/kernel/race_siblings.h"

// In elements, and but for a shift that is the same in every thread.
static bool have_same_index(Terms *terms, const Access *a, const Access *b) {
    const Term *gap = term_sub(terms, term_scale(terms, a->offset, b->size),
                               term_scale(terms, b->offset, a->size));
    return !(gap->traits & TRAITS_VARYING);
}

static bool has_atomic_sibling(Terms *terms, const KernelRun *run, const Access *write) {
    for (guint i = 0; i < run->accesses->len; i++) {
        const Access *atomic = run->accesses->pdata[i];
        if (atomic->kind == ACCESS_ATOMIC && atomic->ordering.purpose != PURPOSE_LOOK &&
            atomic->guard == write->guard && atomic->object->space == write->object->space &&
            have_same_index(terms, atomic, write))
            return true;
    }
    return false;
}

static bool is_update(const KernelRun *run, const Access *write) {
    for (guint i = 0; i < run->accesses->len; i++) {
        const Access *read = run->accesses->pdata[i];
        if (read->kind == ACCESS_READ && read->order == write->order - 1)
            return read->object == write->object && read->offset == write->offset;
    }
    return false;
}

// The index is loaded, and may repeat; or it is the thread's own, and others get there by loaded
// ones.
bool is_contended_like_sibling(Terms *terms, const KernelRun *run, const Access *write,
                               const Access *other) {
    bool is_loaded = write->offset->traits & TRAIT_DATA;
    bool may_meet = is_loaded
                        ? other->kind == ACCESS_READ && other->offset == write->offset
                        : other->kind == ACCESS_ATOMIC && (other->offset->traits & TRAIT_DATA);
    return may_meet && write->kind == ACCESS_WRITE && other->guard == write->guard &&
           (write->offset->traits & TRAIT_THREAD) && is_update(run, write) &&
           has_atomic_sibling(terms, run, write);
}
