#include "lint/analysis/kernel/footprint.h"

enum { ANCHORS = 4, FAR_BLOCK = 1 << 24, MOST_FOOTPRINT_STEPS = 150000 };

// One place in the source, one count that it steps through, and one size that the count rounds.
typedef struct {
    Analysis *analysis;
    Terms *terms;
    const KernelRun *run, *symbolic;
    GPtrArray *accesses; // of the symbolic run
    Term *count, *index; // the blocks of an axis or the iterations of a loop, and which one it is
    int axis;            // -1 for a loop
    Term *size;
    Steps plain;
    Valuation values;
} Footprint;

Term *varying_part(Terms *terms, Term *comparison) {
    return term_sub(terms, comparison->args[0],
                    term_parts_without(terms, comparison->args[0], TRAITS_VARYING));
}

Term *within_grid(Terms *terms, const KernelRun *symbolic) {
    Term *all = terms->one;
    for (int axis = 0; axis < 3; axis++)
        if (symbolic->open_grid[axis])
            all = term_and(terms, all,
                           term_lt(terms, symbolic->block_index[axis], symbolic->open_grid[axis]));
    return all;
}

static bool has_other_unknown(const Footprint *print, Term *term) {
    g_autoptr(GPtrArray) unknowns = term_symbols(print->terms, term, TRAITS_UNCERTAIN);
    for (guint i = 0; i < unknowns->len; i++)
        if (!valuation_has(&print->run->values, unknowns->pdata[i]))
            return true;
    return false;
}

// The tests that the picked sizes decide, and the ends of other loops. NULL if something unknown
// may be what keeps the spare threads away.
static Term *usable_guard(const Footprint *print, const Access *access) {
    Terms *terms = print->terms;
    Term *kept = terms->one;
    for (int i = 0; i < term_conjunct_count(access->guard); i++) {
        Term *test = term_conjunct(access->guard, i);
        bool is_unknown = has_other_unknown(print, test);
        if (is_obscure(terms, test) || (is_unknown && term_contains(terms, test, print->index)))
            return NULL;
        if (!is_unknown ||
            ((test->traits & TRAITS_VARYING) && !(test->traits & TRAITS_UNCERTAIN & ~SIZE_TRAITS)))
            kept = term_and(terms, kept, test);
    }
    return kept;
}

// An axis of unknown length is as long as in the run. `unbounded` is an axis to leave out, or -1.
static Term *is_launched(const Footprint *print, int unbounded) {
    Terms *terms = print->terms;
    Term *all = terms->one;
    for (int axis = 0; axis < 3; axis++) {
        Term *count = print->run->assumed_grid_axes >> axis & 1
                          ? term_constant(terms, print->run->grid[axis])
                          : print->symbolic->open_grid[axis];
        if (count && axis != unbounded)
            all = term_and(terms, all, term_lt(terms, print->symbolic->block_index[axis], count));
    }
    return all;
}

// That only some threads of each block take part, as under `i % 2 == 0`, makes no buffer shorter.
static Term *dense_guard(const Footprint *print, const Access *access) {
    Term *kept = print->terms->one;
    for (int i = 0; i < term_conjunct_count(access->guard); i++) {
        Term *test = term_conjunct(access->guard, i);
        if (test->kind == TERM_AT_MOST_ZERO || (test->traits & SIZE_TRAITS))
            kept = term_and(print->terms, kept, test);
    }
    return kept;
}

static Term *without_loop_test(const Footprint *print, Term *guard) {
    Term *kept = print->terms->one, *counter;
    for (int i = 0; i < term_conjunct_count(guard); i++)
        if (loop_count(print->terms, term_conjunct(guard, i), &counter) != print->count)
            kept = term_and(print->terms, kept, term_conjunct(guard, i));
    return kept;
}

