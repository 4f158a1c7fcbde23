// All inputs get one power of two, the least that will do. What is left is linear, and the solver
// finds the thread, the iteration and the loaded index.
#include "lint/analysis/host/wrapped_indices.h"

#include "lint/analysis/kernel/all_sizes.h"
#include "lint/analysis/kernel/witness.h"
#include "lint/cuda/arch.h"

enum {
    INPUT_TRAITS = TRAITS_FREE | TRAIT_OPAQUE,
    MODEST_SIZE = 64, // for an unknown that no caller is free to pick
    LEAST_EXPONENT = 4,
    MOST_SOLVER_STEPS = 60000
};

typedef struct {
    Analysis *analysis;
    const KernelRun *run;
    Term *value, *guard, *path;
    int64_t limit;
    int exponent;
    bool grows_bounds_only; // as for `i / columns` with `i < count`
    Valuation inputs, others;
} Overflow;

static bool stays_modest(const Overflow *overflow, const Term *input) {
    return overflow->grows_bounds_only &&
           term_contains(overflow->analysis->terms, overflow->value, input);
}

static int64_t largest_value(const Overflow *overflow, const Term *input) {
    int64_t limit =
        tested_limit(term_and(overflow->analysis->terms, overflow->path, overflow->guard), input);
    limit = limit ? limit : input->high;
    for (int axis = 1; axis < 3; axis++)
        if (overflow->run->open_grid[axis] == input)
            limit = MIN(limit, arch_limits(overflow->analysis->options->targets[0])->grid[axis]);
    return stays_modest(overflow, input) ? MIN(limit, MODEST_SIZE) : limit;
}

// The blocks that a launch out of sight may have, and the rows that data may name, are as many as
// the other sizes.
static bool overflows_at(Overflow *overflow, int exponent, bool checks_host) {
    Analysis *analysis = overflow->analysis;
    Terms *terms = analysis->terms;
    const KernelRun *run = overflow->run;
    const ArchLimits *limits = arch_limits(analysis->options->targets[0]);
    int64_t size = INT64_C(1) << exponent;
    Valuation *inputs = &overflow->inputs;
    for (int i = 0; i < inputs->count; i++)
        inputs->values[i] = MIN(size, largest_value(overflow, inputs->sizes[i]));
    g_autoptr(Substitution) numbers = valuation_bindings(inputs);
    for (int i = 0; i < overflow->others.count; i++)
        substitution_bind(numbers, overflow->others.sizes[i],
                          term_constant(terms, overflow->others.values[i]));
    Term *holds = term_and(terms, overflow->guard, checks_host ? overflow->path : terms->one);
    for (int axis = 0; axis < 3; axis++) {
        Term *most = term_constant(terms, limits->grid[axis]);
        if (run->open_grid[axis] && checks_host)
            holds = term_and(terms, holds, term_le(terms, run->open_grid[axis], most));
        else if ((run->assumed_grid_axes >> axis & 1) &&
                 !term_is_constant(run->block_index[axis]) && !run->open_grid[axis])
            substitution_bind(
                numbers, run->block_index[axis],
                term_variable(terms, TRAIT_BLOCK, 0, MIN(size, most->value) - 1, NULL));
    }
    Term *value = substitute(numbers, overflow->value);
    g_autoptr(GPtrArray) loaded = term_symbols(terms, value, TRAIT_DATA);
    for (guint i = 0; i < loaded->len; i++)
        holds = term_and(terms, holds,
                         term_and(terms, term_le(terms, terms->zero, loaded->pdata[i]),
                                  term_lt(terms, loaded->pdata[i], term_constant(terms, size))));
    return SOLVE(analysis->solver, NULL,
                 term_lt(terms, term_constant(terms, overflow->limit), value),
                 substitute(numbers, holds)) == ANSWER_YES;
}

// <<<4 * multiprocessors, 256>>> // a grid that a loop strides over need not grow with the work
static bool only_sizes_grid(const Overflow *overflow, const Term *unknown) {
    Term *grid = overflow->run->open_grid[0];
    g_autoptr(GPtrArray) pieces =
        term_pieces(overflow->analysis->terms, overflow->guard, TRAIT_COUNTER);
    for (guint i = 0; grid && term_factor_of(grid, unknown) && i < pieces->len; i++) {
        const Term *piece = pieces->pdata[i];
        if (piece->kind == TERM_PRODUCT && piece->count == 2 &&
            (piece->args[0] == unknown || piece->args[1] == unknown))
            return true;
    }
    return false;
}

static bool list_inputs(Overflow *overflow) {
    Terms *terms = overflow->analysis->terms;
    Term *all = overflow->value;
    for (int i = 0; i < term_conjunct_count(overflow->guard); i++)
        if (term_conjunct(overflow->guard, i)->traits & TRAITS_VARYING)
            all = term_add(terms, all, term_conjunct(overflow->guard, i));
    g_autoptr(GPtrArray) unknowns = term_symbols(terms, all, INPUT_TRAITS | TRAIT_DATA);
    bool is_in_value = false;
    for (guint i = 0; i < unknowns->len; i++) {
        Term *unknown = unknowns->pdata[i];
        if (unknown->traits & (TRAIT_ADDRESS | TRAITS_VARYING) || unknown->high <= 1)
            continue;
        // What all threads load alike is a size that the host has uploaded.
        bool is_free =
            (unknown->traits & TRAIT_DATA) ||
            (is_input(overflow->analysis, unknown, true) && !only_sizes_grid(overflow, unknown));
        valuation_set(is_free ? &overflow->inputs : &overflow->others, unknown,
                      MIN(MODEST_SIZE, largest_value(overflow, unknown)));
        is_in_value |= is_free && term_contains(terms, overflow->value, unknown);
    }
    return overflow->inputs.count > 0 && (is_in_value || overflow->run->host);
}

