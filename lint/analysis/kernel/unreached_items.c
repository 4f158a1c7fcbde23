// if (i < n) a[i] = 0; states a range for `i`. A value in that range that no thread takes, and
// whose element no thread touches, is work left undone.
#include "lint/analysis/kernel/cover.h"
#include "lint/analysis/kernel/footprint.h"
#include "lint/analysis/kernel/host_conditions.h"

#include <string.h>

enum { MOST_DIGITS = 8, USUAL_PROCESSORS = 132, LARGEST_TRIED = 1 << 30, MOST_RANGES = 12 };
// Stands for an unknown stride. Rows must not overlap, or the next would seem to fill a gap.
enum { LONG_STRIDE = 1 << 18 };

// One summand of an index, such as 256 * blockIdx.x.
typedef struct {
    Term *variable;       // takes the values from 0 up to `count`
    Term *factor, *count; // the count is NULL in a loop that goes on to the range's end
    int axis;             // of a block index; else -1
} Digit;

typedef struct {
    Analysis *analysis;
    Terms *terms;
    const KernelRun *run, *symbolic;
    const Access *access;
    Term *last; // of the index's stated range
    Digit digits[MOST_DIGITS];
    int count;
    Term *guard;       // the access's, in plain tests
    int axis;          // of the block index in it; -1 for none
    bool is_inclusive; // written as `<=`
    bool takes_tails;  // else a thread with only some of its items in range is none that is meant
    bool is_any_size;  // sizes count that the grid does not follow
} Range;

// The first value of the range that no thread takes.
typedef struct {
    int64_t value;
    int64_t digits[MOST_DIGITS]; // of a thread that would take it
    bool is_tail;                // no thread takes a greater one
} Gap;

// The most iterations that a test with no unknown in it allows; NULL if none limits them.
static Term *limited_count(const Range *range, Term *counter) {
    for (int i = 0; i < term_conjunct_count(range->guard); i++) {
        Term *test = term_conjunct(range->guard, i);
        int64_t step = test->kind == TERM_AT_MOST_ZERO ? term_factor_of(test->args[0], counter) : 0;
        if (step > 0 && !(test->traits & TRAITS_UNCERTAIN))
            return term_constant(range->terms, -test->args[0]->low / step + 1);
    }
    return NULL;
}

static bool add_digit(Range *range, Term *part, int64_t factor) {
    Terms *terms = range->terms;
    Digit digit = {part, term_constant(terms, factor), NULL, -1};
    for (int i = 0; part->kind == TERM_PRODUCT && i < part->count; i++) {
        if (!(part->args[i]->traits & TRAITS_VARYING))
            digit.factor = term_mul(terms, digit.factor, part->args[i]);
        else if (digit.variable == part)
            digit.variable = part->args[i];
        else
            return false;
    }
    for (int axis = 0; axis < 3; axis++)
        digit.axis = digit.variable == range->symbolic->block_index[axis] ? axis : digit.axis;
    unsigned traits = digit.variable->traits;
    if (digit.axis >= 0)
        digit.count = range->symbolic->open_grid[range->axis = digit.axis];
    else if (!(traits & TRAIT_OPEN))
        digit.count = term_constant(terms, digit.variable->high + 1);
    else
        digit.count = limited_count(range, digit.variable);
    range->digits[range->count++] = digit;
    // A row of `n` elements for each block says nothing of how many threads it should have.
    bool is_loop = digit.variable->kind == TERM_SYMBOL && (traits & TRAIT_COUNTER);
    return factor > 0 && digit.variable->low == 0 && !(traits & TRAITS_UNCERTAIN) &&
           (digit.count || is_loop) && (is_loop || term_is_constant(digit.factor));
}

static bool range_of(Range *range, Term *index, Term *last) {
    range->count = 0;
    range->axis = -1;
    range->last = last;
    if (term_part_count(index) > MOST_DIGITS || !(index->traits & (TRAIT_THREAD | TRAIT_BLOCK)) ||
        (last->traits & TRAITS_UNCERTAIN & ~SIZE_TRAITS))
        return false;
    for (int i = 0; i < term_part_count(index); i++)
        if (!add_digit(range, term_part(index, i), term_factor(index, i)))
            return false;
    return true;
}

