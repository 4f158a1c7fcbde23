#include "lint/analysis/memory/valuation.h"

static int position(const Valuation *valuation, const Term *size) {
    int i = 0;
    while (i < valuation->count && valuation->sizes[i] != size)
        i++;
    return i;
}

bool valuation_has(const Valuation *valuation, const Term *size) {
    return position(valuation, size) < valuation->count;
}

void valuation_set(Valuation *valuation, Term *size, int64_t value) {
    int i = position(valuation, size);
    if (i == MOST_VALUED)
        return;
    valuation->count = MAX(valuation->count, i + 1);
    valuation->sizes[i] = size;
    valuation->values[i] = value;
}

void valuation_complete(Valuation *valuation, Term *term, int64_t value) {
    g_autoptr(GPtrArray) unknowns = term_symbols(valuation->terms, term, TRAITS_UNCERTAIN);
    for (guint i = 0; i < unknowns->len; i++) {
        Term *unknown = unknowns->pdata[i];
        if (!valuation_has(valuation, unknown))
            valuation_set(
                valuation, unknown,
                CLAMP(unknown->traits & TRAITS_VARYING ? 0 : value, unknown->low, unknown->high));
    }
}

int64_t valuation_of(const Valuation *valuation, Term *term) {
    // To a model, arithmetic in floating point is one unknown.
    if (term->traits & TRAIT_REAL)
        term = valuation_apply(valuation, term);
    return model_value(&(Model){valuation->terms, valuation->count, (Term **)valuation->sizes,
                                (int64_t *)valuation->values},
                       term);
}

int64_t valuation_with(Valuation valuation, Term *size, int64_t value, Term *term) {
    valuation_set(&valuation, size, value);
    return valuation_of(&valuation, term);
}

Substitution *valuation_bindings(const Valuation *valuation) {
    Substitution *bindings = substitution_new(valuation->terms);
    for (int i = 0; i < valuation->count; i++)
        substitution_bind(bindings, valuation->sizes[i],
                          term_constant(valuation->terms, valuation->values[i]));
    return bindings;
}

Term *valuation_apply(const Valuation *valuation, Term *term) {
    g_autoptr(Substitution) numbers = valuation_bindings(valuation);
    return substitute(numbers, term);
}

Valuation valuation_sloped(Terms *terms, const GPtrArray *sizes, int64_t least, int slope) {
    Valuation valuation = {.terms = terms};
    for (int i = 0; i < (int)sizes->len; i++)
        valuation_set(&valuation, sizes->pdata[i], sloped_size(least, slope, i, (int)sizes->len));
    return valuation;
}

const char *valuation_text(const Valuation *valuation, Arena *arena) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < valuation->count; i++)
        if (valuation->sizes[i]->symbol->name)
            g_string_append_printf(text, "%s%s = %" G_GINT64_FORMAT, text->len ? ", " : "",
                                   valuation->sizes[i]->symbol->name, valuation->values[i]);
    return text->len ? arena_strdup(arena, text->str) : NULL;
}

static int64_t gain_from(const Valuation *valuation, Term *term, Term *size, int64_t start,
                         int64_t period) {
    return valuation_with(*valuation, size, start + period, term) -
           valuation_with(*valuation, size, start, term);
}

