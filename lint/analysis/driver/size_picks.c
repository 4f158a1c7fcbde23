#include "lint/analysis/driver/size_picks.h"
#include "lint/analysis/kernel/rounding.h"

#include "lint/analysis/driver/free_sizes.h"
#include "lint/analysis/driver/whole_amounts.h"
#include "lint/cuda/arch.h"

#include <string.h>

enum { MOST_CANDIDATES = 32, MOST_TRIES = 300 };

static bool bind_equality(SizeSearch *search, Term *difference) {
    int parts = term_part_count(difference);
    for (int i = parts; i-- > 0;) {
        Term *part = term_part(difference, i);
        int64_t factor = term_factor(difference, i);
        Term *rest = term_add_scaled(search->terms, difference, part, -factor);
        if (ABS(factor) == 1 && !(part->traits & TRAIT_ADDRESS) &&
            ((parts == 1 && !size_is_pickable(part) && !search_takes_unseen(search)) ||
             part->kind == TERM_SYMBOL) &&
            !term_contains(search->terms, rest, part)) {
            search->from[search->binding_count] = part;
            search->to[search->binding_count++] = term_scale(search->terms, rest, -factor);
            return true;
        }
    }
    return false;
}

// Binds what the host has tested for equality. Returns what is left of its conditions.
static Term *bind_equalities(SizeSearch *search) {
    Term *path = search_bound(search, search->launch->path);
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

// Enough for a fixed grid to stride over, but not so much that a buffer passes 1 GiB.
static int64_t large_count(const SizeSearch *search, const Term *count) {
    int64_t value = term_contains(search->terms, search->launch->shared_bytes, count)
                        ? MOST_THREADS << search->variant
                        : MOST_LAUNCHED / 16;
    for (int i = 0; i < search->launch->kernel->parameter_count; i++) {
        const Object *object = object_at(search->analysis, search->launch->arguments[i]);
        while (object && object->size && value > 1 &&
               term_factor_of(object->size, count) > (INT64_C(1) << 30) / value)
            value /= 2;
    }
    return value;
}

// max(n / 32, 1) shows that the author expects sizes below 32. Returns that divisor, or 0.
static int64_t expected_below(const SizeSearch *search, const Term *size) {
    Term *extent = search->launch->grid[0], *count = extent_without_floor(search->terms, extent);
    return count != extent && count->args[0] == size && term_is_constant(count->args[1])
               ? count->args[1]->value
               : 0;
}

static int64_t preferred_value(const SizeSearch *search, int index, int64_t limit) {
    // Smaller where many sizes multiply; the second variant makes sure that smallness is no cause.
    static const int64_t rounds[][5] = {{1024, 1024, 128, 32, 16}, {2048, 2048, 512, 256, 256}};
    const int64_t *round = rounds[search->variant > 0];
    int count = search->size_count - search->block_size_count,
        rank = index - search->block_size_count;
    int level = MIN(count, (int)G_N_ELEMENTS(rounds[0])) - 1;
    Usage usage = size_usage(search, search->sizes[index]);
    if (search->sizes[index] == search->dimension)
        usage = search->partner_usage;
    if (!usage.is_in_grid)
        return limit ? limit : large_count(search, search->sizes[index]);
    int64_t below = expected_below(search, search->sizes[index]);
    if (below && search->scenario == SCENARIO_FALLING)
        return search->variant > 0 ? below - 1 : below / 2;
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

static int list_candidates(const SizeSearch *search, int index, Term *path, int64_t *candidates) {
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

static bool is_launchable(const SizeSearch *search) {
    g_autoptr(Substitution) bindings = search_bindings(search);
    double threads = 1;
    for (int i = 0; i < AXES; i++) {
        const Term *size = substitute(bindings, launch_extent(search->launch, i));
        if (size->high <= 0)
            return false;
        threads *= term_is_constant(size) ? (double)size->value : 1;
        bool is_free = !term_is_constant(launch_extent(search->launch, i));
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

static bool pick_from(SizeSearch *search, int index) {
    Term *path = bind_equalities(search);
    if (term_is_false(path) || (index > 0 && !is_launchable(search)))
        return false;
    if (index == search->size_count)
        return true;
    Term *size = search->sizes[index];
    if (search_bound(search, size) != size)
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

static const char *describe(const SizeSearch *search) {
    const Launch *launch = search->launch;
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < search->size_count; i++) {
        const char *name = value_name(search->analysis, search->sizes[i]);
        for (int j = 0; j < launch->kernel->parameter_count && !name; j++)
            if (term_contains(search->terms, launch->arguments[j], search->sizes[i]) &&
                search_bound(search, launch->arguments[j]) ==
                    search_bound(search, search->sizes[i]))
                name = launch->kernel->parameters[j]->name;
        const Term *value = search_bound(search, search->sizes[i]);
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

static bool applies(SizeSearch *search, Term *path) {
    if (search->scenario == SCENARIO_UNSEEN)
        return search->has_unseen;
    for (int i = 0; i < search->size_count && search_takes_unseen(search); i++)
        if (!search->sizes[i]->symbol || !search->sizes[i]->symbol->name)
            return false;
    if (search_takes_unseen(search))
        return search->has_unseen && search->size_count - search->block_size_count > 1;
    if (search->scenario != SCENARIO_LARGEST)
        return search->scenario == SCENARIO_EQUAL || search->scenario == SCENARIO_ANY ||
               search->scenario == SCENARIO_RAGGED ||
               (search->scenario == SCENARIO_FALLING && search->size_count > 0 &&
                expected_below(search, search->sizes[0])) ||
               search->size_count - search->block_size_count > 1;
    for (int i = 0; i < search->size_count; i++)
        if (tested_limit(path, search->sizes[i]) > MOST_THREADS / 32)
            return true;
    return false;
}

bool picks_make(Analysis *analysis, const Launch *launch, Scenario scenario, int variant,
                Picks *picks) {
    SizeSearch search = {.analysis = analysis,
                         .terms = analysis->terms,
                         .launch = launch,
                         .scenario = scenario,
                         .variant = variant};
    Term *path = bind_equalities(&search);
    if (launch->grid[0] && scenario != SCENARIO_ANY)
        find_free_sizes(&search);
    if (!applies(&search, path))
        return false;
    bool has_picks = search.size_count > 0 && pick_from(&search, 0);
    if (!has_picks && scenario != SCENARIO_EQUAL && scenario != SCENARIO_ANY)
        return false;
    *picks = (Picks){
        arena_adopt(analysis->arena, search_bindings(&search), (GDestroyNotify)substitution_free),
        has_picks ? describe(&search) : NULL};
    return true;
}
