#include "lint/analysis/driver/launch_sizes.h"

#include "lint/cuda/arch.h"

#include <string.h>

enum {
    MOST_BINDINGS = 48,
    MOST_CANDIDATES = 64,
    MOST_TRIES = 300,
    MOST_THREADS = 1024,
    MOST_LAUNCHED = 1 << 30,
    MOST_GOALS = 6,
    LEAST_MEMBER = 8,
};

typedef struct {
    Analysis *analysis;
    Terms *terms;
    const Launch *launch;
    Scenario scenario;
    int variant;
    Sizes sizes;
    Term *from[MOST_BINDINGS], *to[MOST_BINDINGS];
    bool is_of_work[MOST_BINDINGS]; // it holds only because of the amounts that were picked
    int binding_count, tries;
} Chooser;

static void bind(Chooser *chooser, Term *from, Term *to, bool is_of_work) {
    if (chooser->binding_count == MOST_BINDINGS)
        return;
    chooser->from[chooser->binding_count] = from;
    chooser->to[chooser->binding_count] = to;
    chooser->is_of_work[chooser->binding_count++] = is_of_work;
}

// Later bindings apply to the values of earlier ones. A value never holds what was bound before it,
// so what the substitution remembers stays true as it grows.
static Substitution *bindings_of(const Chooser *chooser, bool with_work) {
    Substitution *bindings = substitution_new(chooser->terms);
    for (int i = chooser->binding_count; i-- > 0;)
        if (with_work || !chooser->is_of_work[i])
            substitution_bind(bindings, chooser->from[i], substitute(bindings, chooser->to[i]));
    return bindings;
}

static Term *bound(const Chooser *chooser, Term *term) {
    g_autoptr(Substitution) bindings = bindings_of(chooser, true);
    return substitute(bindings, term);
}

static Term *with_last_binding(const Chooser *chooser, Term *term) {
    int last = chooser->binding_count - 1;
    return term_replace(chooser->terms, term, chooser->from[last], chooser->to[last]);
}

static bool bind_equality(Chooser *chooser, Term *difference, bool is_of_work) {
    int parts = term_part_count(difference);
    for (int i = parts; i-- > 0;) {
        Term *part = term_part(difference, i);
        int64_t factor = term_factor(difference, i);
        Term *rest = term_add_scaled(chooser->terms, difference, part, -factor);
        if (ABS(factor) == 1 && !(part->traits & TRAIT_ADDRESS) &&
            ((parts == 1 && !size_is_free(part) && !chooser->scenario.takes_unseen) ||
             part->kind == TERM_SYMBOL) &&
            !term_contains(chooser->terms, rest, part)) {
            bind(chooser, part, term_scale(chooser->terms, rest, -factor), is_of_work);
            return true;
        }
    }
    return false;
}

// Binds what the host has tested for equality. Returns what is left of its conditions.
static Term *bind_equalities(Chooser *chooser, Term *path, bool is_of_work) {
    for (int i = 0;
         i < term_conjunct_count(path) && chooser->binding_count < MOST_BINDINGS - 2 * MOST_SIZES;
         i++) {
        Term *condition = term_conjunct(path, i);
        if (condition->kind == TERM_ZERO &&
            (condition->traits & (TRAITS_FREE | TRAIT_GUESS) ||
             condition->args[0]->kind == TERM_SUM) &&
            bind_equality(chooser, condition->args[0], is_of_work))
            return bind_equalities(chooser, with_last_binding(chooser, path), is_of_work);
    }
    return path;
}

// A size of its own, to stand for a formula.
static Term *named_size(const Chooser *chooser, const Term *formula) {
    static const char key = 0;
    return unknown_function(chooser->analysis, &key, &type_int,
                            size_is_free(formula) ? TRAIT_PARAMETER : TRAIT_OPAQUE,
                            (Term *[]){term_constant(chooser->terms, formula->id)}, 1);
}