static bool find_least_sizes(Overflow *overflow) {
    int unlimited = 0;
    for (int i = 0; i < overflow->inputs.count; i++)
        unlimited += largest_value(overflow, overflow->inputs.sizes[i]) >= INT32_MAX;
    // A product of all the inputs must fit 64 bits.
    int low = LEAST_EXPONENT, high = CLAMP(60 / MAX(unlimited, 1), 15, 33);
    if (!overflows_at(overflow, high, false))
        return false;
    while (low < high) {
        int middle = (low + high) / 2;
        if (overflows_at(overflow, middle, false))
            high = middle;
        else
            low = middle + 1;
    }
    overflow->exponent = high;
    // What overflows at the least sizes does so by a loop that only data ends.
    return high > LEAST_EXPONENT && overflows_at(overflow, high, true);
}

static bool has_factor(const Term *product, const Term *factor) {
    for (int i = 0; product->kind == TERM_PRODUCT && i < product->count; i++)
        if (product->args[i] == factor)
            return true;
    return false;
}

// size_t voxel = y * width + x; a[voxel * channels] has the term y * width * channels.
static bool has_multiple_of(Term *sum, Term *product) {
    for (int i = 0; product->kind == TERM_PRODUCT && i < term_part_count(sum); i++) {
        int shared = 0;
        while (shared < product->count && has_factor(term_part(sum, i), product->args[shared]))
            shared++;
        if (shared == product->count)
            return true;
    }
    return false;
}

// A value counts where it is a term of an address, or a bound on the way to one.
static bool is_used_by(Terms *terms, const Access *access, Term *value) {
    const Term *size = access->object->size;
    if ((size && size->high < INT32_MAX) || access->object->variable ||
        access->kind == ACCESS_ESCAPE)
        return false;
    for (int i = 0; i < term_part_count(value); i++) {
        Term *part = term_part(value, i);
        bool is_of_sizes = part->kind == TERM_PRODUCT && !(value->traits & TRAITS_VARYING);
        if (((is_of_sizes || (part->traits & (TRAIT_BLOCK | TRAIT_COUNTER | TRAIT_DATA))) &&
             term_factor_of(access->offset, part)) ||
            ((part->traits & TRAITS_VARYING) && has_multiple_of(access->offset, part)) ||
            (is_of_sizes && term_contains(terms, access->guard, part)))
            return true;
    }
    return false;
}

// The three orders are those of a product of three sizes, of two, and of one size and a number.
static int cause_of(const Overflow *overflow) {
    if (varies_with_data(overflow->analysis->terms, overflow->value, TRAITS_VARYING))
        return 0;
    return 1 + (overflow->exponent > 12) + (overflow->exponent > 20);
}

static void check_value(Analysis *analysis, const KernelRun *run, const Calculation *step,
                        GArray *found) {
    Terms *terms = analysis->terms;
    const Access *access = NULL;
    for (guint i = 0; i < run->accesses->len && !access; i++)
        if (is_used_by(terms, run->accesses->pdata[i], step->result))
            access = run->accesses->pdata[i];
    if (!access || (step->result->traits & (TRAIT_GUESS | TRAIT_REAL)))
        return;
    Overflow overflow = {.analysis = analysis,
                         .run = run,
                         .value = step->result,
                         .guard = facts_at_access(terms, run, access),
                         .path = terms->one,
                         .limit = step->is_unsigned ? UINT32_MAX : INT32_MAX,
                         .inputs = {.terms = terms},
                         .others = {.terms = terms}};
    if (run->host)
        overflow.path = conditions_around(
            terms, substitute(run->sizes, term_and(terms, run->launch->path, run->assumed)),
            term_add(terms, overflow.value,
                     term_conjuncts_without(terms, overflow.guard, TRAIT_GUESS)));
    if (!list_inputs(&overflow))
        return;
    if (!find_least_sizes(&overflow)) {
        overflow.grows_bounds_only = true;
        if (overflow.inputs.count < 2 || !find_least_sizes(&overflow))
            return;
    }
    Admission admission = {.kind = ADMITS_WIDE_INDEX,
                           .cause = cause_of(&overflow),
                           .limit = overflow.limit,
                           .input = inputs_text(analysis, &overflow.inputs),
                           .span = step->span};
    g_array_append_val(found, admission);
}

GArray *find_wrapped_indices(Analysis *analysis, const KernelRun *run) {
    GArray *found = g_array_new(FALSE, FALSE, sizeof(Admission));
    if (run->symbolic && run->symbolic->launch == run->launch)
        run = run->symbolic;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    int64_t limit = analysis->solver->steps + MOST_SOLVER_STEPS;
    for (guint i = 0; i < run->products->len && analysis->solver->steps < limit; i++) {
        const Calculation *step = run->products->pdata[i];
        bool is_known = found->len && g_array_index(found, Admission, found->len - 1).span.line ==
                                          step->span.line;
        if (!is_known && g_hash_table_add(seen, term_scale(analysis->terms, step->result,
                                                           step->is_unsigned ? -1 : 1)))
            check_value(analysis, run, step, found);
    }
    return found;
}