// Where the furthest access ends; -1 if none happens, or that is not known. With `ignores_grid`, a
// guard that stops the threads by itself is followed past the end of the grid or the loop.
static int64_t reach_at(const Footprint *print, int64_t size, bool ignores_grid) {
    Terms *terms = print->terms;
    Solver *solver = print->analysis->solver;
    Valuation values = print->values;
    valuation_set(&values, print->size, size);
    g_autoptr(Substitution) numbers = valuation_bindings(&values);
    Term *launched = substitute(numbers, is_launched(print, -1)),
         *anywhere = substitute(numbers, is_launched(print, ignores_grid ? print->axis : -1));
    int64_t reach = -1;
    for (guint i = print->accesses->len; i-- > 0;) {
        const Access *access = print->accesses->pdata[i];
        Term *guard = ignores_grid ? dense_guard(print, access) : access->guard,
             *end = term_plus(terms, substitute(numbers, access->offset), access->size);
        Term *within = term_and(terms, substitute(numbers, guard), launched);
        if (ignores_grid && print->axis < 0)
            guard = without_loop_test(print, guard);
        Term *beyond = term_and(terms, substitute(numbers, guard), anywhere),
             *far = term_constant(terms,
                                  print->axis < 0 ? MIN(FAR_BLOCK, print->index->high) : FAR_BLOCK);
        bool stops = beyond != within &&
                     SOLVE(solver, NULL, term_le(terms, far, print->index), beyond) == ANSWER_NO;
        if (!solver_raise(solver, stops ? beyond : within, end, &reach))
            return -1;
    }
    return reach;
}

// What the buffer must hold at the run's size, going by the sizes at which nothing is to spare. The
// reach there must be a polynomial of at most the second degree. -1 if it is not.
static int64_t expected_extent(const Footprint *print, Steps steps, bool ignores_grid) {
    int64_t reach[ANCHORS];
    for (int i = 0; i < ANCHORS; i++)
        if ((reach[i] = reach_at(print, steps.full + i * steps.period, ignores_grid)) < 0)
            return -1;
    int64_t slope = reach[1] - reach[0], bend = reach[2] - reach[1] - slope;
    if (slope <= 0 || bend < 0 || reach[3] - reach[2] != slope + 2 * bend)
        return -1;
    long double x = (long double)(valuation_of(&print->values, print->size) - steps.full) /
                    (long double)steps.period;
    return (int64_t)((long double)reach[0] + x * (long double)slope +
                     x * (x - 1) / 2 * (long double)bend + 0.99L);
}

static bool is_tested(const Footprint *print, Term *guard) {
    return is_tested_with(print->terms, guard, print->index, print->size);
}

static bool is_clamped(const Footprint *print, Term *offset) {
    g_autoptr(GPtrArray) pieces = term_pieces(print->terms, offset, print->index->traits);
    for (guint i = 0; i < pieces->len; i++)
        if (((const Term *)pieces->pdata[i])->kind == TERM_MIN &&
            is_tested(print, pieces->pdata[i]))
            return true;
    return false;
}

// How far the kernel's other places go that keep to the size: the buffer has at least that.
static int64_t stated_reach(Footprint print, const Access *access) {
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    for (guint i = 0; i < print.symbolic->accesses->len; i++) {
        Access *other = print.symbolic->accesses->pdata[i];
        if (other->object == access->object && !have_same_place(other, access) &&
            !((other->offset->traits | other->guard->traits) & TRAIT_DATA) &&
            (is_tested(&print, other->guard) || is_clamped(&print, other->offset))) {
            valuation_complete(&print.values, term_add(print.terms, other->offset, other->guard),
                               SAMPLE_NUMBER);
            g_ptr_array_add(others, other);
        }
    }
    print.accesses = others;
    return reach_at(&print, valuation_of(&print.values, print.size), false);
}

// The place's own roundings of the size, as in `4 * i < n` or a row of n / 8, must not differ
// between the sizes that are compared. A loop's stride of the whole grid is not one of them.
static int64_t own_period(const Footprint *print) {
    Terms *terms = print->terms;
    int64_t period = 1;
    for (guint i = 0; i < print->accesses->len; i++) {
        const Access *access = print->accesses->pdata[i];
        for (int j = 0; j <= term_conjunct_count(access->guard); j++) {
            Term *term = j ? term_conjunct(access->guard, j - 1) : access->offset;
            Term *sum = term->kind == TERM_AT_MOST_ZERO ? term->args[0] : term;
            if (j && term->kind == TERM_AT_MOST_ZERO && varying_part(terms, term) == print->index)
                continue;
            if (j && term->kind == TERM_AT_MOST_ZERO && term_contains(terms, sum, print->size) &&
                (sum->traits & TRAIT_THREAD))
                period = integer_lcm(period, term_common_factor(varying_part(terms, term)));
            for (int k = 0; k < term_part_count(sum); k++)
                if (term_part(sum, k)->kind != TERM_PRODUCT ||
                    !(term_part(sum, k)->traits & TRAIT_COUNTER) ||
                    !term_contains(terms, term_part(sum, k), term_part(print->count, 0)))
                    period = integer_lcm(
                        period, valuation_period(&print->values, term_part(sum, k), print->size));
        }
    }
    return period;
}