// The output size of a convolution, (in + 2 * pad - width) / stride, is a size of its own: its
// parts have ranges of their own, which alike values would not respect.
static void name_quotients(Chooser *chooser) {
    Terms *terms = chooser->terms;
    for (int axis = 0; axis < 3; axis++) {
        Term *extent = chooser->launch->grid[axis];
        g_autoptr(GPtrArray) pieces = term_pieces(terms, extent, TRAITS_FREE | TRAIT_OPAQUE);
        for (guint i = 0; i < pieces->len; i++) {
            Term *piece = pieces->pdata[i];
            if (piece->kind == TERM_DIV && !(piece->traits & ~(TRAITS_FREE | TRAIT_OPAQUE)) &&
                !term_is_constant(piece->args[1]) && term_part_count(piece->args[0]) > 2 &&
                piece != term_part(extent, 0) &&
                term_contains(terms, bound(chooser, extent), piece))
                bind(chooser, piece, named_size(chooser, piece), false);
        }
    }
}

// However a number came about, it is one size, as long as nothing else in the launch has a part in
// it.
static void name_if_apart(Chooser *chooser, Term *formula) {
    Terms *terms = chooser->terms;
    const Launch *launch = chooser->launch;
    Term *named = named_size(chooser, formula);
    for (int i = 0; i < AXES + launch->kernel->parameter_count; i++) {
        Term *other = i < AXES ? launch_extent(launch, i) : launch->arguments[i - AXES];
        const Object *buffer = i < AXES ? NULL : object_at(chooser->analysis, other);
        other = bound(chooser, buffer && buffer->size ? buffer->size : other);
        if (term_shares_symbol(terms, term_replace(terms, other, formula, named), formula,
                               SIZE_TRAITS))
            return;
    }
    bind(chooser, formula, named, false);
}

// threads = min(wanted, limit), and then (n + threads - 1) / threads.
static void name_block(Chooser *chooser) {
    Term *threads = bound(chooser, chooser->launch->block[0]);
    if (threads->count && !threads->symbol && threads->kind != TERM_SUM &&
        threads->high >= MOST_THREADS &&
        term_contains(chooser->terms, bound(chooser, chooser->launch->grid[0]), threads))
        name_if_apart(chooser, threads);
}

// n = end - begin, max(a, b) or (int)(a * scale), for the kernel and the grid alike. Alike values
// for its parts would make it zero, or say nothing of its steps.
static void name_amount(Chooser *chooser, Term *amount) {
    Terms *terms = chooser->terms;
    if ((amount->traits & TRAITS_UNCERTAIN & ~(SIZE_TRAITS | TRAIT_REAL)) ||
        (amount->traits & TRAIT_FIXED) || amount->low > 1)
        return;
    Term *grid = terms->zero, *end = NULL;
    for (int axis = 0; axis < 3; axis++)
        grid = term_add(terms, grid, bound(chooser, chooser->launch->grid[axis]));
    bool is_difference = false, is_in_grid = true;
    for (int i = 0; i < term_part_count(amount); i++) {
        Term *part = term_part(amount, i);
        end = part->kind == TERM_SYMBOL && term_factor(amount, i) == 1 ? part : end;
        is_difference |= term_factor(amount, i) < 0;
        is_in_grid &= term_contains(terms, grid, part);
    }
    if (is_in_grid && is_difference && end &&
        !term_contains(terms, term_sub(terms, end, amount), end))
        bind(chooser, end,
             term_add(terms, term_sub(terms, end, amount), named_size(chooser, amount)), false);
    else if (is_in_grid && (amount->kind == TERM_MAX || amount->kind == TERM_REAL_OP))
        name_if_apart(chooser, amount);
}

// A block of min(n, 256) threads is taken at its largest.
static Term *with_full_block(Terms *terms, Term *count, Term *block, const Term *size) {
    Term *threads = term_part(block, 0);
    Valuation large = {.terms = terms};
    valuation_complete(&large, threads, 1 << 20);
    return threads->count && !threads->symbol && term_contains(terms, threads, size)
               ? term_replace(terms, count, threads,
                              term_constant(terms, valuation_of(&large, threads)))
               : count;
}

