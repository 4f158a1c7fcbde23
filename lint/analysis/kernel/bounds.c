#include "lint/analysis/kernel/bounds.h"
#include "lint/analysis/memory/tensor_memory.h"

#include "lint/analysis/kernel/all_sizes.h"
#include "lint/analysis/kernel/compared_values.h"
#include "lint/analysis/kernel/footprint.h"
#include "lint/analysis/kernel/host_conditions.h"
#include "lint/analysis/kernel/implied_extent.h"
#include "lint/analysis/kernel/stated_extents.h"

// Indices along an axis of unknown length prove nothing.
static bool rests_on_assumed_shape(Terms *terms, const KernelRun *run, Term *offset) {
    for (int axis = 0; axis < 3; axis++)
        if ((run->assumed_grid_axes >> axis & 1) &&
            term_contains(terms, offset, run->block_index[axis]))
            return true;
    return (run->is_block_assumed && (offset->traits & TRAITS_VARYING));
}

static Verdict unless_known(Terms *terms, Term *term) {
    if (is_obscure(terms, term))
        return UNKNOWN_ARITHMETIC;
    return term->traits & (TRAIT_DATA | TRAIT_COLLECTIVE | TRAIT_TICKET)
               ? PRESUMED_INDEX_TABLE
               : PRESUMED_FRIENDLY_NUMBERS;
}

// A size from unseen code may be chosen to suit a buffer that was sized without it, so it is not
// picked against one.
static Term *usable_size(Analysis *analysis, const KernelRun *run, const Object *object) {
    Term *size = object_has_true_size(object) ? run_size_of(run, object) : NULL;
    const Term *given = object->size ? object->size : run->launch->shared_bytes;
    bool is_unrelated = size && (size == given || !(given->traits & (TRAIT_OPAQUE | TRAIT_GUESS)));
    // Where a size that was not followed comes to nothing, the walk has lost what ties it to the
    // work.
    bool is_left_empty = run->picked && size && size->high <= 0 && (given->traits & TRAIT_GUESS);
    return size && !(run->has_unseen_sizes && is_unrelated) && !is_left_empty
               ? with_real_pitches(analysis, run, size)
               : NULL;
}

// table[blockIdx.x], with a block for each of the caller's peers. The usual sizes are for items
// that threads share out, so nothing says that the code expects as many blocks or warps.
static bool counts_past_table(Analysis *analysis, const KernelRun *run, const Access *access) {
    enum { MANY = 1023 };
    Terms *terms = analysis->terms;
    if (!object_is_device_table(access->object) || run->is_probe || !run->host)
        return false;
    for (int axis = 0; axis < 3; axis++) {
        bool is_by_thread = access->offset->traits & TRAIT_THREAD;
        Term *extent = (is_by_thread ? run->launch->block : run->launch->grid)[axis];
        Term *index = (is_by_thread ? run->thread : run->block_index)[axis];
        if (term_part_count(extent) == 1 && term_part(extent, 0)->kind == TERM_SYMBOL &&
            term_contains(terms, access->offset, index) &&
            SOLVE(analysis->solver, NULL, term_le(terms, term_constant(terms, MANY), extent),
                  conditions_on(terms, run->launch->path, extent)) != ANSWER_NO)
            return true;
    }
    return false;
}

// When the access is outside an object of this size, as far as that may be held against it.
static Term *outside_for_sure(Terms *terms, const KernelRun *run, const Access *access,
                              Term *size) {
    Term *outside = access->offset->traits & TRAITS_UNCERTAIN
                        ? terms->zero
                        : term_lt(terms, access->offset, terms->zero);
    Term *excess =
        size ? term_sub(terms, term_plus(terms, access->offset, access->size), size) : NULL;
    // A declared array has its size whatever the launch.
    bool is_declared = access->object->variable;
    if (excess && !(excess->traits & TRAITS_UNCERTAIN) &&
        (!rests_on_assumed_shape(terms, run, excess) ||
         (is_declared && !(excess->traits & TRAIT_BLOCK) &&
          !(run->is_block_assumed && (excess->traits & TRAIT_THREAD)))))
        outside = term_or(terms, outside, term_lt(terms, terms->zero, excess));
    return outside;
}

// Why there is no witness, for an access that was not shown to be inside.
static Verdict excuse(Terms *terms, const KernelRun *run, const Access *access, Term *size) {
    if (access->offset->traits & TRAITS_UNCERTAIN)
        return unless_known(terms, access->offset);
    if (size->traits & TRAITS_UNCERTAIN)
        return PRESUMED_FRIENDLY_NUMBERS;
    if (is_obscure(terms, access->guard) ||
        is_bounded_by_unknown(terms, access->guard, access->offset))
        return unless_known(terms, access->guard);
    return rests_on_assumed_shape(terms, run, access->offset) ? PRESUMED_USUAL_SHAPE
                                                              : PRESUMED_FRIENDLY_NUMBERS;
}

