#include "lint/analysis/host/admitted_inputs.h"

#include "lint/analysis/host/opt_ins.h"
#include "lint/analysis/kernel/host_conditions.h"
#include "lint/analysis/memory/contents.h"
#include "lint/analysis/memory/formula.h"
#include "lint/analysis/memory/valuation.h"
#include "lint/cuda/arch.h"

#include <inttypes.h>

enum { MOST_INPUTS = 8 };

// Values for the unknowns of one quantity.
typedef struct {
    Analysis *analysis;
    Term *quantity, *path;
    Valuation inputs;
} Trial;

bool is_input(const Analysis *analysis, const Term *symbol, bool takes_stored) {
    if (symbol->traits & TRAITS_FREE)
        return !(symbol->traits & TRAIT_GUESS);
    return symbol->traits == TRAIT_OPAQUE &&
           (takes_stored ? value_name(analysis, symbol) : symbol->symbol->name);
}

Term *conditions_around(Terms *terms, Term *path, Term *quantity) {
    Term *near = conditions_on(terms, path, quantity);
    return term_and(terms, near,
                    conditions_on(terms, term_conjuncts_without(terms, path, TRAIT_GUESS), near));
}

// False unless the quantity is made of the entry point's inputs alone. In an amount of work, a
// number from unseen code is one, since it is no property of the device.
static bool trial_start(Trial *trial, Analysis *analysis, Term *path, Term *quantity,
                        bool is_work) {
    g_autoptr(GPtrArray) symbols = term_symbols(analysis->terms, quantity, TRAITS_UNCERTAIN);
    *trial = (Trial){analysis,
                     quantity,
                     conditions_around(analysis->terms, path, quantity),
                     {.terms = analysis->terms}};
    for (guint i = 0; i < symbols->len; i++) {
        const Term *symbol = symbols->pdata[i];
        if (!(is_input(analysis, symbol, false) || (is_work && symbol->traits == TRAIT_OPAQUE)) ||
            i == MOST_INPUTS)
            return false;
        valuation_set(&trial->inputs, symbols->pdata[i], 1);
    }
    return trial->inputs.count > 0 && !term_is_false(trial->path);
}

// One input gets `value` and the others 1; with `chosen` past the last, all get `value`.
static int64_t trial_set(Trial *trial, int chosen, int64_t value) {
    Valuation *inputs = &trial->inputs;
    for (int i = 0; i < inputs->count; i++) {
        int64_t limit = tested_limit(trial->path, inputs->sizes[i]);
        inputs->values[i] = CLAMP(i == chosen || chosen == inputs->count ? value : 1,
                                  inputs->sizes[i]->low, limit ? limit : inputs->sizes[i]->high);
    }
    return valuation_of(inputs, trial->quantity);
}

static bool is_let_through(const Trial *trial) {
    enum { LEAST_DEVICE_LIMIT = 1024 };
    Term *path = valuation_apply(&trial->inputs, trial->path);
    // if (blocks > properties.maxGridSize[1]) return;
    for (int i = 0; i < term_conjunct_count(path); i++) {
        const Term *test = term_conjunct(path, i);
        if (test->kind == TERM_AT_MOST_ZERO && test->traits == TRAIT_OPAQUE &&
            term_offset(test->args[0]) > LEAST_DEVICE_LIMIT)
            return false;
    }
    return SOLVE(trial->analysis->solver, NULL, path) == ANSWER_YES;
}

const char *inputs_text(Analysis *analysis, const Valuation *inputs) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < inputs->count; i++) {
        const char *name = value_name(analysis, inputs->sizes[i]);
        if (!(inputs->sizes[i]->traits & TRAIT_ADDRESS))
            g_string_append_printf(text, "%s%s = %" PRId64, text->len ? ", " : "",
                                   name ? name : "a size", inputs->values[i]);
    }
    return text->len ? arena_strdup(analysis->arena, text->str) : "an empty range";
}

static void admit(const Trial *trial, Admission admission, Term *tested, GArray *found) {
    admission.input = inputs_text(trial->analysis, &trial->inputs);
    admission.quantity = formula_text(trial->analysis, tested, trial->analysis->arena);
    g_array_append_val(found, admission);
}

// The `n` of (n + 255) / 256.
static Term *size_behind(Terms *terms, Term *extent) {
    g_autoptr(GPtrArray) pieces = term_pieces(terms, extent, TRAITS_UNCERTAIN);
    for (guint i = 0; i < pieces->len; i++) {
        const Term *piece = pieces->pdata[i];
        if (piece->kind == TERM_DIV) {
            Term *divisor = term_part(piece->args[1], 0), *size = piece->args[0];
            size = term_add_scaled(terms, size, divisor, -term_factor_of(size, divisor));
            return term_plus(terms, size, -term_offset(size));
        }
    }
    return extent;
}