// How all the extents together step with the size. A test that was not followed may be what rules
// ragged sizes out.
static Steps steps_of(const Chooser *chooser, const Size *size) {
    Terms *terms = chooser->terms;
    Steps all = {.period = 1};
    g_autoptr(Substitution) shape = bindings_of(chooser, false);
    for (int i = 0; i < AXES + (size->count != NULL); i++) {
        Term *count = i < AXES ? launch_extent(chooser->launch, i) : size->count;
        count = with_full_block(terms, substitute(shape, count),
                                substitute(shape, chooser->launch->block[0]), size->symbol);
        Steps own = term_contains(terms, count, size->symbol)
                        ? plain_steps(terms, count, size->symbol)
                        : (Steps){0};
        if (own.period &&
            (own.rounds_up ? !all.rounds_up || own.period < all.period : !all.rounds_up))
            all = own.rounds_up ? own
                                : (Steps){.period = MAX(integer_lcm(all.period, own.period), 1)};
    }
    g_autoptr(GPtrArray) guesses = term_symbols(terms, chooser->launch->path, TRAIT_GUESS);
    for (guint i = 0; i < guesses->len; i++)
        all.rounds_up &= guesses->pdata[i] == size->symbol ||
                         !term_contains(terms, guesses->pdata[i], size->symbol);
    return all;
}

// Whether the count is made from other amounts too, so that its steps are not this one's alone.
static bool shares_count(const Chooser *chooser, const Size *size) {
    for (int i = chooser->sizes.block_count; i < chooser->sizes.count; i++)
        if (&chooser->sizes.items[i] != size &&
            term_contains(chooser->terms, size->count, chooser->sizes.items[i].symbol))
            return true;
    return false;
}

// The friendliest value near `scale`. That is a multiple of what the host divides by, unless the
// host rounds up: then it has half a step over.
static int64_t value_near(const Chooser *chooser, const Size *size, Steps steps, int64_t scale) {
    int amounts = chooser->sizes.count - chooser->sizes.block_count;
    int64_t whole = (scale + steps.period - 1) / steps.period * steps.period;
    if (!steps.rounds_up)
        return steps.period <= 64 * MOST_THREADS ? whole : scale;
    if (!shares_count(chooser, size))
        return whole + steps.period / 2 + chooser->scenario.is_ragged;
    return scale + (amounts < 4 ? 4 : amounts < 7 ? 2 : 1);
}

// Enough for a fixed grid to stride over, but not so much that a buffer passes 1 GiB.
static int64_t large_count(const Chooser *chooser, const Term *count) {
    int64_t value = term_contains(chooser->terms, chooser->launch->shared_bytes, count)
                        ? MOST_THREADS << chooser->variant
                        : 1 << 22;
    for (int i = 0; i < chooser->launch->kernel->parameter_count; i++) {
        const Object *object = object_at(chooser->analysis, chooser->launch->arguments[i]);
        while (object && object->size && value > 1 &&
               term_factor_of(object->size, count) > (INT64_C(1) << 30) / value)
            value /= 2;
    }
    return value;
}

// Where the sizes multiply, or a block is made of one, a large probe has to be smaller. `*first`
// gets the number near which multiples are looked for.
static int list_probes(const Chooser *chooser, const Size *size, int64_t *candidates,
                       int64_t *first) {
    int amounts = 0, count = 0;
    for (int i = 0; i < chooser->sizes.count; i++)
        amounts += !chooser->sizes.items[i].is_block && chooser->sizes.items[i].count;
    int64_t number = chooser->scenario.probe;
    if (chooser->scenario.slope &&
        term_contains(chooser->terms, chooser->launch->shared_bytes, size->symbol))
        number = (number - 3) / 2 + 3;
    for (int i = 2; i < amounts && size->count; i++)
        number = (number - 3) / 8 / 32 * 32 + 3;
    for (*first = number; count == 0 || number > 3; number = (number - 3) / 4 / 32 * 32 + 3)
        candidates[count++] = number;
    return count;
}