// Takes the digits from the smallest factor up, for as long as they leave nothing out.
static bool find_gap(const Range *range, const Valuation *values, Gap *gap) {
    int64_t factors[MOST_DIGITS], unit = 0, reach = 0, last = valuation_of(values, range->last);
    bool is_taken[MOST_DIGITS] = {0};
    int lowest = -1, block = -1;
    *gap = (Gap){.is_tail = true};
    for (int i = 0; i < range->count; i++)
        unit = integer_gcd(unit, factors[i] = valuation_of(values, range->digits[i].factor));
    for (int round = 0; round < range->count && unit; round++) {
        int next = -1;
        for (int i = 0; i < range->count; i++)
            next = !is_taken[i] && (next < 0 || factors[i] < factors[next]) ? i : next;
        const Digit *digit = &range->digits[next];
        int64_t count = digit->count ? valuation_of(values, digit->count) : INT64_MAX;
        is_taken[next] = true;
        if (count < 1 || (!digit->count && factors[next] <= reach + unit))
            return false;
        if (factors[next] > reach + unit) {
            gap->is_tail &= count == 1;
            continue;
        }
        lowest = lowest < 0 ? next : lowest;
        block = digit->axis >= 0 ? next : block;
        gap->digits[next] = count - 1;
        reach += factors[next] * (count - 1);
    }
    gap->value = reach + unit;
    if (lowest < 0 || factors[lowest] != unit || gap->value > last ||
        (gap->value + unit - 1 > last && !range->takes_tails &&
         presume(range->analysis, PRESUMED_WHOLE_VECTORS, range->run->launch->span)))
        return false;
    if (block >= 0 && gap->value % factors[block] == 0) {
        memset(gap->digits, 0, sizeof gap->digits);
        gap->digits[block] = gap->value / factors[block];
    } else {
        gap->digits[lowest]++;
    }
    return true;
}

static void sample_offset(const Range *range, Valuation *values) {
    Term *offset = range->access->offset;
    valuation_complete(values, within_grid(range->terms, range->symbolic), SAMPLE_NUMBER);
    for (int i = 0; i < term_part_count(offset); i++)
        if (term_part(offset, i)->kind == TERM_PRODUCT && term_part(offset, i)->count == 2 &&
            (term_part(offset, i)->traits & (TRAIT_THREAD | TRAIT_BLOCK)))
            valuation_complete(values, term_part(offset, i), LONG_STRIDE);
    valuation_complete(values, offset, SAMPLE_NUMBER);
}

// The byte that a thread in the gap would get to; -1 if it would not pass the other tests.
static int64_t byte_in_gap(const Range *range, const Valuation *values, const Gap *gap) {
    Terms *terms = range->terms;
    g_autoptr(Substitution) thread = valuation_bindings(values);
    for (int i = 0; i < range->count; i++)
        substitution_bind(thread, range->digits[i].variable, term_constant(terms, gap->digits[i]));
    Term *guard = terms->one, *all = range->guard;
    for (int i = 0; i < term_conjunct_count(all); i++) {
        Term *test = term_conjunct(all, i), *own = substitute(thread, test);
        // Another unknown that limits the index may be where the work really ends.
        if ((own->traits & SIZE_TRAITS) && !(test->traits & TRAIT_DATA) &&
            own != valuation_apply(values, test))
            return -1;
        guard = own->traits & TRAITS_UNCERTAIN ? guard : term_and(terms, guard, own);
    }
    Valuation samples = *values;
    sample_offset(range, &samples);
    Term *offset = valuation_apply(&samples, substitute(thread, range->access->offset));
    Model model;
    return offset != valuation_apply(&samples, range->access->offset) &&
                   !(range->access->offset->traits & TRAIT_DATA) &&
                   SOLVE(range->analysis->solver, &model, guard) == ANSWER_YES
               ? model_value(&model, offset)
               : -1;
}

static bool is_touched(const Range *range, Valuation values, int64_t byte, bool counts_reads) {
    Terms *terms = range->terms;
    Term *launched = within_grid(terms, range->symbolic), *place = term_constant(terms, byte);
    sample_offset(range, &values);
    g_autoptr(Substitution) numbers = valuation_bindings(&values);
    for (guint i = 0; i < range->symbolic->accesses->len; i++) {
        const Access *other = range->symbolic->accesses->pdata[i];
        if (other->object != range->access->object || (other->kind == ACCESS_READ && !counts_reads))
            continue;
        Term *offset = substitute(numbers, other->offset);
        if (other->kind == ACCESS_ESCAPE || (offset->traits & TRAITS_UNCERTAIN) ||
            SOLVE(
                range->analysis->solver, NULL, term_le(terms, offset, place),
                term_lt(terms, place, term_plus(terms, offset, other->size)),
                term_conjuncts_without(terms, substitute(numbers, other->guard), TRAITS_UNCERTAIN),
                substitute(numbers, launched)) != ANSWER_NO)
            return true;
    }
    return false;
}