static bool is_tested_anywhere(const Footprint *print) {
    for (guint i = 0; i < print->symbolic->accesses->len; i++)
        if (is_tested(print, ((const Access *)print->symbolic->accesses->pdata[i])->guard))
            return true;
    return false;
}

static bool has_shared_bins(const KernelRun *run) {
    for (guint i = 0; i < run->accesses->len; i++) {
        const Access *access = run->accesses->pdata[i];
        if (access->object->space == SPACE_SHARED && access->kind != ACCESS_READ &&
            (access->offset->traits & (TRAIT_DATA | TRAIT_REAL)))
            return true;
    }
    return false;
}

// state[i] beside a loop that strides by the grid belongs to a thread, and not to an item.
static bool is_per_thread(const Footprint *print, Term *offset) {
    for (guint i = 0; i < print->symbolic->accesses->len && print->axis >= 0; i++) {
        Term *other = ((const Access *)print->symbolic->accesses->pdata[i])->offset;
        for (int j = 0; j < term_part_count(other); j++)
            if ((term_part(other, j)->traits & TRAIT_COUNTER) &&
                term_contains(print->terms, term_part(other, j), term_part(print->count, 0)))
                return !term_contains(print->terms, offset, term_part(other, j));
    }
    return false;
}

// Whether a step's memory is shared out among its items, unlike partial[blockIdx.x * 8 + warp].
static bool is_per_item(const Footprint *print, const Access *access, Term *offset) {
    int64_t step = term_factor_of(offset, print->index), unit = 0, span = 0;
    int64_t items = MAX(print->plain.period / print->plain.gain, 1),
            element = access->object->element_size ? MIN(access->object->element_size, access->size)
                                                   : access->size;
    if (!(offset->traits & (TRAIT_THREAD | TRAIT_COUNTER)) || is_per_thread(print, access->offset))
        return false;
    for (int i = 0; i < term_part_count(offset); i++) {
        Term *part = term_part(offset, i);
        int64_t factor = term_factor(offset, i);
        if (part != print->index && term_contains(print->terms, part, print->index))
            return true;
        if (factor > 0 && factor < step && !(part->traits & TRAIT_OPEN)) {
            unit = MAX(unit, factor);
            span += factor * part->high;
        }
    }
    int64_t threads = print->axis < 0 ? items : print->run->block[print->axis];
    bool is_aware = print->axis >= 0 && access->kind != ACCESS_READ && is_tested_anywhere(print);
    return unit && 2 * (span + unit) > step &&
           step >= MIN(items, MAX(threads, items / 8)) * element &&
           !(is_aware && (step / unit > items || (access->phase[SCOPE_BLOCK]->high > 0 &&
                                                  has_shared_bins(print->symbolic))));
}

// a[row * ld + column], where `ld` does not follow the size. A tensor's own sizes leave no room.
static bool has_padded_rows(const Footprint *print, const Access *access, Term *offset) {
    Terms *terms = print->terms;
    const Object *object = access->object;
    Term *whole = object->tensor && !object->origin ? run_size_of(print->symbolic, object) : NULL;
    for (int i = 0; i < term_part_count(access->offset); i++) {
        Term *part = term_part(access->offset, i);
        if (part->kind != TERM_PRODUCT || !(part->traits & (TRAIT_THREAD | TRAIT_BLOCK)) ||
            term_contains(terms, part, print->index) || term_contains(terms, part, print->size))
            continue;
        for (int j = 0; j < part->count; j++)
            if (has_other_unknown(print, part->args[j]) &&
                !(whole && term_contains(terms, whole, part->args[j])) &&
                term_factor_of(access->offset, print->index))
                return true;
    }
    int64_t step = term_factor_of(offset, print->index), row = INT64_MAX;
    int64_t covered = step * valuation_of(&print->values, print->count);
    for (int i = 0; i < term_part_count(offset) && step; i++) {
        bool sweeps =
            (term_part(offset, i)->traits & TRAIT_COUNTER) && term_factor(offset, i) == covered;
        row = term_factor(offset, i) > step && !sweeps ? MIN(row, term_factor(offset, i)) : row;
    }
    return row < INT64_MAX && row >= covered;
}