static int list_amounts(const Chooser *chooser, int index, Term *path, int64_t *candidates) {
    // Smaller where many sizes multiply; the second variant makes sure that smallness is no cause.
    static const int64_t scales[][7] = {{1024, 1024, 128, 32, 16, 8, 4},
                                        {2048, 2048, 512, 64, 32, 16, 8}};
    const Size *size = &chooser->sizes.items[index];
    int amounts = chooser->sizes.count - chooser->sizes.block_count, count = 0;
    int64_t limit = tested_limit(path, size->symbol);
    int64_t scale =
        sloped_size(scales[chooser->variant > 0][MIN(amounts, 7) - 1], chooser->scenario.slope,
                    index - chooser->sizes.block_count, amounts);
    Steps steps = steps_of(chooser, size);
    if (limit && (chooser->scenario.is_at_limits || !size->count))
        candidates[count++] = limit;
    int64_t preferred =
        size->count ? value_near(chooser, size, steps, scale) : large_count(chooser, size->symbol);
    if (chooser->scenario.probe)
        count = list_probes(chooser, size, candidates, &preferred);
    candidates[count++] = preferred;
    if (limit && preferred > limit) {
        int64_t ragged = limit > 64 ? (limit - 5) / 8 * 8 + 4 : limit;
        candidates[count++] = steps.rounds_up ? ragged - (ragged % steps.period == 0)
                                              : limit / steps.period * steps.period;
    }
    g_autoptr(GPtrArray) pieces = term_pieces(chooser->terms, path, SIZE_TRAITS);
    for (guint i = 0; i < pieces->len && count < MOST_CANDIDATES / 4; i++) {
        const Term *piece = pieces->pdata[i];
        int64_t divisor =
            piece->kind == TERM_MOD && piece->args[0] == size->symbol ? piece->args[1]->high : 0;
        if (divisor > 0 && divisor < MOST_LAUNCHED)
            candidates[count++] = (preferred / divisor + 1) * divisor;
    }
    // The other side of a comparison is looked for by halving, and then by doubling.
    if (chooser->scenario.goal && term_contains(chooser->terms, path, size->symbol)) {
        for (int64_t value = scale / 2; value > 1; value /= 2)
            candidates[count++] =
                value >= steps.period ? value_near(chooser, size, steps, value) : value;
        for (int64_t value = scale * 2; value < MOST_LAUNCHED; value *= 4)
            candidates[count++] = value_near(chooser, size, steps, value);
        candidates[count++] = preferred + 1;
    }
    return count;
}

static int list_candidates(const Chooser *chooser, int index, Term *path, int64_t *candidates) {
    static const int64_t usual[] = {256, 128, 64, 32, 1024, 4096, 16, 8, 4, 2, 1, 65536};
    const Size *size = &chooser->sizes.items[index];
    int count = size->is_block ? 0 : list_amounts(chooser, index, path, candidates);
    if (size->is_block && chooser->scenario.is_at_limits && tested_limit(path, size->symbol))
        candidates[count++] = tested_limit(path, size->symbol);
    if (size->is_block && size->is_dimension && chooser->scenario.probe)
        count = list_probes(chooser, size, candidates, &(int64_t){0});
    // A block's y or z may count a few things, such as the dimensions of a problem.
    if (size->is_block && chooser->variant > 0)
        candidates[count++] =
            term_contains(chooser->terms, bound(chooser, chooser->launch->block[0]), size->symbol)
                ? 32
                : 2;
    for (size_t i = 0; i < G_N_ELEMENTS(usual) && count < MOST_CANDIDATES; i++)
        candidates[count++] = usual[i];
    for (int i = 0; i < term_conjunct_count(path) && count + 2 <= MOST_CANDIDATES; i++) {
        Term *condition = term_conjunct(path, i);
        if (condition->count == 1 && term_factor_of(condition->args[0], size->symbol) &&
            ABS(term_offset(condition->args[0])) < INT32_MAX) {
            candidates[count++] = ABS(term_offset(condition->args[0]));
            candidates[count++] = ABS(term_offset(condition->args[0])) * 2;
        }
    }
    return count;
}

