#include "lint/analysis/kernel/spare_threads.h"
#include "lint/analysis/kernel/loose_guards.h"

#include "lint/analysis/kernel/partial_guards.h"
#include "lint/analysis/kernel/rounding.h"

// Stands for a stride that is not known. It is larger than any row that the picked sizes make.
enum { SAMPLE_STRIDE = 8192 + 64 };

typedef struct {
    Analysis *analysis;
    Terms *terms;
    KernelRun *run;
    const Rounding *rounding;
    Access access; // with numbers for the unknowns in its offset
    bool has_dense_rows, has_unknown_stride;
} Spares;

static bool has_unknown_test_of(Terms *terms, Term *guard, const Term *index) {
    for (int i = 0; i < term_conjunct_count(guard); i++)
        if ((term_conjunct(guard, i)->traits & TRAITS_UNCERTAIN) &&
            term_contains(terms, term_conjunct(guard, i), index))
            return true;
    return false;
}

// False if what is not known may be what keeps the spare threads away.
static bool sample_unknowns(Spares *spares, int64_t stride) {
    Terms *terms = spares->terms;
    Access *access = &spares->access;
    const Rounding *rounding = spares->rounding;
    if (rounding->sample) {
        access->offset = substitute(rounding->sample, access->offset);
        access->guard = substitute(rounding->sample, access->guard);
        access->presumed = term_conjuncts_without(terms, access->presumed, TRAIT_OPEN);
    }
    if (has_unknown_test_of(terms, access->guard, rounding->index) ||
        is_obscure(terms, access->guard))
        return false;
    g_autoptr(GPtrArray) unknowns = term_symbols(terms, access->offset, TRAITS_UNCERTAIN);
    g_autoptr(Substitution) numbers = substitution_new(terms);
    for (guint i = 0; i < unknowns->len; i++) {
        Term *unknown = unknowns->pdata[i];
        if (term_contains(terms, unknown, rounding->index))
            return false;
        substitution_bind(numbers, unknown,
                          term_constant(terms, CLAMP(unknown->traits & TRAITS_VARYING ? 0 : stride,
                                                     unknown->low, unknown->high)));
    }
    access->offset = substitute(numbers, access->offset);
    return !(access->offset->traits & TRAITS_UNCERTAIN);
}

// The parts of the offset that share a step's bytes out with no overlap: threads first, then
// passes, then a constant. What does not fit, such as a stencil's reach, is the caller's business.
static Term *place_in_step(const Spares *spares, int64_t step_bytes) {
    Terms *terms = spares->terms;
    Term *offset = spares->access.offset, *place = terms->zero;
    for (int takes_loops = 0; takes_loops < 2; takes_loops++) {
        for (int64_t below = step_bytes; below;) {
            int64_t widest = 0;
            for (int i = 0; i < term_part_count(offset); i++)
                widest =
                    term_factor(offset, i) < below ? MAX(widest, term_factor(offset, i)) : widest;
            for (int i = 0; i < term_part_count(offset) && widest; i++) {
                Term *part = term_part(offset, i),
                     *wider = term_add_scaled(terms, place, part, widest);
                // The blocks along another axis share out a row, and no items of this one.
                if (term_factor(offset, i) == widest &&
                    (part->traits & TRAITS_VARYING) != TRAIT_BLOCK &&
                    ((part->traits & TRAIT_COUNTER) != 0) == takes_loops && part->low >= 0 &&
                    wider->high < step_bytes)
                    place = wider;
            }
            below = widest;
        }
    }
    int64_t constant = term_offset(offset);
    return constant > 0 && place->high + constant < step_bytes ? term_plus(terms, place, constant)
                                                               : place;
}

// The distance to the next row; 0 if there is none.
static int64_t row_bytes(const Spares *spares, int64_t step_bytes) {
    Term *offset = spares->access.offset;
    int64_t least = 0;
    for (int i = 0; i < term_part_count(offset); i++)
        if (term_factor(offset, i) > step_bytes && (!least || term_factor(offset, i) < least))
            least = term_factor(offset, i);
    return least;
}

static bool is_tested_in(Terms *terms, Term *value, const Term *index) {
    g_autoptr(GPtrArray) pieces = term_pieces(terms, value, index->traits);
    for (guint i = 0; i < pieces->len; i++) {
        const Term *piece = pieces->pdata[i];
        bool compares =
            (term_is_truth(piece) || piece->kind == TERM_MIN || piece->kind == TERM_MAX) &&
            !(piece->traits & TRAIT_DATA);
        for (int j = 0; compares && j < piece->count; j++)
            if (term_factor_of(piece->args[j], index))
                return true;
    }
    return false;
}