// -1 for a term without the size.
static int64_t period_of(const Valuation *valuation, Term *term, Term *size, GHashTable *known) {
    void *found;
    if (term == size || term_is_leaf(term) || !(term->traits & size->traits))
        return term == size ? 1 : -1;
    if (g_hash_table_lookup_extended(known, term, NULL, &found))
        return GPOINTER_TO_INT(found);
    int64_t period = -1;
    for (int i = 0; i < term->count; i++) {
        int64_t own = period_of(valuation, term->args[i], size, known);
        period = own < 0 ? period : integer_lcm(ABS(period), own);
    }
    if ((term->kind == TERM_DIV || term->kind == TERM_MOD) && period > 0) {
        int64_t divisor = valuation_of(valuation, term->args[1]);
        int64_t gain = gain_from(valuation, term->args[0], size, period, period);
        if (gain != gain_from(valuation, term->args[0], size, 2 * period, period))
            gain = 1;
        bool is_steady = divisor > 0 && divisor < INT32_MAX &&
                         period_of(valuation, term->args[1], size, known) < 0;
        period = is_steady ? integer_lcm(1, divisor / integer_gcd(divisor, gain) * period) : 0;
    }
    g_hash_table_insert(known, term, GINT_TO_POINTER(period));
    return period;
}

int64_t valuation_period(const Valuation *valuation, Term *term, Term *size) {
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    return ABS(period_of(valuation, term, size, known));
}

// How far the count is above its trend, in parts of a period.
static int64_t slack_at(const Valuation *valuation, Term *count, Term *size, const Steps *steps,
                        int64_t value) {
    return valuation_with(*valuation, size, value, count) * steps->period - steps->gain * value;
}

Steps valuation_steps(const Valuation *valuation, Term *count, Term *size, int64_t stride) {
    enum { MOST_TRIED = 4096 };
    Steps steps = {.period = valuation_period(valuation, count, size)};
    int64_t period = steps.period, value = MAX(valuation_of(valuation, size), period);
    if (!period)
        return steps;
    int64_t round = value / period * period;
    steps.gain = gain_from(valuation, count, size, round, period);
    steps.full = (value - round) % stride ? value : round;
    if (steps.gain <= 0 || steps.gain > INT32_MAX)
        return (Steps){0};
    // A count that grows faster than the size, as over n * n, is exact at whole periods.
    if (gain_from(valuation, count, size, round + period, period) > steps.gain) {
        steps.rounds_up = valuation_with(*valuation, size, 1, count) > 0;
        return steps;
    }
    int64_t least = slack_at(valuation, count, size, &steps, steps.full);
    bool is_tight = !least && steps.gain == 1 &&
                    slack_at(valuation, count, size, &steps, steps.full + stride) > 0;
    for (int64_t i = 0; !is_tight && i < MIN(period / stride, MOST_TRIED); i++) {
        int64_t tried = value + i * stride, slack = slack_at(valuation, count, size, &steps, tried);
        if (slack < least) {
            least = slack;
            steps.full = tried;
        }
    }
    steps.rounds_up = period > 1 && -2 * least < period;
    return steps;
}

Steps plain_steps(Terms *terms, Term *count, Term *size) {
    // Any other unknown beside a `min` is a limit, and out of the way.
    enum { FAR_LIMIT = 1 << 20, WIDEST_VECTOR = 16 };
    Valuation ones = {.terms = terms};
    valuation_set(&ones, size, 1);
    Valuation far = ones, zeros = ones;
    valuation_complete(&ones, count, 1);
    Steps steps = valuation_steps(&ones, count, size, 1);
    // Another size may count whole vectors, as in rows * (columns / 4).
    for (int64_t least = 2; least <= WIDEST_VECTOR && !steps.period && ones.count > 1; least *= 2) {
        Valuation vectors = far;
        valuation_complete(&vectors, count, least);
        steps = valuation_steps(&vectors, count, size, 1);
    }
    valuation_complete(&far, count, FAR_LIMIT);
    if (!steps.period && far.count > 1)
        steps = valuation_steps(&far, count, size, 1);
    // Other sizes may be factors of this one, or be added to it.
    valuation_complete(&zeros, count, 0);
    Steps alone = steps.rounds_up && steps.full % steps.period && zeros.count > 1
                      ? valuation_steps(&zeros, count, size, 1)
                      : steps;
    steps.is_exact = alone.period && alone.full % alone.period == 0;
    return steps;
}

int64_t tested_limit(Term *path, const Term *size) {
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
