#include "lint/analysis/driver/size_picks.h"
#include "lint/cuda/arch.h"

#include "lint/analysis/driver/whole_amounts.h"
#include "lint/analysis/kernel/rounding.h"
#include "lint/analysis/memory/contents.h"

#include <string.h>

enum {
    MOST_BINDINGS = 48,
    MOST_SIZES = 10,
    MOST_CANDIDATES = 32,
    MOST_TRIES = 300,
    MOST_THREADS = 1024,
    MOST_LAUNCHED = 1 << 26,
    AXES = 6,
    SIZE_TRAITS = TRAITS_FREE | TRAIT_OPAQUE | TRAIT_GUESS,
};

// How the grid is computed from a size.
typedef struct {
    bool is_in_grid, is_rounded_up, tests_remainder;
    int64_t block;    // what it is rounded up to a multiple of; 0 if that is not plain
    int64_t multiple; // of all that it is divided by without rounding up
} Usage;

typedef struct {
    Analysis *analysis;
    Terms *terms;
    const Launch *launch;
    Scenario scenario;
    int variant;
    Term *from[MOST_BINDINGS], *to[MOST_BINDINGS];
    int binding_count;
    Term *sizes[MOST_SIZES]; // the block's own come first
    int size_count, block_size_count;
    int tries;
    bool has_unseen;
    Term *dimension; // one that is not in the grid, and is picked like its partner there
    Usage partner_usage;
} Search;

static Substitution *bindings_of(const Search *search) {
    Substitution *bindings = substitution_new(search->terms);
    // Later bindings apply to the values of earlier ones.
    for (int i = search->binding_count; i-- > 0;) {
        Term *value = search->to[i];
        for (int j = i + 1; j < search->binding_count; j++)
            value = term_replace(search->terms, value, search->from[j], search->to[j]);
        substitution_bind(bindings, search->from[i], value);
    }
    return bindings;
}

static Term *bound(const Search *search, Term *term) {
    g_autoptr(Substitution) bindings = bindings_of(search);
    return substitute(bindings, term);
}

static Term *axis_of(const Launch *launch, int index) {
    return index < 3 ? launch->block[index] : launch->grid[index - 3];
}

static bool takes_unseen(const Search *search) {
    return search->scenario == SCENARIO_UNSEEN || search->scenario == SCENARIO_UNSEEN_RISING;
}

static bool is_pickable(const Term *term) {
    return !(term->traits & TRAITS_UNCERTAIN & ~(TRAITS_FREE | TRAIT_REAL));
}