// if (n == 0) return; pairs<<<(n / 2 + 255) / 256, 256>>>(...); // n = 1
static bool empties_with_positive_inputs(Trial *trial) {
    Terms *terms = trial->analysis->terms;
    Valuation *inputs = &trial->inputs;
    Term *is_empty = term_and(terms, trial->path, term_eq(terms, trial->quantity, terms->zero));
    Term *total = terms->zero;
    for (int i = 0; i < inputs->count; i++) {
        is_empty = term_and(terms, is_empty, term_lt(terms, terms->zero, inputs->sizes[i]));
        total = term_add(terms, total, inputs->sizes[i]);
    }
    Model model;
    if (SOLVE(trial->analysis->solver, &model, is_empty) != ANSWER_YES)
        return false;
    solver_minimize(trial->analysis->solver, is_empty, total, &model);
    for (int i = 0; i < inputs->count; i++)
        inputs->values[i] = model_value(&model, inputs->sizes[i]);
    return true;
}

static bool empties_with_zero(Trial *trial, Term *size) {
    for (int chosen = 0; chosen <= trial->inputs.count; chosen++)
        if (trial_set(trial, chosen, 0) == 0 && valuation_of(&trial->inputs, size) == 0 &&
            is_let_through(trial))
            return true;
    return false;
}

GArray *find_empty_inputs(Analysis *analysis, const Launch *launch) {
    GArray *found = g_array_new(FALSE, FALSE, sizeof(Admission));
    for (int i = 0; i < 6; i++) {
        Term *extent = i < 3 ? launch->grid[i] : launch->block[i - 3];
        Trial trial;
        Term *size = size_behind(analysis->terms, extent);
        // What is divided among blocks is an amount of work.
        if (!trial_start(&trial, analysis, launch->path, extent, size != extent))
            continue;
        Admission empty = {.kind = i < 3 ? ADMITS_EMPTY_GRID : ADMITS_EMPTY_BLOCK, .axis = i % 3};
        if (empties_with_positive_inputs(&trial))
            admit(&trial, empty, extent, found);
        else if (empties_with_zero(&trial, size))
            admit(&trial, empty,
                  term_div(analysis->terms, size,
                           term_constant(analysis->terms, MAX(term_common_factor(size), 1))),
                  found);
    }
    return found;
}

// The quantity is taken to grow with its inputs.
static bool raise_past(Trial *trial, int chosen, int64_t limit) {
    int64_t low = 1, high = chosen == trial->inputs.count
                                ? INT64_C(1) << 48 / MAX(trial->inputs.count, 2)
                                : LARGEST_GPU_BYTES;
    if (trial_set(trial, chosen, high) <= limit)
        return false;
    while (low < high) {
        int64_t middle = low + (high - low) / 2;
        if (trial_set(trial, chosen, middle) > limit)
            high = middle;
        else
            low = middle + 1;
    }
    // The host may insist on a multiple.
    for (int64_t multiple = 1; multiple <= 1024; multiple *= 2) {
        trial_set(trial, chosen, (low + multiple - 1) / multiple * multiple);
        if (is_let_through(trial))
            return true;
    }
    return false;
}

static bool exceeds(Analysis *analysis, Term *path, Term *quantity, bool is_work,
                    Admission admission, GArray *found) {
    Trial trial;
    if (quantity->high <= admission.limit ||
        !trial_start(&trial, analysis, path, quantity, is_work))
        return false;
    // Sizes that are all alike make the most ordinary input, so they are tried first.
    for (int chosen = trial.inputs.count > 1 ? trial.inputs.count : 0; chosen >= 0; chosen--) {
        if (raise_past(&trial, chosen, admission.limit)) {
            admit(&trial, admission, quantity, found);
            return true;
        }
    }
    return false;
}