// A store whose value is chosen by a test of the index, or that only spare threads make, is meant
// for them. So is a block's own result, in a kernel that knows where the work ends.
static bool fills_tail(const Spares *spares, const Access *write) {
    Terms *terms = spares->terms;
    Term *index = spares->rounding->index;
    if (write->kind != ACCESS_WRITE || !write->value)
        return false;
    if (is_tested_in(terms, write->value, index) ||
        term_is_false(term_replace(terms, write->guard, index,
                                   term_constant(terms, spares->rounding->steps - 2))))
        return true;
    for (guint i = 0; i < spares->run->index_tests->len && write->phase[SCOPE_BLOCK]->high > 0; i++)
        if (term_contains(terms, ((const IndexTest *)spares->run->index_tests->pdata[i])->index,
                          index))
            return true;
    return false;
}

static bool is_tail_filled(const Spares *spares, Term *is_spare) {
    for (guint i = 0; i < spares->run->accesses->len; i++) {
        const Access *other = spares->run->accesses->pdata[i];
        if (other->object == spares->access.object && fills_tail(spares, other) &&
            SOLVE(spares->analysis->solver, NULL, is_spare, other->guard) != ANSWER_NO)
            return true;
    }
    return false;
}

static bool is_work_of_other_axis(const Spares *spares, int64_t bound) {
    for (guint i = 0; i < spares->run->roundings->len; i++) {
        const Rounding *other = spares->run->roundings->pdata[i];
        if (other->axis >= 0 && other->axis != spares->rounding->axis && other->work == bound &&
            bound != spares->rounding->work)
            return true;
    }
    return false;
}

// As in assert(capacity >= blocks * 256).
static bool is_room_checked(const Spares *spares) {
    const Launch *launch = spares->run->launch;
    Term *count =
        spares->rounding->axis < 0 ? NULL : term_part(launch->grid[spares->rounding->axis], 0);
    for (int i = 0; count && count->kind == TERM_DIV && i < term_conjunct_count(launch->path);
         i++) {
        const Term *test = term_conjunct(launch->path, i);
        if (test->kind == TERM_AT_MOST_ZERO && term_part_count(test->args[0]) > 1 &&
            term_factor_of(test->args[0], count) > 1)
            return true;
    }
    return false;
}

// A test that all pass says that they are all in range, and a loop over the whole grid, that
// threads do not stand for items.
static bool has_no_spares(const Spares *spares) {
    const KernelRun *run = spares->run;
    const Rounding *rounding = spares->rounding;
    for (guint i = 0; i < run->index_tests->len; i++) {
        const IndexTest *test = run->index_tests->pdata[i];
        int64_t factor = test_is_idle(test) && !is_work_of_other_axis(spares, test->bound)
                             ? term_factor_of(test->index, rounding->index)
                             : 0;
        if (factor == rounding->per_step
                ? test->index->high >= rounding->work && test->bound < INT32_MAX &&
                      test->bound - 1 != rounding->work
                : factor && test->bound == rounding->work)
            return true;
        // Blocks that were shrunk to share the work evenly have a step of their own.
        factor = term_factor_of(test->index, rounding->index);
        if (rounding->axis >= 0 && factor == run->block[rounding->axis] &&
            factor < rounding->per_step && test->bound == rounding->work)
            return true;
    }
    for (guint i = 0; i < run->stride_loops->len; i++)
        if (term_contains(spares->terms, ((const StrideLoop *)run->stride_loops->pdata[i])->start,
                          rounding->index))
            return true;
    return is_room_checked(spares);
}

// Whether the work is a size that the kernel could test against, rather than one less.
static bool is_whole_size(const Spares *spares) {
    const Launch *launch = spares->run->launch;
    const Term *size = spares->rounding->size;
    for (int i = 0; i < launch->kernel->parameter_count && term_is_constant(size); i++)
        if (launch->arguments[i] == size)
            return true;
    return !term_is_constant(size) && term_offset(size) == 0;
}

static bool reaches(const Spares *spares, Term *condition, Witness *witness) {
    return !term_is_false(condition) &&
           SOLVE(spares->analysis->solver, NULL, condition, spares->access.guard) != ANSWER_NO &&
           find_witness(spares->analysis, spares->run, &spares->access, condition, witness);
}