static bool may_blame(Terms *terms, const Access *access) {
    // A thread's own array is often indexed by a count of what the data has held so far.
    return !(access->object->space == SPACE_THREAD && (access->guard->traits & TRAIT_DATA)) &&
           !is_bounded_by_unknown(terms, access->guard, access->offset) &&
           !is_obscure(terms, access->guard);
}

static Verdict judge_by_size(Analysis *analysis, const KernelRun *run, const Access *access,
                             Term *size, Witness *witness) {
    Terms *terms = analysis->terms;
    bool has_none = term_is_false(size) && access->object->space == SPACE_SHARED;
    Term *outside = term_or(terms, term_lt(terms, access->offset, terms->zero),
                            term_lt(terms, size, term_plus(terms, access->offset, access->size)));
    Term *limit = counts_past_table(analysis, run, access) ? NULL : size;
    Term *blamed = has_none                   ? terms->one
                   : may_blame(terms, access) ? outside_for_sure(terms, run, access, limit)
                                              : terms->zero;
    bool is_nonlinear = (size->traits & TRAITS_UNCERTAIN & ~TRAIT_DATA) ||
                        ((access->offset->traits & TRAITS_UNCERTAIN & ~TRAIT_DATA) &&
                         !(access->guard->traits & access->offset->traits & TRAITS_FREE));
    Answer answer = is_nonlinear && !term_is_false(outside)
                        ? ANSWER_YES
                        : SOLVE(analysis->solver, NULL, outside, access->guard);
    if (answer == ANSWER_NO)
        return run_scope(run);
    if (find_witness(analysis, run, access, blamed, witness))
        return FAULTY;
    return answer == ANSWER_UNKNOWN && blamed == outside ? UNKNOWN_SOLVER
                                                         : excuse(terms, run, access, size);
}

// A copy of a part, such as one row, is no statement about the whole. Reaching a little further is.
static Verdict judge_by_copies(Analysis *analysis, const KernelRun *run, const Access *access,
                               ImpliedExtent extent, Overrun *overrun) {
    Terms *terms = analysis->terms;
    Term *end = term_plus(terms, access->offset, access->size),
         *bytes = term_constant(terms, extent.bytes);
    if ((end->traits & TRAITS_UNCERTAIN) || rests_on_assumed_shape(terms, run, end) ||
        !may_blame(terms, access))
        return PRESUMED_CALLERS_BUFFER;
    if (SOLVE(analysis->solver, NULL, term_lt(terms, bytes, end), access->guard) == ANSWER_NO &&
        access->offset->low >= 0)
        return PRESUMED_SAMPLED_SIZES;
    for (guint i = 0; i < run->accesses->len && extent.is_whole; i++) {
        const Access *other = run->accesses->pdata[i];
        extent.is_whole =
            other->object != access->object ||
            (!(other->offset->traits & TRAITS_UNCERTAIN) &&
             SOLVE(analysis->solver, NULL,
                   term_le(terms, term_constant(terms, 2 * extent.bytes - other->size),
                           other->offset),
                   other->guard, other->presumed) == ANSWER_NO);
    }
    *overrun = (Overrun){
        .kind = OVERRUN_OF_COPY, .work = extent.bytes, .evidence = extent.span, .has_byte = true};
    return extent.is_whole && find_witness(analysis, run, access, term_lt(terms, bytes, end),
                                           &overrun->witness)
               ? FAULTY
               : PRESUMED_CALLERS_BUFFER;
}

static bool was_tail_filled(const KernelRun *run, const Object *object) {
    for (guint i = 0; run->host && i < run->host->events->len; i++) {
        const Launch *launch = ((const Event *)run->host->events->pdata[i])->launch;
        if (launch && launch->padded && g_ptr_array_find(launch->padded, object, NULL))
            return true;
    }
    return false;
}

// An allocation that is rounded, or is of a fixed size, may well have been made for spare threads.
static bool may_be_padded(Terms *terms, const Object *object) {
    if (object->variable || object->space == SPACE_SHARED || object->pitch)
        return true;
    Term *size = object->size ? object->size : terms->zero;
    // The width of a tensor's elements is a choice among the types of a dispatch, and no rounding.
    if (object->size && object->tensor)
        size = term_scale(terms, object->tensor->count, MAX(object->element_size, 1));
    g_autoptr(GPtrArray) pieces = term_pieces(terms, size, TRAITS_UNCERTAIN);
    for (guint i = 0; i < pieces->len; i++) {
        const Term *piece = pieces->pdata[i];
        if (piece->kind != TERM_SYMBOL && piece->kind != TERM_PRODUCT &&
            (piece->kind != TERM_SUM ||
             piece->value > WIDEST_STENCIL * MAX(object->element_size, 1)))
            return true;
    }
    return object->size && term_is_constant(size);
}

