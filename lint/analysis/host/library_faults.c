#include "lint/analysis/host/library_faults.h"

#include "lint/analysis/host/timeline.h"
#include "lint/analysis/kernel/witness.h"

#include <inttypes.h>

enum {
    MOST_SIZES = 5,
    BASE_SIZE = 96,
    SIZE_STEP = 64,
    SAMPLED_TRAITS = TRAITS_FREE | TRAIT_OPAQUE
};

static bool is_dimension(Terms *terms, const LibraryCall *call, const Term *size) {
    for (guint i = 0; i < call->dimensions->len; i++)
        if (term_contains(terms, call->dimensions->pdata[i], size))
            return true;
    return false;
}

// Sizes are all alike with a step of zero, and else rise or fall.
static Sample try_sample(Analysis *analysis, const Event *event, Term *condition,
                         const GPtrArray *sizes, int step) {
    Terms *terms = analysis->terms;
    Substitution *values =
        arena_adopt(analysis->arena, substitution_new(terms), (GDestroyNotify)substitution_free);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < sizes->len; i++) {
        Term *size = sizes->pdata[i];
        int64_t value =
            BASE_SIZE + SIZE_STEP * (int64_t)(step < 0 ? sizes->len - 1 - i : i) * ABS(step);
        if (value > size->high)
            return (Sample){0};
        substitution_bind(values, size, term_constant(terms, value));
        if (size->symbol->name)
            g_string_append_printf(text, "%s%s = %" PRId64, text->len ? ", " : "",
                                   size->symbol->name, value);
    }
    Term *there = substitute(values, condition);
    bool is_found = !(there->traits & TRAITS_UNCERTAIN) &&
                    SOLVE(analysis->solver, NULL, there,
                          term_conjuncts_without(terms, substitute(values, event->path),
                                                 TRAIT_OPAQUE | TRAIT_GUESS)) == ANSWER_YES;
    return (Sample){is_found, values, text->len ? arena_strdup(analysis->arena, text->str) : NULL};
}

// A caller may give any dimensions. Those from unseen code may be tied, so all samples must agree.
Sample library_sample(Analysis *analysis, const Event *event, Term *condition) {
    static const int steps[] = {0, 1, -1};
    Terms *terms = analysis->terms;
    g_autoptr(GPtrArray) sizes = term_symbols(terms, condition, SAMPLED_TRAITS);
    bool needs_all = condition->traits & TRAIT_OPAQUE;
    bool is_askable =
        !term_is_false(condition) && sizes->len <= MOST_SIZES && !(condition->traits & TRAIT_OPEN);
    for (guint i = 0; i < sizes->len; i++)
        is_askable &= is_dimension(terms, event->library, sizes->pdata[i]);
    Sample sample = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(steps) && is_askable; i++) {
        sample = try_sample(analysis, event, condition, sizes, steps[i]);
        if (sample.is_found != needs_all)
            break;
    }
    sample.is_found = sample.is_found && event_can_happen(analysis, event);
    return sample;
}

Term *extent_overruns(Analysis *analysis, const Extent *extent) {
    Terms *terms = analysis->terms;
    const Object *object = extent->pointer.object;
    Term *offset = extent->pointer.offset;
    if (!extent->bytes || !object->size || object->space == SPACE_HOST)
        return terms->zero;
    Term *excess = term_sub(terms, term_add(terms, offset, extent->bytes), object->size);
    return term_and(terms, term_lt(terms, terms->zero, with_real_pitches(analysis, NULL, excess)),
                    term_is_constant(excess) ? terms->one
                                             : term_lt(terms, terms->zero, extent->bytes));
}

Term *extent_is_misaligned(Terms *terms, const Extent *extent) {
    if (extent->alignment < 2 || extent->pointer.object->is_indirect)
        return terms->zero;
    return term_truth(
        terms, term_mod(terms, extent->pointer.offset, term_constant(terms, extent->alignment)));
}