static bool is_launchable(const Chooser *chooser) {
    g_autoptr(Substitution) bindings = bindings_of(chooser, true);
    double threads = 1;
    for (int i = 0; i < AXES; i++) {
        const Term *size = substitute(bindings, launch_extent(chooser->launch, i));
        if (size->high <= 0)
            return false;
        threads *= term_is_constant(size) ? (double)size->value : 1;
        if (!term_is_constant(launch_extent(chooser->launch, i)) &&
            !chooser->scenario.is_at_limits && threads > (i < 3 ? MOST_THREADS : MOST_LAUNCHED) &&
            (i < 3 || chooser->variant == 0))
            return false;
    }
    for (int i = 0; i < chooser->launch->kernel->parameter_count; i++) {
        const Object *object = object_at(chooser->analysis, chooser->launch->arguments[i]);
        if (object && object->size && !term_is_constant(object->size) &&
            substitute(bindings, object->size)->low > LARGEST_GPU_BYTES)
            return false;
    }
    return true;
}

// `path` is what the bindings so far leave of the host's conditions and the goal.
static bool pick_from(Chooser *chooser, int index, Term *path) {
    path = bind_equalities(chooser, path, index > chooser->sizes.block_count);
    if (term_is_false(path) || (index > 0 && !is_launchable(chooser)))
        return false;
    if (index == chooser->sizes.count)
        return true;
    const Size *size = &chooser->sizes.items[index];
    for (int i = 0; i < chooser->binding_count; i++)
        if (chooser->from[i] == size->symbol)
            return pick_from(chooser, index + 1, path);
    bool is_member = chooser->scenario.goal && size->symbol->count && !size->is_block;
    int64_t candidates[MOST_CANDIDATES];
    int count = list_candidates(chooser, index, path, candidates),
        bindings = chooser->binding_count;
    for (int i = 0; i < count && chooser->tries++ < MOST_TRIES; i++) {
        chooser->binding_count = bindings;
        if (candidates[i] < size->symbol->low || candidates[i] > size->symbol->high)
            continue;
        bind(chooser, size->symbol, term_constant(chooser->terms, candidates[i]), !size->is_block);
        if (pick_from(chooser, index + 1, with_last_binding(chooser, path)) &&
            !(is_member && candidates[i] < LEAST_MEMBER &&
              presume(chooser->analysis, PRESUMED_USUAL_MEMBERS, chooser->launch->span)))
            return true;
    }
    chooser->binding_count = bindings;
    return false;
}

static bool has_remainder(Terms *terms, Term *test) {
    g_autoptr(GPtrArray) pieces = term_pieces(terms, test, SIZE_TRAITS);
    for (guint i = 0; i < pieces->len; i++)
        if (((const Term *)pieces->pdata[i])->kind == TERM_MOD)
            return true;
    return false;
}

static void add_choices(Terms *terms, GPtrArray *choices, Term *term, bool with_remainders) {
    g_autoptr(GPtrArray) pieces = term_pieces(terms, term, SIZE_TRAITS);
    for (guint i = 0; i < pieces->len && choices->len < MOST_BINDINGS; i++) {
        Term *piece = pieces->pdata[i];
        if ((piece->kind == TERM_CHOICE || piece->kind == TERM_MIN || piece->kind == TERM_MAX) &&
            !g_ptr_array_find(choices, piece, NULL) &&
            (with_remainders || piece->kind != TERM_CHOICE ||
             !has_remainder(terms, piece->args[0])))
            g_ptr_array_add(choices, piece);
    }
}

// The host's branches that a launch's shape and buffers depend on. The caller frees the list.
static GPtrArray *shaping_choices(Analysis *analysis, const Launch *launch) {
    GPtrArray *choices = g_ptr_array_new();
    if (!launch->grid[0])
        return choices;
    // The steps of a grid are the footprints' business.
    for (int i = 0; i < AXES; i++)
        add_choices(analysis->terms, choices, launch_extent(launch, i), i < 3);
    add_choices(analysis->terms, choices, launch->shared_bytes, false);
    for (int i = 0; i < launch->kernel->parameter_count; i++) {
        const Object *object = object_at(analysis, launch->arguments[i]);
        if (object && object->size && !object->tensor)
            add_choices(analysis->terms, choices, object->size, false);
    }
    return choices;
}