// `item` counts in units of 1 / `scale` of an item. A test that lets a few ghost cells through is
// no missing guard, so the threads must go at least half of the way to the end of the step.
static Term *going_too_far(const Spares *spares, Term *item, int64_t scale, Overrun *overrun) {
    Terms *terms = spares->terms;
    const Rounding *rounding = spares->rounding;
    int64_t spare = rounding->steps * rounding->per_step - rounding->work;
    Term *is_spare = term_le(terms, term_constant(terms, rounding->work * scale), item);
    Witness far;
    if (!reaches(spares, is_spare, &overrun->witness))
        return NULL;
    if (reaches(spares,
                term_le(terms, term_constant(terms, (rounding->work + spare / 2) * scale), item),
                &far))
        return is_spare;
    overrun->kind = OVERRUN_BY_ONE;
    return is_whole_size(spares) && term_offset(spares->access.offset) >= 0 &&
                   !reaches(
                       spares,
                       term_le(terms, term_constant(terms, (rounding->work + 1) * scale), item),
                       &far)
               ? is_spare
               : NULL;
}

// The host has counted vectors by rounding up, so the last one may be only partly there.
static Verdict find_vector_tail(const Spares *spares, int64_t step_bytes, Overrun *overrun) {
    Terms *terms = spares->terms;
    const Rounding *rounding = spares->rounding;
    const Access *access = &spares->access;
    int64_t element = access->object->element_size;
    Term *start =
        term_add_scaled(terms, place_in_step(spares, step_bytes), rounding->index, step_bytes);
    overrun->kind = OVERRUN_VECTOR_TAIL;
    return step_bytes == element * rounding->per_step &&
                   access->size < element * rounding->vector * 2 &&
                   !row_bytes(spares, step_bytes) &&
                   reaches(spares,
                           term_lt(terms,
                                   term_constant(terms, rounding->work * element - access->size),
                                   start),
                           &overrun->witness)
               ? FAULTY
               : PROVED;
}

static Verdict find_in_line(const Spares *spares, int64_t step_bytes, Overrun *overrun) {
    Terms *terms = spares->terms;
    const Rounding *rounding = spares->rounding;
    if (step_bytes > INT64_C(1) << 32)
        return PROVED;
    Term *bytes =
        term_add_scaled(terms, place_in_step(spares, step_bytes), rounding->index, step_bytes);
    int64_t common = integer_gcd(step_bytes, rounding->per_step),
            row = row_bytes(spares, step_bytes);
    Term *is_spare = going_too_far(spares, term_scale(terms, bytes, rounding->per_step / common),
                                   step_bytes / common, overrun);
    if (!is_spare)
        return PROVED;
    overrun->is_spare = rounding->axis < 0 ? NULL : is_spare;
    if (row && (row >= step_bytes * rounding->steps || spares->has_unknown_stride) &&
        !spares->has_dense_rows)
        return PRESUMED_PADDED_ROWS;
    if (!row && is_tail_filled(spares, is_spare)) {
        spares->access.object->is_padded = true;
        return PRESUMED_FILLED_TAIL;
    }
    return FAULTY;
}

// Where the index is taken apart with / and %, the spare threads are known by their rank alone.
static Verdict find_by_rank(const Spares *spares, Overrun *overrun) {
    Terms *terms = spares->terms;
    const Rounding *rounding = spares->rounding;
    const Access *access = &spares->access;
    Solver *solver = spares->analysis->solver;
    if (rounding->axis < 0 || rounding->per_step != spares->run->block[rounding->axis] ||
        !term_contains(terms, access->offset, spares->run->thread[rounding->axis]))
        return PROVED;
    Term *rank = term_add_scaled(terms, spares->run->thread[rounding->axis], rounding->index,
                                 rounding->per_step);
    Term *is_spare = going_too_far(spares, rank, 1, overrun);
    Term *happens = term_and(terms, access->guard, access->presumed);
    Model model;
    if (!is_spare || SOLVE(solver, &model, is_spare, happens) != ANSWER_YES)
        return PROVED;
    solver_minimize(solver, term_and(terms, is_spare, happens),
                    term_scale(terms, access->offset, -1), &model);
    Term *is_as_far =
        term_le(terms, term_constant(terms, model_value(&model, access->offset)), access->offset);
    if (SOLVE_HARD(solver, NULL, term_not(terms, is_spare), is_as_far,
                   term_conjuncts_without(terms, happens, TRAITS_UNCERTAIN)) != ANSWER_NO)
        return PROVED;
    overrun->witness =
        (Witness){NULL, thread_in(spares->run, &model, NULL), model_value(&model, access->offset)};
    overrun->is_spare = is_spare;
    return is_tail_filled(spares, is_spare) ? PRESUMED_FILLED_TAIL : FAULTY;
}

