#include "lint/analysis/kernel/implied_extent.h"

#include "lint/analysis/memory/tensor_memory.h"

// A count less one, or a part of it, is rather a part of the buffer.
static bool counts_whole(Term *bytes) {
    for (int i = 0; i < term_part_count(bytes); i++)
        if (term_factor(bytes, i) < 0 ||
            (term_part(bytes, i)->kind != TERM_SYMBOL && term_part(bytes, i)->kind != TERM_PRODUCT))
            return false;
    return term_offset(bytes) >= 0;
}

ImpliedExtent implied_extent(Analysis *analysis, const KernelRun *run, const Object *object) {
    ImpliedExtent extent = {.is_whole = true};
    for (guint i = 0; run->host && i < run->host->events->len; i++) {
        const Event *event = run->host->events->pdata[i];
        const Transfer *transfer = event->transfer;
        if (!transfer || (transfer->to.object != object && transfer->from.object != object))
            continue;
        Term *offset = transfer->to.object == object ? transfer->to.offset : transfer->from.offset;
        const Term *end =
            substitute(run->sizes, term_add(analysis->terms, offset, transfer->bytes));
        extent.is_whole &= !transfer->rows && term_is_false(offset) && term_is_constant(end) &&
                           transfer->was_scaled && !term_is_constant(transfer->bytes) &&
                           counts_whole(transfer->bytes) &&
                           (!extent.bytes || extent.bytes == end->value);
        if (!transfer->rows && term_is_constant(end) && end->value > extent.bytes) {
            extent.bytes = end->value;
            extent.span = event->span;
        }
    }
    extent.is_whole &= extent.bytes > 0;
    return extent;
}

ImpliedExtent extent_by_shape(const KernelRun *run, const Object *object) {
    const Term *count = object->tensor && object->tensor->least_count && !object->size
                            ? substitute(run->sizes, object->tensor->least_count)
                            : NULL;
    if (!count || !term_is_constant(count) || term_is_constant(object->tensor->least_count))
        return (ImpliedExtent){0};
    return (ImpliedExtent){.bytes = count->value * object->element_size, .is_whole = true};
}
