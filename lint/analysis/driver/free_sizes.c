#include "lint/analysis/driver/free_sizes.h"

#include "lint/analysis/driver/whole_amounts.h"
#include "lint/analysis/kernel/rounding.h"
#include "lint/analysis/memory/contents.h"
#include "lint/ir/visit.h"

Substitution *search_bindings(const SizeSearch *search) {
    Substitution *bindings = substitution_new(search->terms);
    // Later bindings apply to the values of earlier ones. A value never holds what was bound before
    // it, so what the substitution remembers stays true as it grows.
    for (int i = search->binding_count; i-- > 0;)
        substitution_bind(bindings, search->from[i], substitute(bindings, search->to[i]));
    return bindings;
}

Term *search_bound(const SizeSearch *search, Term *term) {
    g_autoptr(Substitution) bindings = search_bindings(search);
    return substitute(bindings, term);
}

Term *launch_extent(const Launch *launch, int index) {
    return index < 3 ? launch->block[index] : launch->grid[index - 3];
}

bool search_takes_unseen(const SizeSearch *search) {
    return search->scenario == SCENARIO_UNSEEN || search->scenario == SCENARIO_UNSEEN_RISING;
}

bool size_is_pickable(const Term *term) {
    return !(term->traits & TRAITS_UNCERTAIN & ~(TRAITS_FREE | TRAIT_REAL));
}

static bool is_given_to_kernel(const SizeSearch *search, const Term *size) {
    const Launch *launch = search->launch;
    for (int i = 0; i < launch->kernel->parameter_count; i++) {
        const Object *object = object_at(search->analysis, launch->arguments[i]);
        if (object ? object->size && term_contains(search->terms, object->size, size)
                   : term_contains(search->terms, launch->arguments[i], size))
            return true;
    }
    return false;
}

// A number from unseen code is a size if the kernel gets it too, or a grid is rounded up over it.
// A device's properties are neither.
static bool is_unseen_size(const SizeSearch *search, Term *extent, const Term *symbol) {
    Term *size, *divisor;
    return !(symbol->traits & TRAIT_FIXED) &&
           !(symbol->symbol->traits & (TRAIT_ADDRESS | TRAIT_PITCH)) &&
           (is_given_to_kernel(search, symbol) ||
            (extent_rounds_up(search->terms, extent_without_limits(search->terms, extent, NULL),
                              &size, &divisor) &&
             term_contains(search->terms, size, symbol)));
}

static bool is_sized_by(const SizeSearch *search, const Object *object, const Term *size) {
    return object && object->size && term_contains(search->terms, object->size, size);
}

// A count of blocks or threads that nothing else is derived from says nothing about the work.
static bool is_bare_extent(const SizeSearch *search, Term *size) {
    const Launch *launch = search->launch;
    int uses = 0;
    for (int i = 0; i < AXES; i++)
        uses += launch_extent(launch, i) == size
                    ? 1
                    : 2 * term_contains(search->terms, launch_extent(launch, i), size);
    for (int i = 0; i < launch->kernel->parameter_count; i++) {
        const Object *object = object_at(search->analysis, launch->arguments[i]);
        uses += term_contains(search->terms, launch->arguments[i], size) ||
                is_sized_by(search, object, size);
        const Contents *record = object && ir_is_aggregate(launch->kernel->parameters[i]->type)
                                     ? memory_get(launch->memory, object)
                                     : NULL;
        for (int j = 0; record && j < record->count; j++)
            uses += record->cells[j].value == size ||
                    is_sized_by(search, object_at(search->analysis, record->cells[j].value), size);
    }
    return uses == 1 && !term_contains(search->terms, launch->shared_bytes, size);
}

static bool is_picked(const SizeSearch *search, const Term *size) {
    for (int i = 0; i < search->size_count; i++)
        if (search->sizes[i] == size)
            return true;
    return false;
}

static void add_size(SizeSearch *search, Term *size) {
    if (!is_picked(search, size) && search->size_count < MOST_SIZES &&
        !is_bare_extent(search, size))
        search->sizes[search->size_count++] = size;
}