static bool is_admitted(const Range *range, const Valuation *values) {
    Terms *terms = range->terms;
    const KernelRun *run = range->run;
    Term *sizes = range->last, *same_block = terms->one;
    for (int axis = 0; axis < 3; axis++) {
        Term *threads = run->launch->block[axis];
        if (threads->kind != TERM_SYMBOL)
            same_block = term_and(terms, same_block,
                                  term_eq(terms, threads, term_constant(terms, run->block[axis])));
        Term *blocks = range->symbolic->open_grid[axis], *given = run->launch->grid[axis];
        // At these sizes the host may take another arm, which folds a long grid into rows.
        if (!blocks && given && valuation_apply(values, given)->low > 1)
            return false;
        if (blocks)
            sizes = term_add(terms, sizes, blocks);
    }
    Term *host = host_conditions_on(range->analysis, range->symbolic, sizes);
    return SOLVE(range->analysis->solver, NULL, valuation_apply(values, same_block),
                 valuation_apply(values, host)) == ANSWER_YES;
}

static Undone undone_at(const Range *range, const Valuation *values, bool may_be_tail) {
    Gap gap;
    if (!find_gap(range, values, &gap) || (gap.is_tail && !may_be_tail) ||
        !is_admitted(range, values))
        return (Undone){0};
    const Access *access = range->access;
    int64_t byte = byte_in_gap(range, values, &gap), last = valuation_of(values, range->last);
    Term *whole = run_size_of(range->symbolic, access->object);
    whole = whole ? valuation_apply(values, whole) : NULL;
    bool is_sized = whole && term_is_constant(whole);
    // `i <= n` is rather an overrun, unless the buffer is known to have that element.
    if (byte < 0 || (is_sized ? byte >= whole->value : range->is_inclusive && gap.value == last) ||
        is_touched(range, *values, byte, !gap.is_tail || access->kind == ACCESS_READ))
        return (Undone){0};
    return (Undone){.fault = gap.is_tail ? COVER_TOO_FEW_THREADS : COVER_GAPS,
                    .work = last + 1,
                    .covered = gap.value,
                    .access = access,
                    .cause = access->span,
                    .axis = MAX(range->axis, 0)};
}

// An unknown that a loop worked out from a size does not change when that size is given a number.
static bool has_all_of(Terms *terms, Term *term, Term *other, unsigned traits) {
    g_autoptr(GPtrArray) unknowns = term_symbols(terms, other, traits);
    g_autoptr(GPtrArray) own = term_symbols(terms, term, traits);
    for (guint i = 0; i < unknowns->len; i++)
        if (!g_ptr_array_find(own, unknowns->pdata[i], NULL))
            return false;
    return true;
}

// Each axis is computed from the size that the other is tested against.
static bool are_axes_swapped(const Range *range) {
    Terms *terms = range->terms;
    Term *const *grid = range->symbolic->open_grid, *guard = range->access->guard;
    for (int axis = 0; axis < 3; axis++) {
        if (axis == range->axis || !grid[axis] ||
            !has_all_of(terms, grid[axis], range->last, SIZE_TRAITS))
            continue;
        for (int i = 0; i < term_conjunct_count(guard); i++)
            if (term_contains(terms, term_conjunct(guard, i), range->symbolic->block_index[axis]) &&
                has_all_of(terms, term_conjunct(guard, i), grid[range->axis], SIZE_TRAITS))
                return true;
    }
    return false;
}