// threads = length <= 64 ? 64 : length <= 128 ? 128 : 256, where `length` cannot be picked.
// Takes one arm of each such branch of the host. Returns what they assume; NULL if none can.
static Term *choose_arms(Chooser *chooser) {
    Terms *terms = chooser->terms;
    Solver *solver = chooser->analysis->solver;
    g_autoptr(Substitution) picks = bindings_of(chooser, true);
    Term *assumed = substitute(picks, chooser->scenario.goal), *path = chooser->launch->path;
    Model model;
    if (term_is_constant(assumed))
        return assumed;
    if (SOLVE(solver, &model, assumed,
              term_conjuncts_without(terms, substitute(picks, path), TRAIT_GUESS)) != ANSWER_YES)
        return NULL;
    Term *arms = chooser->scenario.goal;
    g_autoptr(GPtrArray) unknowns = term_symbols(terms, assumed, SIZE_TRAITS);
    g_autoptr(GPtrArray) choices = shaping_choices(chooser->analysis, chooser->launch);
    for (guint i = 0; i < choices->len && unknowns->len; i++) {
        Term *test = ((Term *)choices->pdata[i])->args[0], *left = substitute(picks, test);
        if (((Term *)choices->pdata[i])->kind != TERM_CHOICE || term_is_constant(left) ||
            !term_contains(terms, test, unknowns->pdata[0]))
            continue;
        if (chooser->binding_count + 2 > MOST_BINDINGS)
            return NULL;
        bool holds = model_value(&model, left);
        assumed = term_and(terms, assumed, holds ? left : term_not(terms, left));
        arms = term_and(terms, arms, holds ? test : term_not(terms, test));
        bind(chooser, test, term_constant(terms, holds), false);
        bind(chooser, term_not(terms, test), term_constant(terms, !holds), false);
    }
    // The model knew neither the guesses nor the equalities that are bound.
    return SOLVE(solver, NULL, arms, path) == ANSWER_NO ? NULL : assumed;
}

static const char *describe(const Chooser *chooser) {
    const Launch *launch = chooser->launch;
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(Substitution) shape = bindings_of(chooser, false);
    for (int i = 0; i < chooser->sizes.count; i++) {
        Term *size = chooser->sizes.items[i].symbol;
        const char *name = value_name(chooser->analysis, size);
        const Term *value = bound(chooser, size);
        for (int j = 0; j < launch->kernel->parameter_count && !name; j++)
            if (term_contains(chooser->terms, substitute(shape, launch->arguments[j]), size) &&
                bound(chooser, launch->arguments[j]) == value)
                name = launch->kernel->parameters[j]->name;
        if (!name || !term_is_constant(value))
            continue;
        g_autofree char *item = g_strdup_printf(" %s = %" G_GINT64_FORMAT ",", name, value->value);
        // Members of two objects may have one name.
        g_autofree char *namesake = g_strdup_printf(" %s = ", name);
        if (!strstr(text->str, item))
            g_string_append_printf(text, "%s%s", strstr(text->str, namesake) ? " another" : "",
                                   item);
    }
    if (!text->len)
        return "sizes that the host allows";
    return arena_strdup(chooser->analysis->arena, g_string_truncate(text, text->len - 1)->str + 1);
}

static bool applies(const Chooser *chooser, Term *path) {
    const Sizes *sizes = &chooser->sizes;
    Scenario scenario = chooser->scenario;
    bool has_limit = false, are_named = true;
    for (int i = 0; i < sizes->count; i++) {
        has_limit |= tested_limit(path, sizes->items[i].symbol) > MOST_THREADS / 32;
        are_named &= sizes->items[i].symbol->symbol->name != NULL;
    }
    // Two numbers from unseen code are known to be separate only if they are parameters.
    return (!scenario.takes_unseen || (sizes->has_unseen && (!scenario.slope || are_named))) &&
           (!scenario.slope || sizes->count - sizes->block_count > 1) &&
           (!scenario.is_at_limits || has_limit);
}

static Substitution *lasting_bindings(const Chooser *chooser, bool with_work) {
    return arena_adopt(chooser->analysis->arena, bindings_of(chooser, with_work),
                       (GDestroyNotify)substitution_free);
}