// For the size of `sized`, there is no `path`: the tests that were made before the narrowing count.
// A wide value shows only a product's wrap, since it may never have been the narrowed copy.
static void add_narrowing(Analysis *analysis, Term *path, const Object *sized, Term *value,
                          bool is_wide, GArray *found) {
    g_autoptr(GPtrArray) pieces = term_pieces(analysis->terms, value, TRAITS_FREE | TRAIT_OPAQUE);
    for (guint i = 0; i < pieces->len; i++) {
        const Narrowing *narrowing = g_hash_table_lookup(analysis->narrowed, pieces->pdata[i]);
        if (!narrowing || (sized ? narrowing->objects_before > sized->id
                                 : is_wide && !narrowing->is_product && !narrowing->dividend))
            continue;
        Admission admission = {.kind = is_wide && !narrowing->dividend ? ADMITS_WRAPPED_SIZE
                                                                       : ADMITS_NARROWED,
                               .limit = narrowing->most,
                               .span = narrowing->span};
        if (exceeds(analysis, path ? path : narrowing->path,
                    narrowing->dividend ? narrowing->dividend : pieces->pdata[i],
                    admission.kind == ADMITS_WRAPPED_SIZE, admission, found))
            return;
    }
}

static void add_argument(Analysis *analysis, const Launch *launch, const IrType *type, Term *value,
                         GArray *found) {
    if ((type->kind == TYPE_INT || type->kind == TYPE_POINTER) && type->size >= 4)
        add_narrowing(analysis, launch->path, NULL, value, type->size > 4, found);
}

static void add_arguments(Analysis *analysis, const Launch *launch, GArray *found) {
    for (int i = 0; i < launch->kernel->parameter_count; i++) {
        const IrType *type = launch->kernel->parameters[i]->type;
        const Object *structure =
            ir_is_aggregate(type) ? object_at(analysis, launch->arguments[i]) : NULL;
        const Contents *contents = structure ? memory_get(launch->memory, structure) : NULL;
        for (int j = 0; contents && j < contents->count; j++)
            add_argument(analysis, launch, contents->cells[j].type, contents->cells[j].value,
                         found);
        add_argument(analysis, launch, type, launch->arguments[i], found);
    }
}

// Whether each number from unseen code in the quantity is one of the kernel's arguments.
static bool is_of_arguments(Terms *terms, const Launch *launch, Term *quantity) {
    for (int i = 0; i < launch->kernel->parameter_count; i++)
        if (launch->arguments[i]->kind == TERM_SYMBOL)
            quantity = term_replace(terms, quantity, launch->arguments[i], terms->one);
    return !(quantity->traits & TRAIT_OPAQUE);
}

static void add_excess(Analysis *analysis, const Launch *launch, Term *quantity,
                       Admission admission, GArray *found) {
    Terms *terms = analysis->terms;
    bool is_work = (quantity->traits & TRAIT_OPAQUE) &&
                   ((admission.kind == ADMITS_GRID && size_behind(terms, quantity) != quantity) ||
                    is_of_arguments(terms, launch, quantity));
    exceeds(analysis, launch->path, quantity, is_work, admission, found);
}

GArray *find_oversized_inputs(Analysis *analysis, const Launch *launch) {
    Terms *terms = analysis->terms;
    const ArchLimits *limits = arch_limits(analysis->options->targets[0]);
    GArray *found = g_array_new(FALSE, FALSE, sizeof(Admission));
    for (int axis = 0; axis < 3; axis++)
        if (limits->grid[axis] < INT32_MAX)
            add_excess(analysis, launch, launch->grid[axis],
                       (Admission){.kind = ADMITS_GRID, .axis = axis, .limit = limits->grid[axis]},
                       found);
    add_excess(
        analysis, launch,
        term_mul(terms, launch->block[0], term_mul(terms, launch->block[1], launch->block[2])),
        (Admission){.kind = ADMITS_BLOCK, .limit = limits->threads}, found);
    if (launch->shared_bytes->high > limits->shared_bytes &&
        !may_opt_in_elsewhere(analysis, launch->kernel, ATTRIBUTE_SHARED_BYTES))
        add_excess(analysis, launch, launch->shared_bytes,
                   (Admission){.kind = ADMITS_SHARED, .limit = limits->shared_bytes}, found);
    add_arguments(analysis, launch, found);
    // (rows * columns + 255) / 256
    for (int axis = 0; axis < 3 && !found->len; axis++)
        add_narrowing(analysis, launch->path, NULL, launch->grid[axis], true, found);
    return found;
}

GArray *find_wrapped_bytes(Analysis *analysis, const Object *allocated, const Event *transfer) {
    GArray *found = g_array_new(FALSE, FALSE, sizeof(Admission));
    if (transfer)
        add_narrowing(analysis, transfer->path, NULL, transfer->transfer->bytes, true, found);
    else if (allocated->space != SPACE_HOST && allocated->size)
        add_narrowing(analysis, NULL, allocated, allocated->size, true, found);
    return found;
}