// An unknown in the grid alone is a property of the device. A multiple of it is a number of blocks
// to keep the device busy; by itself, it may be the limit on the grid. False if it is no cap.
static bool value_caps(const Range *range, Term *count, Valuation *values) {
    Terms *terms = range->terms;
    g_autoptr(GPtrArray) pieces = term_pieces(terms, count, SIZE_TRAITS);
    for (guint i = 0; i < pieces->len; i++) {
        Term *piece = pieces->pdata[i];
        for (int j = 0; (piece->kind == TERM_MIN || piece->kind == TERM_CHOICE) && j < piece->count;
             j++)
            if (term_part_count(piece->args[j]) == 1 && term_factor(piece->args[j], 0) > 1 &&
                term_part(piece->args[j], 0)->kind == TERM_SYMBOL)
                valuation_complete(values, piece->args[j], USUAL_PROCESSORS);
    }
    return term_is_constant(valuation_apply(values, count));
}

// What a loop carries has as arguments the iteration, its first value and its second. If that is a
// number, the loop may be one that doubles.
static bool may_be_power(const Term *size) {
    return (size->symbol->traits & TRAIT_GUESS) &&
           (size->count != 3 || term_is_constant(size->args[2]));
}

// Tries `size` at each side of a step of the grid, and then ever larger.
static Undone undone_along(const Range *range, Valuation values, Term *size, bool may_be_tail) {
    Term *count = range->axis < 0 ? range->terms->one : range->symbolic->open_grid[range->axis];
    Steps plain = plain_steps(range->terms, count, size);
    valuation_set(&values, size, 0);
    Steps steps = valuation_steps(&values, count, size, 1);
    int64_t period = MAX(steps.period, 1), round = MAX(4 * period, 1024) / period * period;
    // What a caller chose or a loop worked out may be a multiple, unless the host rounds it up.
    bool may_be_ragged = !size_is_callers(size) && (plain.rounds_up || !may_be_power(size));
    int64_t full = steps.full % period;
    int64_t tried[] = {2 * round, round + period / 2, round + full, period + full, full};
    Undone undone = {0};
    for (size_t i = 0; i < (may_be_ragged ? G_N_ELEMENTS(tried) : 1) && !undone.fault; i++) {
        valuation_set(&values, size, tried[i]);
        undone = tried[i] > 1 ? undone_at(range, &values, may_be_tail) : undone;
        if (undone.fault == COVER_TOO_FEW_THREADS && i > 0 && !plain.rounds_up && plain.gain == 1) {
            undone.fault = COVER_ROUNDED_DOWN;
            undone.per_block = plain.period;
        }
    }
    for (int64_t value = 4 * round; !undone.fault && !size_is_callers(size); value *= 2) {
        valuation_set(&values, size, value);
        if (value > LARGEST_TRIED || valuation_of(&values, range->last) > LARGEST_TRIED)
            break;
        undone = undone_at(range, &values, may_be_tail);
    }
    if (undone.fault == COVER_TOO_FEW_THREADS && plain.period &&
        valuation_of(&values, count) ==
            valuation_with(values, size, 2 * valuation_of(&values, size), count))
        undone.fault = COVER_CAPPED;
    return undone;
}

// With numbers alone, the range is meant if the buffer ends there, or the host divides or passes
// it.
static Undone undone_in_constant_range(const Range *range) {
    const KernelRun *run = range->run;
    int64_t work = range->last->value + 1;
    Valuation values = run->values;
    valuation_complete(&values, within_grid(range->terms, range->symbolic), SAMPLE_NUMBER);
    const Term *whole = run_size_of(run, range->access->object);
    bool is_meant = !run->picked && whole && whole->low == work * range->access->size;
    for (int i = 0; i < run->launch->kernel->parameter_count && !whole; i++)
        is_meant |=
            run->launch->arguments[i]->low == work && range->axis >= 0 && !range->is_inclusive;
    const Calculation *division =
        range->axis < 0 ? NULL : division_behind_grid(run->host, run->launch, range->axis);
    if (division && ABS(division->left->value - work) > division->right->value)
        division = NULL;
    Undone undone = undone_at(range, &values,
                              is_meant || (division && !range->is_inclusive &&
                                           (division->is_of_sum || division->left->value == work)));
    if (undone.fault == COVER_TOO_FEW_THREADS && division && division->left->value == work) {
        undone.fault = COVER_ROUNDED_DOWN;
        undone.per_block = division->right->value;
    }
    return undone;
}