// A buffer that is kept while it is large enough is as padded as the one that would replace it.
static bool has_padded_replacement(Terms *terms, const KernelRun *run, const Access *access) {
    for (guint i = 0; i < run->accesses->len && !term_is_true(access->chosen); i++) {
        const Access *other = run->accesses->pdata[i];
        if (other->address == access->address && other->calls == access->calls &&
            other->object->origin && !access->object->origin && may_be_padded(terms, other->object))
            return true;
    }
    return false;
}

static Verdict judge_unsized(Analysis *analysis, KernelRun *run, const Access *access,
                             Overrun *overrun) {
    Terms *terms = analysis->terms;
    const Object *object = access->object;
    if (object->space != SPACE_UNKNOWN && (object->origin || object->variable) &&
        may_blame(terms, access) && !run->has_unseen_sizes &&
        find_witness(analysis, run, access, outside_for_sure(terms, run, access, NULL),
                     &overrun->witness))
        return FAULTY;
    ImpliedExtent extent =
        object->size ? (ImpliedExtent){0} : implied_extent(analysis, run, object);
    Verdict verdict = extent.bytes ? judge_by_copies(analysis, run, access, extent, overrun)
                                   : PRESUMED_CALLERS_BUFFER;
    if (verdict != PRESUMED_CALLERS_BUFFER)
        return verdict;
    if (was_tail_filled(run, object)) {
        verdict = verdict_worse(verdict, PRESUMED_FILLED_TAIL);
    } else if (!may_be_padded(terms, object) && !has_padded_replacement(terms, run, access)) {
        Verdict of_spares = find_spare_reach(analysis, run, access, overrun);
        if (of_spares == FAULTY ||
            (of_spares == PROVED && contradicts_stated_extent(analysis, run, access, overrun)))
            return FAULTY;
        extent = of_spares == PROVED ? extent_by_shape(run, object) : (ImpliedExtent){0};
        if (extent.bytes && judge_by_copies(analysis, run, access, extent, overrun) == FAULTY) {
            overrun->kind = OVERRUN_OF_SHAPE;
            return FAULTY;
        }
        verdict = verdict_worse(verdict, of_spares);
    }
    if (!(access->offset->traits & TRAITS_UNCERTAIN))
        return verdict;
    // With no spare threads, the presumption holds however the index is computed.
    Verdict of_index = unless_known(terms, access->offset);
    return of_index == UNKNOWN_ARITHMETIC && !object->size &&
                   !may_involve_spares(analysis, run, access)
               ? verdict
               : verdict_worse(verdict, of_index);
}

static Verdict judge_part(Analysis *analysis, const KernelRun *run, const Access *access,
                          Overrun *overrun) {
    Terms *terms = analysis->terms;
    Term *outside = access->leaves_part;
    if (outside->traits & TRAITS_UNCERTAIN)
        return SOLVE(analysis->solver, NULL, outside, access->guard) == ANSWER_NO
                   ? run_scope(run)
                   : unless_known(terms, outside);
    if (SOLVE(analysis->solver, NULL, outside, access->guard) == ANSWER_NO)
        return run_scope(run);
    *overrun = (Overrun){.kind = OVERRUN_OF_PART, .has_byte = true};
    if (rests_on_assumed_shape(terms, run, outside) || run->has_unseen_sizes)
        return PRESUMED_USUAL_SHAPE;
    return !is_bounded_by_unknown(terms, access->guard, outside) && may_blame(terms, access) &&
                   find_witness(analysis, run, access, outside, &overrun->witness)
               ? FAULTY
               : PRESUMED_FRIENDLY_NUMBERS;
}

// local_tile(mA, tiler, coord)
// CuTe asks that the tile divide the problem, or else that the kernel predicate its copies.
static bool counts_on_whole_tiles(const KernelRun *run, const Access *access) {
    for (guint i = 0; access->is_in_library && i < run->accesses->len; i++)
        if (((const Access *)run->accesses->pdata[i])->guard->traits & TRAIT_BLOCK)
            return false;
    return access->is_in_library && run->picked && !access->object->variable &&
           access->object->space != SPACE_SHARED;
}