bool value_fills_tail(Terms *terms, Term *value, const Term *size) {
    while (value->count == 1 && term_is_leaf(value)) // a conversion
        value = value->args[0];
    bool is_clamped_load = value->kind == TERM_SYMBOL && (value->traits & TRAIT_DATA);
    g_autoptr(GPtrArray) pieces = term_pieces(terms, value, size->traits);
    for (guint i = 0; i < pieces->len; i++) {
        Term *piece = pieces->pdata[i];
        Term *choice = piece->kind == TERM_CHOICE ? piece->args[0] : piece;
        bool chooses = piece == value ? piece->kind == TERM_CHOICE || term_is_truth(piece)
                                      : is_clamped_load &&
                                            (piece->kind == TERM_MIN || piece->kind == TERM_CHOICE);
        if (chooses && (choice->traits & TRAITS_VARYING) && term_contains(terms, choice, size))
            return true;
    }
    return false;
}

static bool is_tail_filled(const Footprint *print, const Object *object, int64_t extent) {
    Terms *terms = print->terms;
    g_autoptr(Substitution) numbers = valuation_bindings(&print->values);
    for (guint i = 0; i < print->symbolic->accesses->len; i++) {
        const Access *write = print->symbolic->accesses->pdata[i];
        if (write->object != object || write->kind != ACCESS_WRITE || !write->value)
            continue;
        Term *guard = substitute(numbers, write->guard),
             *is_beyond =
                 term_le(terms, term_constant(terms, extent), substitute(numbers, write->offset));
        // Either the value is chosen for the spare threads, or only they get here.
        if ((value_fills_tail(terms, write->value, print->size) ||
             (term_contains(terms, write->guard, print->index) &&
              term_is_false(term_replace(terms, guard, print->index, terms->zero)))) &&
            SOLVE(print->analysis->solver, NULL, is_beyond, guard) != ANSWER_NO)
            return true;
    }
    return false;
}

// if (i <= n) under a grid over n.
static bool has_inclusive_guard(const Footprint *print, const Access *access) {
    for (int i = 0; i < term_conjunct_count(access->guard); i++) {
        Term *test = term_conjunct(access->guard, i);
        if (test->kind == TERM_AT_MOST_ZERO && term_factor_of(test->args[0], print->index) > 0 &&
            term_contains(print->terms, test, print->size) && term_offset(test->args[0]) == 0)
            return term_offset(access->offset) >= 0 && print->plain.is_exact;
    }
    return false;
}

// One thread's last vector is only partly within the size, which counts the buffer's elements.
static bool may_have_vector_tail(const Footprint *print, const Access *access, Term *offset) {
    bool is_run = access->size > access->object->element_size;
    for (int i = 0; i < term_part_count(offset); i++)
        is_run |=
            term_part(offset, i)->traits == TRAIT_COUNTER && term_factor(offset, i) == access->size;
    return is_run && access->object->element_size && print->run->ordering.is_ragged &&
           !(print->size->traits & ~TRAITS_FREE) && print->plain.is_exact &&
           term_factor_of(offset, print->index) ==
               access->object->element_size * print->plain.period / print->plain.gain;
}