static Undone undone_in_range(const Range *range) {
    Terms *terms = range->terms;
    Term *count = range->axis < 0 ? terms->one : range->symbolic->open_grid[range->axis];
    if (term_is_constant(range->last))
        return range->run->is_grid_assumed || !term_is_constant(count)
                   ? (Undone){0}
                   : undone_in_constant_range(range);
    bool follows = has_all_of(terms, count, range->last, SIZE_TRAITS);
    // A constant that was made a symbol still has only its one value.
    if (range->symbolic->launch != range->run->launch) {
        Valuation values = range->run->values;
        valuation_complete(&values, term_add(terms, count, range->last), SAMPLE_NUMBER);
        return values.count == range->run->values.count ? undone_at(range, &values, follows)
                                                        : (Undone){0};
    }
    bool is_swapped = !follows && !term_is_constant(count) && are_axes_swapped(range);
    Term *all = range->last;
    for (int i = 0; i < range->count; i++)
        all = range->digits[i].axis < 0 ? all
                                        : term_add(terms, all, is_swapped ? count : terms->zero);
    g_autoptr(GPtrArray) sizes = term_symbols(terms, all, SIZE_TRAITS);
    Undone undone = {0};
    // The other sizes are odd, so that a product is as ragged as the one that is tried; or else as
    // the chooser has found the host to allow.
    for (guint attempt = 0; attempt < 2 * sizes->len && !undone.fault; attempt++) {
        Valuation values = attempt < sizes->len ? (Valuation){.terms = terms} : range->run->values;
        for (guint i = 0; i < sizes->len; i++)
            valuation_complete(&values, sizes->pdata[i],
                               size_is_callers(sizes->pdata[i]) ? 1024 : 3);
        bool is_known = value_caps(range, count, &values);
        for (int i = 0; i < range->count; i++)
            valuation_complete(&values, term_add(terms, count, range->digits[i].factor),
                               SAMPLE_NUMBER);
        if (attempt < sizes->len || sizes->len > 1)
            undone =
                undone_along(range, values, sizes->pdata[attempt % sizes->len],
                             (is_known && (follows || is_swapped)) ||
                                 (range->is_any_size &&
                                  term_is_constant(valuation_apply(&range->run->values, count))));
    }
    undone.fault = undone.fault && undone.fault != COVER_GAPS && is_swapped ? COVER_AXES_SWAPPED
                                                                            : undone.fault;
    return undone;
}

// With no test in the kernel, the host states the range: by a count that it then caps, or by a
// buffer whose length it divides.
static Undone undone_without_test(Range *range, int axis) {
    Terms *terms = range->terms;
    const Access *access = range->access;
    Term *count = range->symbolic->open_grid[axis], *block = range->symbolic->block_index[axis];
    int64_t step = term_factor_of(access->offset, block);
    if (!count || term_contains(terms, access->guard, block) || range->run->has_strided_loop ||
        !term_contains(terms, access->offset, block))
        return (Undone){0};
    range->is_inclusive = false;
    const Term *whole = access->object->origin ? access->object->size : NULL;
    const Calculation *division = division_behind_grid(range->run->host, range->run->launch, axis);
    if (whole && division && division->result == count && !division->is_of_sum &&
        whole->low == division->left->value * access->size &&
        step == division->right->value * access->size &&
        range_of(range, term_div(terms, access->offset, term_constant(terms, access->size)),
                 term_plus(terms, division->left, -1)))
        return undone_in_range(range);
    g_autoptr(GPtrArray) sizes = term_symbols(terms, count, SIZE_TRAITS);
    for (guint i = 0; i < sizes->len && !(access->offset->traits & TRAIT_COUNTER); i++) {
        Steps steps = plain_steps(terms, count, sizes->pdata[i]);
        Term *blocks = term_div(terms, sizes->pdata[i], term_constant(terms, MAX(steps.period, 1)));
        if (steps.gain != 1 || !steps.is_exact ||
            !range_of(range, block, term_plus(terms, blocks, -1)))
            continue;
        Undone undone = undone_in_range(range);
        undone.work *= steps.period;
        undone.covered *= steps.period;
        if (undone.fault == COVER_CAPPED)
            return undone;
    }
    return (Undone){0};
}

// With numbers alone, only the source tells `i <= 4` from `i < 5`.
static bool is_inclusive(const KernelRun *run, const Term *test) {
    for (guint i = 0; i < run->index_tests->len && !(test->traits & SIZE_TRAITS); i++) {
        const IndexTest *written = run->index_tests->pdata[i];
        if (written->is_inclusive && written->bound == 1 - term_offset(test->args[0]))
            return true;
    }
    return (test->traits & SIZE_TRAITS) && term_offset(test->args[0]) == 0;
}