static void add_unseen_size(SizeSearch *search, Term *size) {
    int count = search->size_count;
    add_size(search, size);
    search->has_unseen |= search->size_count > count;
}

static void add_unseen_sizes(SizeSearch *search, Term *extent) {
    g_autoptr(GPtrArray) symbols = term_symbols(search->terms, extent, SIZE_TRAITS);
    for (guint i = 0; i < symbols->len; i++)
        if (is_unseen_size(search, extent, symbols->pdata[i]))
            add_unseen_size(search, symbols->pdata[i]);
}

// With a fixed grid, a count that also sizes a buffer is what the threads stride over.
static void find_counts(SizeSearch *search) {
    const Launch *launch = search->launch;
    for (guint i = 0; launch->reachable && i < launch->reachable->len; i++) {
        const Object *object = launch->reachable->pdata[i];
        for (int j = 0; object->size && j < launch->kernel->parameter_count; j++) {
            Term *count = launch->arguments[j];
            if (count->kind == TERM_SYMBOL && size_is_pickable(count) &&
                term_part_count(object->size) == 1 && term_part(object->size, 0) == count)
                add_size(search, count);
        }
    }
}

Usage size_usage(const SizeSearch *search, Term *size) {
    Usage usage = {.multiple = 1};
    for (int axis = 0; axis < AXES; axis++) {
        Term *extent = search_bound(search, launch_extent(search->launch, axis));
        Term *work, *divisor;
        if (extent_rounds_up(search->terms, extent, &work, &divisor) && work == size) {
            usage.is_rounded_up = true;
            usage.block = divisor->high;
        }
        g_autoptr(GPtrArray) pieces = term_pieces(search->terms, extent, SIZE_TRAITS);
        for (guint i = 0; i < pieces->len; i++) {
            Term *piece = pieces->pdata[i];
            usage.is_in_grid |= piece == size;
            bool is_ceiling = piece->kind == TERM_REAL_OP && piece->value == REAL_CEIL;
            if ((piece->kind != TERM_DIV && piece->kind != TERM_MOD && !is_ceiling) ||
                !term_contains(search->terms, piece->args[0], size))
                continue;
            usage.tests_remainder |= piece->kind == TERM_MOD;
            if (piece->kind != TERM_DIV || term_offset(piece->args[0]) > 0 ||
                (piece == term_part(extent, 0) && term_offset(extent) > 0)) {
                usage.is_rounded_up = true;
                if (!is_ceiling && term_factor_of(piece->args[0], size) == 1)
                    usage.block = piece->args[1]->high;
            } else if (term_is_constant(piece->args[1]) && usage.multiple < MOST_THREADS &&
                       piece->args[1]->value < MOST_LAUNCHED)
                usage.multiple *=
                    piece->args[1]->value / integer_gcd(usage.multiple, piece->args[1]->value);
        }
    }
    // A test that was not followed may be what rules ragged sizes out.
    g_autoptr(GPtrArray) guesses = term_symbols(search->terms, search->launch->path, TRAIT_GUESS);
    for (guint i = 0; i < guesses->len; i++)
        usage.is_rounded_up &=
            guesses->pdata[i] == size || !term_contains(search->terms, guesses->pdata[i], size);
    return usage.is_rounded_up
               ? usage
               : (Usage){.is_in_grid = usage.is_in_grid, .multiple = usage.multiple};
}

// The size of an argument's buffer, if that is one unknown or one product times a number.
static Term *buffer_measure(const SizeSearch *search, int parameter) {
    const Object *object = object_at(search->analysis, search->launch->arguments[parameter]);
    return object && object->size && term_part_count(object->size) == 1 ? term_part(object->size, 0)
                                                                        : NULL;
}