static Verdict judge_reach(const Footprint *print, const Access *concrete, Overrun *overrun) {
    Terms *terms = print->terms;
    const Access *first = print->accesses->pdata[0];
    Term *offset = valuation_apply(&print->values, first->offset);
    bool is_tail = may_have_vector_tail(print, first, offset);
    int64_t stride = is_tail ? 1 : own_period(print),
            size = valuation_of(&print->values, print->size);
    if (!stride || is_tail != print->run->ordering.is_ragged ||
        (offset->traits & TRAITS_UNCERTAIN) || !is_per_item(print, first, offset))
        return PROVED;
    Steps steps = valuation_steps(&print->values, print->count, print->size, stride);
    if (!steps.rounds_up || (size - steps.full) % steps.period == 0)
        return PROVED;
    steps.period = integer_lcm(steps.period, stride);
    bool is_inclusive = has_inclusive_guard(print, first);
    int64_t extent = steps.period ? expected_extent(print, steps,
                                                    !is_inclusive && is_tested(print, first->guard))
                                  : -1;
    Access sampled = *concrete;
    Valuation all = print->values;
    sampled.offset = term_parts_without(terms, concrete->offset, TRAIT_ADDRESS);
    valuation_complete(&all, sampled.offset, SAMPLE_NUMBER);
    sampled.offset = valuation_apply(&all, sampled.offset);
    sampled.guard =
        valuation_apply(&all, term_conjuncts_without(terms, concrete->guard, TRAIT_DATA));
    sampled.presumed = terms->one;
    Term *is_beyond = term_le(terms, term_constant(terms, extent - (is_tail ? first->size - 1 : 0)),
                              sampled.offset);
    if (extent < 0 || SOLVE(print->analysis->solver, NULL, is_beyond, sampled.guard) == ANSWER_NO ||
        !find_witness(print->analysis, print->run, &sampled, is_beyond, &overrun->witness))
        return PROVED;
    // The samples of the symbolic walk must bear the witness out, and a bound may have a floor.
    if (reach_at(print, size, false) <= extent ||
        (size < steps.period && is_tested(print, first->guard)))
        return PROVED;
    if (!is_inclusive && !is_tail &&
        SOLVE(print->analysis->solver, NULL, is_beyond, sampled.guard,
              term_le(terms, term_constant(terms, stated_reach(*print, first)), sampled.offset)) ==
            ANSWER_NO)
        return PROVED;
    if (has_padded_rows(print, first, offset))
        return PRESUMED_PADDED_ROWS;
    if (is_tail_filled(print, first->object, extent)) {
        g_ptr_array_add(print->run->launch->padded, first->object);
        return PRESUMED_FILLED_TAIL;
    }
    int64_t count = valuation_of(&print->values, print->count),
            items = print->plain.period /
                    (print->plain.period % print->plain.gain ? 1 : print->plain.gain);
    long double spare = (long double)(count - valuation_with(print->values, print->size, steps.full,
                                                             print->count)) -
                        (long double)(steps.gain * (size - steps.full)) / (long double)steps.period;
    // The same tiles may be there once for each value of another size.
    if (steps.period == print->plain.period && count % steps.gain == 0 && print->plain.gain == 1) {
        count /= steps.gain;
        spare /= (long double)steps.gain;
    }
    overrun->kind = is_tail           ? OVERRUN_VECTOR_TAIL
                    : is_inclusive    ? OVERRUN_BY_ONE
                    : print->axis < 0 ? OVERRUN_SPARE_ITERATION
                                      : OVERRUN_SPARE_THREAD;
    overrun->covered = count * items;
    overrun->work = overrun->covered - CLAMP((int64_t)(spare * items + 0.5L), 1, items - 1);
    overrun->axis = print->axis;
    overrun->has_byte = sampled.offset == concrete->offset;
    overrun->is_spare = print->axis < 0 || is_tail ? NULL : is_beyond;
    return FAULTY;
}

// assert(capacity >= blocks * 256)
static bool is_room_checked(const Footprint *print) {
    Term *path = substitute(print->symbolic->sizes, print->symbolic->launch->path);
    for (int i = 0; i < term_conjunct_count(path); i++) {
        const Term *test = term_conjunct(path, i);
        if (test->kind == TERM_AT_MOST_ZERO && term_part_count(test->args[0]) > 1 &&
            term_factor_of(test->args[0], term_part(print->count, 0)) > 1)
            return true;
    }
    return false;
}

// rows[blockIdx.x][i]: the offset into what the table points to, if `index` does not choose that.
static Term *offset_in_buffer(Terms *terms, const Access *access, const Term *index) {
    Term *offset = term_parts_without(terms, access->offset, TRAIT_ADDRESS);
    Term *pointer = term_sub(terms, access->offset, offset);
    return (pointer->traits & (TRAIT_THREAD | TRAIT_COUNTER)) ||
                   term_contains(terms, pointer, index)
               ? terms->zero
               : offset;
}