// `i + 3 < n` beside `i < n`, or `i + k < n` in a loop.
static bool has_finer_test(const Range *range, Term *test) {
    Terms *terms = range->terms;
    for (guint i = 0; i < range->symbolic->accesses->len; i++) {
        Term *guard = ((const Access *)range->symbolic->accesses->pdata[i])->guard;
        for (int j = 0; j < term_conjunct_count(guard); j++) {
            const Term *other = term_conjunct(guard, j);
            if (other != test && other->kind == TERM_AT_MOST_ZERO &&
                !(term_sub(terms, other->args[0], test->args[0])->traits & ~TRAIT_COUNTER))
                return true;
        }
    }
    return false;
}

// i < min(start + 256, n) states two ranges, and t / width < n one for `t`.
static Term *plain_tests(Terms *terms, Term *test) {
    Term *sum = test->kind == TERM_AT_MOST_ZERO ? test->args[0] : terms->zero;
    for (int i = 0; i < term_part_count(sum); i++) {
        Term *part = term_part(sum, i);
        if (!(part->traits & TRAITS_VARYING))
            continue;
        if (part->kind == TERM_MIN && term_factor(sum, i) < 0)
            return term_and(terms,
                            plain_tests(terms, term_replace(terms, test, part, part->args[0])),
                            plain_tests(terms, term_replace(terms, test, part, part->args[1])));
        if (part->kind == TERM_DIV && part == varying_part(terms, test) &&
            !(part->args[1]->traits & TRAITS_VARYING))
            return term_lt(
                terms, part->args[0],
                term_mul(terms, part->args[1], term_plus(terms, term_sub(terms, part, sum), 1)));
    }
    return test;
}

static Term *plain_guard(Terms *terms, Term *guard) {
    Term *all = terms->one;
    for (int i = 0; i < term_conjunct_count(guard); i++)
        all = term_and(terms, all, plain_tests(terms, term_conjunct(guard, i)));
    return all;
}

Undone find_unreached_items(Analysis *analysis, const KernelRun *run, bool is_any_size) {
    Terms *terms = analysis->terms;
    Range range = {.analysis = analysis,
                   .terms = terms,
                   .run = run,
                   .symbolic = run->symbolic,
                   .is_any_size = is_any_size};
    g_autoptr(GHashTable) tried = g_hash_table_new(NULL, NULL);
    Undone undone = {0};
    // What a kernel reads shows its work only if no store does, as in a reduction.
    for (int wants_reads = 0; wants_reads < 2 - is_any_size && !g_hash_table_size(tried);
         wants_reads++) {
        for (guint i = 0; i < range.symbolic->accesses->len && !undone.fault; i++) {
            const Access *access = range.access = range.symbolic->accesses->pdata[i];
            if ((access->kind == ACCESS_READ) != wants_reads || access->kind == ACCESS_ESCAPE ||
                access->object->space == SPACE_CONSTANT ||
                space_is_on_chip(access->object->space) ||
                !(access->offset->traits & TRAITS_VARYING) ||
                (access->offset->traits & TRAIT_DATA) || is_obscure(terms, access->offset))
                continue;
            Term *guard = range.guard = plain_guard(terms, access->guard);
            for (int j = 0; j < term_conjunct_count(guard) && !undone.fault; j++) {
                Term *test = term_conjunct(guard, j);
                Term *index =
                    test->kind == TERM_AT_MOST_ZERO ? varying_part(terms, test) : terms->zero;
                if (!(is_any_size || (index->traits & (TRAIT_BLOCK | TRAIT_COUNTER))) ||
                    !range_of(&range, index, term_sub(terms, index, test->args[0])) ||
                    g_hash_table_size(tried) == MOST_RANGES || !g_hash_table_add(tried, test))
                    continue;
                range.is_inclusive = is_inclusive(run, test) && term_offset(access->offset) >= 0;
                range.takes_tails = has_finer_test(&range, test);
                undone = undone_in_range(&range);
            }
            for (int axis = 0; axis < 3 && !undone.fault && !wants_reads && i < MOST_RANGES; axis++)
                undone = undone_without_test(&range, axis);
        }
    }
    return undone;
}