bool choose_sizes(Analysis *analysis, const Launch *launch, const KernelRun *symbolic,
                  Scenario scenario, int variant, Choice *choice) {
    Chooser chooser = {analysis, analysis->terms, launch, scenario, .variant = variant};
    Term *path = bind_equalities(&chooser, launch->path, false);
    if (launch->grid[0]) {
        name_block(&chooser);
        name_quotients(&chooser);
        for (int i = 0; i < launch->kernel->parameter_count &&
                        chooser.binding_count < MOST_BINDINGS - 2 * MOST_SIZES;
             i++)
            if (launch->kernel->parameters[i]->type->kind == TYPE_INT)
                name_amount(&chooser, bound(&chooser, launch->arguments[i]));
        g_autoptr(Substitution) known = bindings_of(&chooser, true);
        chooser.sizes = launch_sizes(analysis, launch, symbolic, known, scenario);
    }
    if (!applies(&chooser, path))
        return false;
    bool has_picks = chooser.sizes.count > 0 &&
                     pick_from(&chooser, 0,
                               bound(&chooser, scenario.goal ? term_and(analysis->terms,
                                                                        launch->path, scenario.goal)
                                                             : launch->path));
    bool is_plain = !scenario.slope && !scenario.takes_unseen && !scenario.is_at_limits &&
                    !scenario.probe && !scenario.is_ragged;
    if (!has_picks && (!is_plain || (scenario.goal && chooser.sizes.count)))
        return false;
    *choice = (Choice){.values = {.terms = analysis->terms},
                       .assumed = scenario.goal ? choose_arms(&chooser) : analysis->terms->one,
                       .description = has_picks       ? describe(&chooser)
                                      : scenario.goal ? "one arm of the host's branches"
                                                      : NULL};
    // A block of min(n, 256) threads is held at its value while `n` varies.
    for (int axis = 0; axis < 3 && has_picks; axis++) {
        Term *threads = term_part(launch->block[axis], 0);
        if (threads->count && !threads->symbol)
            bind(&chooser, threads, bound(&chooser, threads), false);
    }
    choice->all = lasting_bindings(&chooser, true);
    choice->shape = lasting_bindings(&chooser, false);
    for (int i = 0; i < chooser.binding_count; i++) {
        const Term *value = substitute(choice->all, chooser.from[i]);
        if (chooser.is_of_work[i] && chooser.from[i]->symbol && term_is_constant(value))
            valuation_set(&choice->values, chooser.from[i], value->value);
    }
    return choice->assumed && !term_is_false(choice->assumed);
}

static void add_goals(Terms *terms, GPtrArray *goals, Term *test, Substitution *plain,
                      bool may_split) {
    const Term *taken = substitute(plain, test);
    for (int side = 0; side < 2 && !(test->traits & ~(TRAITS_FREE | TRAIT_OPAQUE)); side++) {
        Term *goal = side ? test : term_not(terms, test);
        if ((term_is_constant(taken) ? term_is_true(taken) != side : may_split) &&
            !term_is_constant(goal) && goals->len < MOST_GOALS &&
            !g_ptr_array_find(goals, goal, NULL))
            g_ptr_array_add(goals, goal);
    }
}

GPtrArray *goals_left(Analysis *analysis, const Launch *launch, const KernelRun *symbolic,
                      Substitution *plain) {
    Terms *terms = analysis->terms;
    GPtrArray *goals = g_ptr_array_new();
    g_autoptr(GPtrArray) choices = shaping_choices(analysis, launch);
    for (guint i = 0; i < choices->len; i++) {
        const Term *piece = choices->pdata[i];
        bool is_branch = piece->kind == TERM_CHOICE;
        add_goals(terms, goals,
                  is_branch ? piece->args[0] : term_le(terms, piece->args[0], piece->args[1]),
                  plain, is_branch);
    }
    for (guint i = 0; symbolic && i < symbolic->accesses->len; i++) {
        Term *guard = ((const Access *)symbolic->accesses->pdata[i])->guard;
        for (int j = 0; j < term_conjunct_count(guard); j++)
            if (term_is_false(substitute(plain, term_conjunct(guard, j))))
                add_goals(terms, goals, term_conjunct(guard, j), plain, false);
    }
    return goals;
}