static Verdict judge_count(Footprint print, const Access *concrete, Overrun *overrun) {
    Terms *terms = print.terms;
    // Such an access has no part in the footprint, so it cannot be held against it.
    for (int i = 0; i < term_conjunct_count(concrete->guard) && print.axis >= 0; i++)
        if ((term_conjunct(concrete->guard, i)->traits & TRAIT_DATA) &&
            term_contains(terms, term_conjunct(concrete->guard, i),
                          print.run->block_index[print.axis]))
            return PROVED;
    g_autoptr(GPtrArray) usable = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < print.accesses->len; i++) {
        Access access = *(const Access *)print.accesses->pdata[i];
        access.offset = offset_in_buffer(terms, &access, print.index);
        // A long grid may be folded into rows, of which there is just one at these sizes.
        for (int axis = 0; axis < 3; axis++)
            if (axis != print.axis && print.run->grid[axis] == 1 &&
                print.symbolic->open_grid[axis] && print.axis >= 0 &&
                term_shares_symbol(terms, print.symbolic->open_grid[axis], print.count,
                                   SIZE_TRAITS))
                access.offset = term_replace(terms, access.offset,
                                             print.symbolic->block_index[axis], terms->zero);
        if (!term_contains(terms, access.offset, print.index) ||
            varies_with_data(terms, access.offset, print.index->traits & TRAITS_VARYING) ||
            is_obscure(terms, access.offset) || !(access.guard = usable_guard(&print, &access)))
            continue;
        valuation_complete(&print.values, term_add(terms, access.offset, access.guard),
                           SAMPLE_NUMBER);
        g_ptr_array_add(usable, g_memdup2(&access, sizeof access));
    }
    print.accesses = usable;
    for (int i = 0; i < print.run->values.count && usable->len; i++) {
        print.size = print.run->values.sizes[i];
        if (!term_contains(terms, print.count, print.size))
            continue;
        print.plain = plain_steps(terms, print.count, print.size);
        // Any one size of a product shows all of its spare threads.
        if (print.plain.rounds_up && own_period(&print))
            return is_room_checked(&print) ? PROVED : judge_reach(&print, concrete, overrun);
    }
    return PROVED;
}

GPtrArray *counterparts(const KernelRun *symbolic, const Access *access) {
    GPtrArray *found = g_ptr_array_new();
    for (guint i = 0; i < symbolic->accesses->len; i++) {
        Access *other = symbolic->accesses->pdata[i];
        if (other->object == access->object && other->kind == access->kind &&
            have_same_place(other, access))
            g_ptr_array_add(found, other);
    }
    return found;
}

Verdict find_spare_reach(Analysis *analysis, KernelRun *run, const Access *access,
                         Overrun *overrun) {
    Terms *terms = analysis->terms;
    if (!run->symbolic || !run->values.count || run->footprint_steps > MOST_FOOTPRINT_STEPS)
        return PROVED;
    int64_t start = analysis->solver->steps;
    g_autoptr(GPtrArray) accesses = counterparts(run->symbolic, access);
    Footprint print = {analysis, terms, run, run->symbolic, accesses, .values = run->values};
    Verdict verdict = PROVED;
    *overrun = (Overrun){0};
    for (print.axis = 0; print.axis < 3 && verdict != FAULTY; print.axis++) {
        print.count = run->symbolic->open_grid[print.axis];
        print.index = run->symbolic->block_index[print.axis];
        if (print.count && !term_is_constant(print.count) &&
            !(run->assumed_grid_axes >> print.axis & 1))
            verdict = verdict_worse(verdict, judge_count(print, access, overrun));
    }
    Term *guard = accesses->len ? ((const Access *)accesses->pdata[0])->guard : terms->one;
    print.axis = -1;
    for (int i = 0; i < term_conjunct_count(guard) && verdict != FAULTY; i++)
        if ((print.count = loop_count(terms, term_conjunct(guard, i), &print.index)))
            verdict = verdict_worse(verdict, judge_count(print, access, overrun));
    overrun->witness.access = access;
    run->footprint_steps += analysis->solver->steps - start;
    return verdict;
}

bool may_involve_spares(Analysis *analysis, KernelRun *run, const Access *access) {
    Terms *terms = analysis->terms;
    Term *known = term_conjuncts_without(terms, access->guard, TRAITS_UNCERTAIN);
    for (int axis = 0; axis < 3 && run->host; axis++)
        if (run->picked && run->block[axis] > 1 && !term_is_constant(run->launch->grid[axis]) &&
            term_contains(terms, access->offset, run->block_index[axis]) &&
            !term_contains(terms, known, run->block_index[axis]))
            return true;
    return false;
}

Term *loop_count(Terms *terms, Term *test, Term **counter) {
    Term *start = test->kind == TERM_AT_MOST_ZERO ? varying_part(terms, test) : terms->zero;
    *counter = term_part(start, 0);
    int64_t step = term_factor(start, 0);
    if (term_part_count(start) != 1 || step < 1 || (*counter)->kind != TERM_SYMBOL ||
        !((*counter)->symbol->traits & TRAIT_COUNTER))
        return NULL;
    return term_div(terms, term_plus(terms, term_sub(terms, start, test->args[0]), step),
                    term_constant(terms, step));
}
