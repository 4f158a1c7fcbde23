#include "lint/analysis/kernel/bounds.h"

// Indices along an axis of unknown length prove nothing.
static bool rests_on_assumed_shape(Terms *terms, const KernelRun *run, Term *offset) {
    for (int axis = 0; axis < 3; axis++)
        if ((run->assumed_grid_axes >> axis & 1) &&
            term_contains(terms, offset, run->block_index[axis]))
            return true;
    return (run->is_block_assumed && (offset->traits & TRAITS_VARYING));
}

// A temporary may stand for something that did not parse, and a broken type has a made-up size.
static bool has_true_size(const Object *object) {
    const IrVariable *variable = object->variable;
    return !variable || (variable->name && variable->type->kind != TYPE_OTHER);
}

static bool find_overrun(Analysis *analysis, const KernelRun *run, const Access *original,
                         Witness *witness) {
    Terms *terms = analysis->terms;
    Access access = *original;
    access.offset = with_real_pitches(analysis, run, access.offset);
    access.guard = with_real_pitches(analysis, run, access.guard);
    Term *size = run_size_of(run, access.object), *outside = terms->zero;
    if (!(access.offset->traits & TRAITS_UNCERTAIN))
        outside = term_lt(terms, access.offset, terms->zero);
    Term *excess = size ? term_sub(terms, term_plus(terms, access.offset, access.size),
                                   with_real_pitches(analysis, run, size))
                        : NULL;
    // A thread's own array is often indexed by a count of what the data has held so far.
    if (access.object->space == SPACE_THREAD && (access.guard->traits & TRAIT_DATA))
        return false;
    // A declared array has its size whatever the launch.
    bool is_declared = access.object->variable;
    if (excess && !(excess->traits & TRAITS_UNCERTAIN) &&
        (!rests_on_assumed_shape(terms, run, excess) ||
         (is_declared && !(excess->traits & TRAIT_BLOCK) &&
          !(run->is_block_assumed && (excess->traits & TRAIT_THREAD)))))
        outside = term_or(terms, outside, term_lt(terms, terms->zero, excess));
    if (size && term_is_false(size) && access.object->space == SPACE_SHARED)
        outside = terms->one;
    else if (term_is_false(outside) || is_bounded_by_unknown(terms, access.guard, access.offset) ||
             is_obscure(terms, access.guard))
        return false;
    if (!find_witness(analysis, run, &access, outside, witness))
        return false;
    witness->access = original;
    return true;
}

const GPtrArray *run_overruns(Analysis *analysis, KernelRun *run) {
    if (run->overruns)
        return run->overruns;
    run->overruns = arena_list(run->arena);
    for (int wants_reads = 0; wants_reads < 2; wants_reads++) {
        for (guint i = 0; i < run->accesses->len; i++) {
            const Access *access = run->accesses->pdata[i];
            Space space = access->object->space;
            Witness witness;
            if ((access->kind == ACCESS_READ) == wants_reads && access->kind != ACCESS_ESCAPE &&
                space != SPACE_UNKNOWN && space != SPACE_HOST && has_true_size(access->object) &&
                !has_witness_at(run->overruns, access) &&
                find_overrun(analysis, run, access, &witness)) {
                g_ptr_array_add(run->overruns, arena_copy(run->arena, &witness, sizeof witness));
            }
        }
    }
    return run->overruns;
}

bool access_byte_range(Analysis *analysis, const Access *access, int64_t *first, int64_t *last) {
    Terms *terms = analysis->terms;
    Term *offset = access->offset;
    Model model;
    if (((offset->traits | access->guard->traits) & TRAITS_UNCERTAIN) ||
        SOLVE(analysis->solver, &model, access->guard) != ANSWER_YES)
        return false;
    solver_minimize(analysis->solver, access->guard, offset, &model);
    *first = model_value(&model, offset);
    solver_minimize(analysis->solver, access->guard, term_scale(terms, offset, -1), &model);
    *last = model_value(&model, offset) + access->size - 1;
    return true;
}
