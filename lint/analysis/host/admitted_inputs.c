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
    Term *inputs[MOST_INPUTS];
    int64_t values[MOST_INPUTS];
    int count;
} Trial;

// `takes_stored` admits what was read from a member or a variable, which may be a device's
// property.
static bool is_input(const Analysis *analysis, const Term *symbol, bool takes_stored) {
    if (symbol->traits & TRAITS_FREE)
        return !(symbol->traits & TRAIT_GUESS);
    return symbol->traits == TRAIT_OPAQUE &&
           (takes_stored ? value_name(analysis, symbol) : symbol->symbol->name);
}

// A test of an input may involve another, which is tested in turn.
static Term *conditions_around(Terms *terms, Term *path, Term *quantity) {
    Term *near = conditions_on(terms, path, quantity);
    return term_and(terms, near,
                    conditions_on(terms, term_conjuncts_without(terms, path, TRAIT_GUESS), near));
}

// False unless the quantity is made of the entry point's inputs alone.
static bool trial_start(Trial *trial, Analysis *analysis, Term *path, Term *quantity,
                        bool takes_stored) {
    g_autoptr(GPtrArray) symbols = term_symbols(analysis->terms, quantity, TRAITS_UNCERTAIN);
    *trial = (Trial){analysis, quantity, conditions_around(analysis->terms, path, quantity),
                     {0},      {0},      0};
    for (guint i = 0; i < symbols->len; i++) {
        if (!is_input(analysis, symbols->pdata[i], takes_stored) || i == MOST_INPUTS)
            return false;
        trial->inputs[trial->count++] = symbols->pdata[i];
    }
    return trial->count > 0 && !term_is_false(trial->path);
}

static int64_t trial_value(Trial *trial, Term *term) {
    return model_value(&(Model){trial->analysis->terms, trial->count, trial->inputs, trial->values},
                       term);
}

// One input gets `value` and the others 1; with `chosen` past the last, all get `value`.
static int64_t trial_set(Trial *trial, int chosen, int64_t value) {
    for (int i = 0; i < trial->count; i++) {
        int64_t limit = tested_limit(trial->path, trial->inputs[i]);
        trial->values[i] = CLAMP(i == chosen || chosen == trial->count ? value : 1,
                                 trial->inputs[i]->low, limit ? limit : trial->inputs[i]->high);
    }
    return trial_value(trial, trial->quantity);
}

static bool is_let_through(const Trial *trial) {
    Terms *terms = trial->analysis->terms;
    g_autoptr(Substitution) values = substitution_new(terms);
    for (int i = 0; i < trial->count; i++)
        substitution_bind(values, trial->inputs[i], term_constant(terms, trial->values[i]));
    return SOLVE(trial->analysis->solver, NULL, substitute(values, trial->path)) == ANSWER_YES;
}

static Admission admit(const Trial *trial, Admission admission, Term *tested) {
    Analysis *analysis = trial->analysis;
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < trial->count; i++) {
        const char *name = value_name(analysis, trial->inputs[i]);
        if (!(trial->inputs[i]->traits & TRAIT_ADDRESS))
            g_string_append_printf(text, "%s%s = %" PRId64, text->len ? ", " : "",
                                   name ? name : "a size", trial->values[i]);
    }
    admission.input = text->len ? arena_strdup(analysis->arena, text->str) : "an empty range";
    admission.quantity = formula_text(analysis, tested, analysis->arena);
    return admission;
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

Admission find_empty_input(Analysis *analysis, const Launch *launch) {
    for (int axis = 0; axis < 3; axis++) {
        Trial trial;
        if (!trial_start(&trial, analysis, launch->path, launch->grid[axis], false))
            continue;
        Term *size = size_behind(analysis->terms, launch->grid[axis]);
        for (int chosen = 0; chosen <= trial.count; chosen++)
            if (trial_set(&trial, chosen, 0) == 0 && trial_value(&trial, size) == 0 &&
                is_let_through(&trial))
                return admit(&trial, (Admission){.kind = ADMITS_EMPTY, .axis = axis}, size);
    }
    return (Admission){0};
}