// The factor of the index in the offset; 0 if it is also inside some other part.
static int64_t bytes_per_step(const Spares *spares) {
    Term *offset = spares->access.offset, *index = spares->rounding->index;
    for (int i = 0; i < term_part_count(offset); i++)
        if (term_part(offset, i) != index &&
            term_contains(spares->terms, term_part(offset, i), index))
            return 0;
    return term_factor_of(offset, index);
}

// Whether something other than the index is multiplied by an unknown, as a row is by its pitch.
static bool has_unknown_row_stride(const Spares *spares, Term *offset) {
    for (int i = 0; i < term_part_count(offset); i++) {
        Term *part = term_part(offset, i);
        if (part->kind == TERM_PRODUCT && (part->traits & TRAITS_UNCERTAIN) &&
            (part->traits & (TRAIT_THREAD | TRAIT_BLOCK)) &&
            !term_contains(spares->terms, part, spares->rounding->index))
            return true;
    }
    return false;
}

// Strides that are made of a tensor's own sizes leave no room between its rows.
static bool has_dense_rows(const Spares *spares, const Access *access) {
    const Object *object = access->object;
    Term *size = object->tensor ? run_size_of(spares->run, object) : NULL;
    g_autoptr(GPtrArray) unknowns = term_symbols(spares->terms, access->offset, TRAITS_UNCERTAIN);
    for (guint i = 0; size && i < unknowns->len; i++)
        if (!term_contains(spares->terms, size, unknowns->pdata[i]))
            return false;
    return size && unknowns->len > 0 && !object->origin;
}

static Verdict find_for_rounding(Spares *spares, const Access *access, Overrun *overrun) {
    const Rounding *rounding = spares->rounding;
    spares->access = *access;
    if (rounding->steps < 2 || rounding->work % rounding->per_step == 0 ||
        (rounding->axis >= 0 && rounding->steps != spares->run->grid[rounding->axis]) ||
        !term_contains(spares->terms, access->offset, rounding->index) || has_no_spares(spares) ||
        !sample_unknowns(spares, SAMPLE_STRIDE))
        return PROVED;
    *overrun =
        (Overrun){.kind = rounding->axis < 0 ? OVERRUN_SPARE_PASS : OVERRUN_SPARE_THREAD,
                  .work = rounding->work,
                  .covered = rounding->steps * rounding->per_step,
                  .axis = rounding->axis,
                  .evidence = rounding->span,
                  .has_byte = rounding->sample || !(access->offset->traits & TRAITS_UNCERTAIN)};
    spares->has_dense_rows = has_dense_rows(spares, access);
    // A stride that is the loop's own size has the sample's value.
    spares->has_unknown_stride = has_unknown_row_stride(
        spares, rounding->sample ? substitute(rounding->sample, access->offset) : access->offset);
    int64_t step_bytes = bytes_per_step(spares);
    if (rounding->vector)
        return step_bytes > 0 ? find_vector_tail(spares, step_bytes, overrun) : PROVED;
    if (step_bytes)
        return step_bytes > 0 ? find_in_line(spares, step_bytes, overrun) : PROVED;
    // A small number stands better for an unknown that the index is divided by.
    spares->access = *access;
    Verdict verdict = sample_unknowns(spares, 2) ? find_by_rank(spares, overrun) : PROVED;
    return verdict == FAULTY && spares->has_unknown_stride ? PRESUMED_PADDED_ROWS : verdict;
}

Verdict find_spare_reach(Analysis *analysis, KernelRun *run, const Access *access,
                         Overrun *overrun) {
    const GPtrArray *roundings = run_roundings(analysis, run);
    Verdict verdict = PROVED;
    for (guint i = 0; i < roundings->len && verdict != FAULTY; i++) {
        Spares spares = {.analysis = analysis,
                         .terms = analysis->terms,
                         .run = run,
                         .rounding = roundings->pdata[i]};
        verdict = verdict_worse(verdict, find_for_rounding(&spares, access, overrun));
    }
    if (verdict != FAULTY && (find_partial_guard(analysis, run, access, overrun) ||
                              find_loose_guard(analysis, run, access, overrun) ||
                              find_untested_sweep(analysis, run, access, overrun)))
        verdict = FAULTY;
    overrun->witness.access = access;
    return verdict;
}

bool may_involve_spares(Analysis *analysis, KernelRun *run, const Access *access) {
    Terms *terms = analysis->terms;
    const GPtrArray *roundings = run_roundings(analysis, run);
    Term *known = term_conjuncts_without(terms, access->guard, TRAITS_UNCERTAIN);
    for (guint i = 0; i < roundings->len; i++) {
        const Rounding *rounding = roundings->pdata[i];
        if (term_contains(terms, access->offset, rounding->index) &&
            !term_contains(terms, known, rounding->index))
            return true;
    }
    return false;
}