static Verdict judge(Analysis *analysis, KernelRun *run, const Access *original,
                     GHashTable **comparisons, Overrun *overrun) {
    Access access = *original;
    access.offset = with_real_pitches(analysis, run, access.offset);
    access.guard = with_real_pitches(analysis, run, access.guard);
    Term *size = usable_size(analysis, run, access.object);
    *overrun = (Overrun){.kind = OVERRUN_OF_SIZE, .has_byte = true};
    if (access.object->space == SPACE_HOST || !object_has_true_size(access.object))
        return PRESUMED_CALLERS_BUFFER;
    // A size that is one over is for the last vector alone: much code is for even sizes only.
    if (run->ordering.is_ragged)
        return may_be_padded(analysis->terms, access.object) || access.object->is_indirect ||
                       was_tail_filled(run, access.object) ||
                       find_spare_reach(analysis, run, original, overrun) != FAULTY ||
                       (size && size->low >= overrun->witness.byte + access.size) ||
                       (size && term_offset(access.offset) > access.size)
                   ? PROVED
                   : FAULTY;
    Verdict verdict =
        size ? judge_by_size(analysis, run, &access, size, &overrun->witness) : PROVED;
    if (!size || (verdict != FAULTY && (size->traits & TRAITS_UNCERTAIN)))
        verdict = verdict_worse(verdict, judge_unsized(analysis, run, &access, overrun));
    if (verdict != FAULTY && verdict != PROVED && (access.offset->traits & TRAIT_DATA)) {
        *comparisons = *comparisons ? *comparisons : comparisons_of_loads(analysis->terms, run);
        if (find_compared_overrun(analysis, run, *comparisons, &access, size, overrun))
            verdict = FAULTY;
    }
    if (verdict != FAULTY && access.leaves_part)
        verdict = verdict_worse(verdict, judge_part(analysis, run, &access, overrun));
    if (verdict == FAULTY && counts_on_whole_tiles(run, original))
        verdict = PRESUMED_WHOLE_TILES;
    overrun->witness.access = original;
    return verdict != FAULTY && access.object->space != SPACE_THREAD &&
                   is_in_bounds_at_all_sizes(run->launch, original)
               ? PROVED
               : verdict;
}

const GPtrArray *run_overruns(Analysis *analysis, KernelRun *run) {
    if (run->overruns)
        return run->overruns;
    run->overruns = arena_list(run->arena);
    GHashTable *comparisons = NULL;
    for (int wants_reads = 0; wants_reads < 2; wants_reads++) {
        for (guint i = 0; i < run->accesses->len; i++) {
            const Access *access = run->accesses->pdata[i];
            if ((access->kind == ACCESS_READ) != wants_reads || access->kind == ACCESS_ESCAPE ||
                has_witness_at(run->overruns, access))
                continue;
            Overrun overrun;
            Verdict verdict = judge(analysis, run, access, &comparisons, &overrun);
            access_settle(access, QUESTION_BOUNDS, verdict);
            if (verdict == FAULTY)
                g_ptr_array_add(run->overruns, arena_copy(run->arena, &overrun, sizeof overrun));
        }
    }
    return run->overruns;
}

bool loop_may_overfill(Analysis *analysis, const KernelRun *run, const Access *access,
                       Witness *witness) {
    Terms *terms = analysis->terms;
    Term *size = access->object->size;
    Access unlimited = *access;
    unlimited.presumed = terms->one;
    // With a launch, a probe tries the kernel's arguments, as far as the host allows.
    unsigned lengths = TRAIT_DATA | (run->host ? 0 : TRAIT_PARAMETER);
    Term *is_past = size ? term_le(terms, size, access->offset) : terms->zero;
    for (int axis = 0; axis < 3 && run->is_block_assumed; axis++)
        is_past = term_and(terms, is_past, term_eq(terms, run->thread[axis], terms->zero));
    bool is_found =
        access->kind == ACCESS_WRITE && space_is_on_chip(access->object->space) && size &&
        term_is_constant(size) && object_has_true_size(access->object) &&
        (access->offset->traits & (TRAIT_COUNTER | TRAITS_UNCERTAIN)) == TRAIT_COUNTER &&
        (access->offset->traits & TRAIT_OPEN) && (access->guard->traits & lengths) &&
        !(access->guard->traits & TRAIT_GUESS) &&
        !is_bounded_by_unknown(terms, term_conjuncts_without(terms, access->guard, lengths),
                               access->offset) &&
        find_witness(analysis, run, &unlimited, is_past, witness);
    witness->access = access;
    return is_found;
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

void run_set_spare_threads_aside(Analysis *analysis, KernelRun *run) {
    const GPtrArray *overruns = run_overruns(analysis, run);
    for (guint i = 0; i < overruns->len; i++) {
        const Overrun *overrun = overruns->pdata[i];
        if (overrun->is_spare)
            run->within_rows = term_and(analysis->terms,
                                        run->within_rows ? run->within_rows : analysis->terms->one,
                                        term_not(analysis->terms, overrun->is_spare));
    }
}