// A buffer of `rows` beside one of `rows * cols`, under a grid over `cols`. The product shows that
// the two are separate dimensions, and not a count and a capacity.
static void find_other_dimensions(SizeSearch *search) {
    int count = search->launch->kernel->parameter_count;
    for (int i = 0; i < count; i++) {
        Term *own = buffer_measure(search, i);
        for (int j = 0; j < count && own && own->kind == TERM_SYMBOL &&
                        (size_is_pickable(own) ||
                         (search_takes_unseen(search) && own->traits == TRAIT_OPAQUE)) &&
                        !is_picked(search, own);
             j++) {
            const Term *product = buffer_measure(search, j);
            if (product && product->kind == TERM_PRODUCT && product->count == 2 &&
                (product->args[0] == own || product->args[1] == own) &&
                is_picked(search, product->args[product->args[0] == own])) {
                add_size(search, own);
                search->dimension = own;
                search->partner_usage = size_usage(search, product->args[product->args[0] == own]);
            }
        }
    }
}

// The output size of a convolution, (in + 2 * pad - width) / stride, is picked whole: its parts
// have ranges of their own, which alike values would not respect.
static Term *take_quotients(SizeSearch *search, Term *extent) {
    Terms *terms = search->terms;
    Term *size, *divisor;
    if (!size_is_pickable(extent) ||
        !extent_rounds_up(terms, extent_without_limits(terms, extent, NULL), &size, &divisor))
        return extent;
    g_autoptr(GPtrArray) pieces = term_pieces(terms, size, TRAITS_FREE);
    for (guint i = 0; i < pieces->len; i++) {
        Term *piece = pieces->pdata[i];
        if (piece->kind == TERM_DIV && !term_is_constant(piece->args[1]) &&
            term_part_count(piece->args[0]) > 2 && term_contains(terms, extent, piece)) {
            add_size(search, piece);
            extent = term_replace(terms, extent, piece, term_constant(terms, MOST_THREADS));
        }
    }
    return extent;
}

static bool note_dynamic_element(const IrExpr *expr, void *element_size) {
    if (expr->variable && expr->variable->storage == STORAGE_DYNAMIC_SHARED &&
        expr->variable->type->element)
        *(int64_t *)element_size = expr->variable->type->element->size;
    return true;
}

// A count that sizes dynamic shared memory with fewer bytes each than an element has.
static void find_shared_count(SizeSearch *search) {
    Term *bytes = search->launch->shared_bytes, *count = term_part(bytes, 0);
    int64_t element_size = 0;
    if (term_part_count(bytes) != 1 || count->kind != TERM_SYMBOL || is_picked(search, count) ||
        !is_given_to_kernel(search, count))
        return;
    visit_expressions(search->launch->kernel->body, note_dynamic_element, &element_size);
    if (term_factor(bytes, 0) >= element_size)
        return;
    if (size_is_pickable(count))
        add_size(search, count);
    else if (search_takes_unseen(search) && count->traits == TRAIT_OPAQUE)
        add_unseen_size(search, count);
}

void find_free_sizes(SizeSearch *search) {
    for (int i = 0; i < 3; i++) {
        Term *threads = search_bound(search, search->launch->block[i]);
        if (term_part_count(threads) == 1 && term_part(threads, 0)->kind == TERM_SYMBOL &&
            size_is_pickable(threads))
            add_size(search, term_part(threads, 0));
        else if (search_takes_unseen(search) && threads->kind == TERM_SYMBOL &&
                 !(threads->traits & TRAIT_FIXED) && !is_given_to_kernel(search, threads))
            add_unseen_size(search, threads);
    }
    search->block_size_count = search->size_count;
    bool is_fixed = true;
    for (int i = 0; i < AXES; i++) {
        Term *amount =
            search->scenario == SCENARIO_UNSEEN && i >= 3
                ? whole_amount(search->terms, search->launch->grid, i - 3, search->launch->path)
                : NULL;
        if (amount) {
            add_unseen_size(search, amount);
            is_fixed = false;
            continue;
        }
        Term *size = search_bound(search, launch_extent(search->launch, i));
        g_autoptr(GPtrArray) symbols =
            term_symbols(search->terms, take_quotients(search, size), TRAITS_FREE);
        for (guint j = 0; j < symbols->len && size_is_pickable(size); j++)
            add_size(search, symbols->pdata[j]);
        if (search_takes_unseen(search) && !size_is_pickable(size))
            add_unseen_sizes(search, size);
        is_fixed &= term_is_constant(size);
    }
    find_shared_count(search);
    if (is_fixed)
        find_counts(search);
    else
        find_other_dimensions(search);
}