// The quantity is taken to grow with its inputs.
static bool raise_past(Trial *trial, int chosen, int64_t limit) {
    int64_t low = 1, high = chosen == trial->count ? INT64_C(1) << 48 / MAX(trial->count, 2)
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

static bool exceeds(Analysis *analysis, Term *path, Term *quantity, Admission *admission) {
    Trial trial;
    if (quantity->high <= admission->limit ||
        !trial_start(&trial, analysis, path, quantity, admission->kind == ADMITS_WRAPPED_SIZE))
        return false;
    // Sizes that are all alike make the most ordinary input, so they are tried first.
    for (int chosen = trial.count > 1 ? trial.count : 0; chosen >= 0; chosen--) {
        if (raise_past(&trial, chosen, admission->limit)) {
            *admission = admit(&trial, *admission, quantity);
            return true;
        }
    }
    return false;
}

// For the size of `sized`, there is no `path`: the tests that were made before the narrowing count.
static bool is_narrowed_too_far(Analysis *analysis, Term *path, const Object *sized, Term *value,
                                Admission *admission) {
    g_autoptr(GPtrArray) pieces = term_pieces(analysis->terms, value, TRAITS_FREE | TRAIT_OPAQUE);
    for (guint i = 0; i < pieces->len; i++) {
        const Narrowing *narrowing = g_hash_table_lookup(analysis->narrowed, pieces->pdata[i]);
        if (!narrowing || (sized && narrowing->objects_before > sized->id))
            continue;
        *admission = (Admission){.kind = sized ? ADMITS_WRAPPED_SIZE : ADMITS_NARROWED,
                                 .limit = narrowing->most};
        if (exceeds(analysis, path ? path : narrowing->path, pieces->pdata[i], admission))
            return true;
    }
    return false;
}

static bool has_narrowed_argument(Analysis *analysis, const Launch *launch, Admission *admission) {
    for (int i = 0; i < launch->kernel->parameter_count; i++) {
        const IrType *type = launch->kernel->parameters[i]->type;
        const Object *structure =
            ir_is_aggregate(type) ? object_at(analysis, launch->arguments[i]) : NULL;
        const Contents *contents = structure ? memory_get(launch->memory, structure) : NULL;
        for (int j = 0; contents && j < contents->count; j++)
            if (contents->cells[j].type->size == 4 &&
                is_narrowed_too_far(analysis, launch->path, NULL, contents->cells[j].value,
                                    admission))
                return true;
        if (type->kind == TYPE_INT && type->size == 4 &&
            is_narrowed_too_far(analysis, launch->path, NULL, launch->arguments[i], admission))
            return true;
    }
    return false;
}

Admission find_oversized_input(Analysis *analysis, const Launch *launch) {
    Terms *terms = analysis->terms;
    const ArchLimits *limits = arch_limits(analysis->options->targets[0]);
    Admission found;
    for (int axis = 0; axis < 3; axis++) {
        found = (Admission){.kind = ADMITS_GRID, .axis = axis, .limit = limits->grid[axis]};
        if (found.limit < INT32_MAX && exceeds(analysis, launch->path, launch->grid[axis], &found))
            return found;
    }
    found = (Admission){.kind = ADMITS_BLOCK, .limit = limits->threads};
    if (exceeds(
            analysis, launch->path,
            term_mul(terms, launch->block[0], term_mul(terms, launch->block[1], launch->block[2])),
            &found))
        return found;
    found = (Admission){.kind = ADMITS_SHARED, .limit = limits->shared_bytes};
    if (launch->shared_bytes->high > found.limit &&
        !may_opt_in_elsewhere(analysis, launch->kernel, ATTRIBUTE_SHARED_BYTES) &&
        exceeds(analysis, launch->path, launch->shared_bytes, &found))
        return found;
    for (guint i = 0; launch->wide_products && i < launch->wide_products->len; i++) {
        const Demand *product = launch->wide_products->pdata[i];
        found = (Admission){.kind = ADMITS_WIDE_INDEX, .limit = INT32_MAX, .span = product->span};
        if (exceeds(analysis, launch->path, product->most, &found))
            return found;
    }
    return has_narrowed_argument(analysis, launch, &found) ? found : (Admission){0};
}

Admission find_wrapped_allocation(Analysis *analysis, const Object *object) {
    Admission found;
    if (object->space == SPACE_HOST || !object->size ||
        !is_narrowed_too_far(analysis, NULL, object, object->size, &found))
        return (Admission){0};
    return found;
}
