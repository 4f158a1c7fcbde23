#include "lint/analysis/host/library_faults.h"

#include "lint/analysis/host/timeline.h"
#include "lint/analysis/kernel/witness.h"

enum { MOST_SIZES = 5, LEAST_SIZE = 96, SAMPLED_TRAITS = TRAITS_FREE | TRAIT_OPAQUE };

static bool is_dimension(Terms *terms, const LibraryCall *call, const Term *size) {
    for (guint i = 0; i < call->dimensions->len; i++)
        if (term_contains(terms, call->dimensions->pdata[i], size))
            return true;
    return false;
}

static Sample try_sample(Analysis *analysis, const Event *event, Term *condition,
                         const GPtrArray *sizes, int slope) {
    Terms *terms = analysis->terms;
    Valuation values = valuation_sloped(terms, sizes, LEAST_SIZE, slope);
    for (int i = 0; i < values.count; i++)
        if (values.values[i] > values.sizes[i]->high)
            return (Sample){0};
    Term *there = valuation_apply(&values, condition);
    bool is_found = !(there->traits & TRAITS_UNCERTAIN) &&
                    SOLVE(analysis->solver, NULL, there,
                          term_conjuncts_without(terms, valuation_apply(&values, event->path),
                                                 TRAIT_OPAQUE | TRAIT_GUESS)) == ANSWER_YES;
    return (Sample){is_found, values, valuation_text(&values, analysis->arena)};
}

// A caller may give any dimensions. Those from unseen code may be tied, so all samples must agree.
Sample library_sample(Analysis *analysis, const Event *event, Term *condition) {
    static const int slopes[] = {0, 1, -1};
    Terms *terms = analysis->terms;
    g_autoptr(GPtrArray) sizes = term_symbols(terms, condition, SAMPLED_TRAITS);
    bool needs_all = condition->traits & TRAIT_OPAQUE;
    bool is_askable =
        !term_is_false(condition) && sizes->len <= MOST_SIZES && !(condition->traits & TRAIT_OPEN);
    for (guint i = 0; i < sizes->len; i++)
        is_askable &= is_dimension(terms, event->library, sizes->pdata[i]);
    Sample sample = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(slopes) && is_askable; i++) {
        sample = try_sample(analysis, event, condition, sizes, slopes[i]);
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
    // A count from unseen code may be chosen to suit a fixed buffer.
    if (!extent->bytes || !object->size || object->space == SPACE_HOST ||
        (term_is_constant(object->size) && (extent->bytes->traits & TRAIT_OPAQUE)))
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
