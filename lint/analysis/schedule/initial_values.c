#include "lint/analysis/schedule/initial_values.h"

#include "lint/analysis/memory/contents.h"

static bool may_write(const Event *event, const Object *object) {
    if (event->transfer)
        return !event->transfer->to.object || event->transfer->to.object == object;
    return event_is_work(event) || (event->kind == EVENT_SYNC && event->presumption) ||
           ((event->kind == EVENT_ESCAPE || event->kind == EVENT_WRITE) &&
            event->pointer.object == object);
}

// The last event before the launch that may write the object; NULL for none.
static const Event *last_write(const KernelRun *run, const Object *object) {
    const Event *last = NULL;
    for (guint i = 0; run->host && i < run->host->events->len; i++) {
        const Event *event = run->host->events->pdata[i];
        if (event->launch == run->launch)
            return last;
        last = may_write(event, object) ? event : last;
    }
    return NULL;
}

static bool clears(Terms *terms, const KernelRun *run, const Event *event, int64_t offset,
                   int64_t bytes) {
    const Transfer *fill = event ? event->transfer : NULL;
    if (!fill || !fill->is_fill || !fill->to.object || fill->rows || !term_is_false(fill->value) ||
        term_and(terms, run->launch->path, event->path) != run->launch->path)
        return false;
    const Term *start = substitute(run->sizes, fill->to.offset);
    const Term *end = substitute(run->sizes, term_add(terms, fill->to.offset, fill->bytes));
    return start->high <= offset && offset + bytes <= end->low;
}

const Term *initial_value(Analysis *analysis, const KernelRun *run, const Object *object,
                          int64_t offset, int64_t bytes) {
    const Contents *contents = memory_get(run->entry_memory, object);
    const IrType *type = bytes == type_int.size    ? &type_int
                         : bytes == type_size.size ? &type_size
                                                   : NULL;
    const Term *value = contents && type ? contents_read(analysis, contents, offset, type) : NULL;
    if (value && term_is_constant(value))
        return value;
    return clears(analysis->terms, run, last_write(run, object), offset, bytes)
               ? analysis->terms->zero
               : NULL;
}

bool is_launchs_alone(const KernelRun *run, const Object *object) {
    if (!run->host || object->space != SPACE_DEVICE || !object->origin || run->has_launches)
        return false;
    const Event *first = NULL;
    for (guint i = 0; i < run->host->events->len; i++) {
        const Event *event = run->host->events->pdata[i];
        if (event->kind == EVENT_ESCAPE && event->pointer.object == object)
            return false;
        first = first || !event_is_work(event) ? first : event;
        if (event_is_work(event) &&
            (event->stream != first->stream || event->device != first->device))
            return false;
    }
    return true;
}