static bool is_given_to_kernel(const Search *search, const Term *size) {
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
static bool is_unseen_size(const Search *search, Term *extent, const Term *symbol) {
    Term *size, *divisor;
    return !(symbol->traits & TRAIT_FIXED) &&
           !(symbol->symbol->traits & (TRAIT_ADDRESS | TRAIT_PITCH)) &&
           (is_given_to_kernel(search, symbol) ||
            (extent_rounds_up(search->terms, extent_without_limits(search->terms, extent, NULL),
                              &size, &divisor) &&
             term_contains(search->terms, size, symbol)));
}

static bool bind_equality(Search *search, Term *difference) {
    int parts = term_part_count(difference);
    for (int i = parts; i-- > 0;) {
        Term *part = term_part(difference, i);
        int64_t factor = term_factor(difference, i);
        Term *rest = term_add_scaled(search->terms, difference, part, -factor);
        if (ABS(factor) == 1 && !(part->traits & TRAIT_ADDRESS) &&
            ((parts == 1 && !is_pickable(part)) || part->kind == TERM_SYMBOL) &&
            !term_contains(search->terms, rest, part)) {
            search->from[search->binding_count] = part;
            search->to[search->binding_count++] = term_scale(search->terms, rest, -factor);
            return true;
        }
    }
    return false;
}

// Binds what the host has tested for equality. Returns what is left of its conditions.
static Term *bind_equalities(Search *search) {
    Term *path = bound(search, search->launch->path);
    for (int i = 0;
         i < term_conjunct_count(path) && search->binding_count < MOST_BINDINGS - MOST_SIZES; i++) {
        Term *condition = term_conjunct(path, i);
        if (condition->kind == TERM_ZERO &&
            (condition->traits & (TRAITS_FREE | TRAIT_GUESS) ||
             condition->args[0]->kind == TERM_SUM) &&
            bind_equality(search, condition->args[0]))
            return bind_equalities(search);
    }
    return path;
}

static bool is_sized_by(const Search *search, const Object *object, const Term *size) {
    return object && object->size && term_contains(search->terms, object->size, size);
}

// A count of blocks or threads that nothing else is derived from says nothing about the work.
static bool is_bare_extent(const Search *search, Term *size) {
    const Launch *launch = search->launch;
    int uses = 0;
    for (int i = 0; i < AXES; i++)
        uses += axis_of(launch, i) == size
                    ? 1
                    : 2 * term_contains(search->terms, axis_of(launch, i), size);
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

static bool is_picked(const Search *search, const Term *size) {
    for (int i = 0; i < search->size_count; i++)
        if (search->sizes[i] == size)
            return true;
    return false;
}

static void add_size(Search *search, Term *size) {
    if (!is_picked(search, size) && search->size_count < MOST_SIZES &&
        !is_bare_extent(search, size))
        search->sizes[search->size_count++] = size;
}

static void add_unseen_size(Search *search, Term *size) {
    int count = search->size_count;
    add_size(search, size);
    search->has_unseen |= search->size_count > count;
}

static void add_unseen_sizes(Search *search, Term *extent) {
    g_autoptr(GPtrArray) symbols = term_symbols(search->terms, extent, SIZE_TRAITS);
    for (guint i = 0; i < symbols->len; i++)
        if (is_unseen_size(search, extent, symbols->pdata[i]))
            add_unseen_size(search, symbols->pdata[i]);
}

// With a fixed grid, a count that also sizes a buffer is what the threads stride over.
static void find_counts(Search *search) {
    const Launch *launch = search->launch;
    for (guint i = 0; launch->reachable && i < launch->reachable->len; i++) {
        const Object *object = launch->reachable->pdata[i];
        for (int j = 0; object->size && j < launch->kernel->parameter_count; j++) {
            Term *count = launch->arguments[j];
            if (count->kind == TERM_SYMBOL && is_pickable(count) &&
                term_part_count(object->size) == 1 && term_part(object->size, 0) == count)
                add_size(search, count);
        }
    }
}

static Usage usage_of(const Search *search, Term *size) {
    Usage usage = {.multiple = 1};
    for (int axis = 0; axis < AXES; axis++) {
        Term *extent = bound(search, axis_of(search->launch, axis));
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
static Term *buffer_measure(const Search *search, int parameter) {
    const Object *object = object_at(search->analysis, search->launch->arguments[parameter]);
    return object && object->size && term_part_count(object->size) == 1 ? term_part(object->size, 0)
                                                                        : NULL;
}

// A buffer of `rows` beside one of `rows * cols`, under a grid over `cols`. The product shows that
// the two are separate dimensions, and not a count and a capacity.
static void find_other_dimensions(Search *search) {
    int count = search->launch->kernel->parameter_count;
    for (int i = 0; i < count; i++) {
        Term *own = buffer_measure(search, i);
        for (int j = 0;
             j < count && own && own->kind == TERM_SYMBOL &&
             (is_pickable(own) || (takes_unseen(search) && own->traits == TRAIT_OPAQUE)) &&
             !is_picked(search, own);
             j++) {
            const Term *product = buffer_measure(search, j);
            if (product && product->kind == TERM_PRODUCT && product->count == 2 &&
                (product->args[0] == own || product->args[1] == own) &&
                is_picked(search, product->args[product->args[0] == own])) {
                add_size(search, own);
                search->dimension = own;
                search->partner_usage = usage_of(search, product->args[product->args[0] == own]);
            }
        }
    }
}

static void find_sizes(Search *search) {
    for (int i = 0; i < 3; i++) {
        Term *threads = bound(search, search->launch->block[i]);
        if (term_part_count(threads) == 1 && term_part(threads, 0)->kind == TERM_SYMBOL &&
            is_pickable(threads))
            add_size(search, term_part(threads, 0));
        else if (takes_unseen(search) && threads->kind == TERM_SYMBOL &&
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
        Term *size = bound(search, axis_of(search->launch, i));
        g_autoptr(GPtrArray) symbols = term_symbols(search->terms, size, TRAITS_FREE);
        for (guint j = 0; j < symbols->len && is_pickable(size); j++)
            add_size(search, symbols->pdata[j]);
        if (takes_unseen(search) && !is_pickable(size))
            add_unseen_sizes(search, size);
        is_fixed &= term_is_constant(size);
    }
    if (is_fixed)
        find_counts(search);
    else
        find_other_dimensions(search);
}

// Enough for a fixed grid to stride over, but not so much that a buffer passes 1 GiB.
static int64_t large_count(const Search *search, const Term *count) {
    int64_t value = MOST_LAUNCHED / 16;
    for (int i = 0; i < search->launch->kernel->parameter_count; i++) {
        const Object *object = object_at(search->analysis, search->launch->arguments[i]);
        while (object && object->size && value > 1 &&
               term_factor_of(object->size, count) > (INT64_C(1) << 30) / value)
            value /= 2;
    }
    return value;
}

static int64_t preferred_value(const Search *search, int index, int64_t limit) {
    // Smaller where many sizes multiply; the second variant makes sure that smallness is no cause.
    static const int64_t rounds[][5] = {{1024, 1024, 128, 32, 16}, {2048, 2048, 512, 256, 256}};
    const int64_t *round = rounds[search->variant > 0];
    int count = search->size_count - search->block_size_count,
        rank = index - search->block_size_count;
    int level = MIN(count, (int)G_N_ELEMENTS(rounds[0])) - 1;
    Usage usage = usage_of(search, search->sizes[index]);
    if (search->sizes[index] == search->dimension)
        usage = search->partner_usage;
    if (!usage.is_in_grid)
        return limit ? limit : large_count(search, search->sizes[index]);
    int64_t steps =
        search->scenario == SCENARIO_RISING || search->scenario == SCENARIO_UNSEEN_RISING ? rank
        : search->scenario == SCENARIO_FALLING ? count - 1 - rank
                                               : 0;
    int64_t value = round[level] << steps;
    // The friendliest size that is no multiple has half a block over.
    if (usage.is_rounded_up && usage.block > 1 && usage.block < MOST_LAUNCHED)
        value = (value + usage.block - 1) / usage.block * usage.block + usage.block / 2;
    else if (usage.is_rounded_up)
        value += count < 4 ? 4 : 2;
    value += search->scenario == SCENARIO_RAGGED && usage.is_rounded_up &&
             (usage.block > 1 || count == 1);

    int64_t multiple = usage.tests_remainder ? 1 : usage.multiple;
    value = (value + multiple - 1) / multiple * multiple;
    if (limit && value > limit)
        value = usage.is_rounded_up && limit > 64 ? (limit - 5) / 8 * 8 + 4
                                                  : limit / multiple * multiple;
    return usage.block > 1 && value % usage.block == 0 && value > multiple ? value - multiple
                                                                           : value;
}

// The largest value that a plain test on the way to the launch lets through; 0 if none limits it.
static int64_t tested_limit(Term *path, const Term *size) {
    int64_t limit = 0;
    for (int i = 0; i < term_conjunct_count(path); i++) {
        const Term *condition = term_conjunct(path, i);
        Term *value = condition->kind == TERM_AT_MOST_ZERO ? condition->args[0] : NULL;
        if (value && term_part_count(value) == 1 && term_factor_of(value, size) == 1 &&
            term_offset(value) < 0)
            limit = limit ? MIN(limit, -term_offset(value)) : -term_offset(value);
    }
    return limit < INT32_MAX / 2 ? limit : 0;
}

static int list_candidates(const Search *search, int index, Term *path, int64_t *candidates) {
    static const int64_t usual[] = {256, 128, 64, 32, 1024, 4096, 16, 8, 4, 2, 1, 65536};
    Term *size = search->sizes[index];
    int count = 0;
    int64_t limit = tested_limit(path, size);
    if (search->scenario == SCENARIO_LARGEST && limit)
        candidates[count++] = limit;
    if (index >= search->block_size_count) {
        candidates[count++] = preferred_value(search, index, limit);
        g_autoptr(GPtrArray) pieces = term_pieces(search->terms, path, SIZE_TRAITS);
        for (guint i = 0; i < pieces->len && count < MOST_CANDIDATES / 4; i++) {
            const Term *piece = pieces->pdata[i];
            int64_t divisor =
                piece->kind == TERM_MOD && piece->args[0] == size ? piece->args[1]->high : 0;
            if (divisor > 0 && divisor < MOST_LAUNCHED)
                candidates[count++] = (preferred_value(search, index, 0) / divisor + 1) * divisor;
        }

    } else if (search->variant > 0) {
        // A block's y or z may count a few things, such as the dimensions of a problem.
        candidates[count++] = term_contains(search->terms, search->launch->block[0], size) ? 32 : 2;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(usual); i++)
        candidates[count++] = usual[i];
    for (int i = 0; i < term_conjunct_count(path) && count + 2 <= MOST_CANDIDATES; i++) {
        Term *condition = term_conjunct(path, i);
        if (condition->count == 1 && term_factor_of(condition->args[0], size) &&
            ABS(term_offset(condition->args[0])) < INT32_MAX) {
            candidates[count++] = ABS(term_offset(condition->args[0]));
            candidates[count++] = ABS(term_offset(condition->args[0])) * 2;
        }
    }
    return count;
}

static bool is_launchable(const Search *search) {
    g_autoptr(Substitution) bindings = bindings_of(search);
    double threads = 1;
    for (int i = 0; i < AXES; i++) {
        const Term *size = substitute(bindings, axis_of(search->launch, i));
        if (size->high <= 0)
            return false;
        threads *= term_is_constant(size) ? (double)size->value : 1;
        bool is_free = !term_is_constant(axis_of(search->launch, i));
        if (is_free && search->scenario != SCENARIO_LARGEST &&
            threads > (i < 3 ? MOST_THREADS : MOST_LAUNCHED * 16.0) &&
            (i < 3 || search->variant == 0))
            return false;
    }
    for (int i = 0; i < search->launch->kernel->parameter_count; i++) {
        const Object *object = object_at(search->analysis, search->launch->arguments[i]);
        if (object && object->size && !term_is_constant(object->size) &&
            substitute(bindings, object->size)->low > LARGEST_GPU_BYTES)
            return false;
    }
    return true;
}

static bool pick_from(Search *search, int index) {
    Term *path = bind_equalities(search);
    if (term_is_false(path) || (index > 0 && !is_launchable(search)))
        return false;
    if (index == search->size_count)
        return true;
    Term *size = search->sizes[index];
    if (bound(search, size) != size)
        return pick_from(search, index + 1);
    int64_t candidates[MOST_CANDIDATES];
    int count = list_candidates(search, index, path, candidates), bindings = search->binding_count;
    for (int i = 0; i < count && search->tries++ < MOST_TRIES; i++) {
        if (candidates[i] < size->low || candidates[i] > size->high)
            continue;
        search->from[bindings] = size;
        search->to[bindings] = term_constant(search->terms, candidates[i]);
        search->binding_count = bindings + 1;
        if (pick_from(search, index + 1))
            return true;
    }
    search->binding_count = bindings;
    return false;
}

static const char *describe(const Search *search) {
    const Launch *launch = search->launch;
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < search->size_count; i++) {
        const char *name = value_name(search->analysis, search->sizes[i]);
        for (int j = 0; j < launch->kernel->parameter_count && !name; j++)
            if (term_contains(search->terms, launch->arguments[j], search->sizes[i]) &&
                bound(search, launch->arguments[j]) == bound(search, search->sizes[i]))
                name = launch->kernel->parameters[j]->name;
        const Term *value = bound(search, search->sizes[i]);
        if (!name || !term_is_constant(value))
            continue;
        g_autofree char *item = g_strdup_printf(" %s = %" G_GINT64_FORMAT ",", name, value->value);
        if (!strstr(text->str, item))
            g_string_append(text, item);
    }
    if (!text->len)
        return "sizes that the host allows";
    return arena_strdup(search->analysis->arena, g_string_truncate(text, text->len - 1)->str + 1);
}

static bool applies(Search *search, Term *path) {
    if (search->scenario == SCENARIO_UNSEEN)
        return search->has_unseen;
    for (int i = 0; i < search->size_count && takes_unseen(search); i++)
        if (!search->sizes[i]->symbol->name)
            return false;
    if (takes_unseen(search))
        return search->has_unseen && search->size_count - search->block_size_count > 1;
    if (search->scenario != SCENARIO_LARGEST)
        return search->scenario == SCENARIO_EQUAL || search->scenario == SCENARIO_ANY ||
               search->scenario == SCENARIO_RAGGED ||
               search->size_count - search->block_size_count > 1;
    for (int i = 0; i < search->size_count; i++)
        if (tested_limit(path, search->sizes[i]) > MOST_THREADS / 32)
            return true;
    return false;
}

bool picks_make(Analysis *analysis, const Launch *launch, Scenario scenario, int variant,
                Picks *picks) {
    Search search = {.analysis = analysis,
                     .terms = analysis->terms,
                     .launch = launch,
                     .scenario = scenario,
                     .variant = variant};
    Term *path = bind_equalities(&search);
    if (launch->grid[0] && scenario != SCENARIO_ANY)
        find_sizes(&search);
    if (!applies(&search, path))
        return false;
    bool has_picks = search.size_count > 0 && pick_from(&search, 0);
    if (!has_picks && scenario != SCENARIO_EQUAL && scenario != SCENARIO_ANY)
        return false;
    *picks = (Picks){
        arena_adopt(analysis->arena, bindings_of(&search), (GDestroyNotify)substitution_free),
        has_picks ? describe(&search) : NULL};
    return true;
}
