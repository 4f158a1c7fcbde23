// PTX ISA, griddepcontrol: the predecessor's stores are complete and visible only after the wait,
// whether or not it has let its dependents start.
#include "lint/analysis/host/dependent_launches.h"

#include "lint/analysis/host/timeline.h"

// Anything else in the stream, and any wait of the host, puts the launch in full order.
static const Event *predecessor_of(Analysis *analysis, const HostWalk *host, guint index) {
    const Event *launch = host->events->pdata[index];
    for (guint i = index; i-- > 0;) {
        const Event *event = host->events->pdata[i];
        bool may_order = event_kind_is_in_stream(event->kind);
        if (!may_order || term_is_false(term_and(analysis->terms, event->path, launch->path)) ||
            (event->launch && event->stream != launch->stream && handle_of(event->stream)))
            continue;
        return event->launch && event->stream == launch->stream ? event : NULL;
    }
    return NULL;
}

static bool may_meet(Analysis *analysis, const Access *write, const Access *early) {
    Terms *terms = analysis->terms;
    if (!early->offset || (write->offset->traits & TRAITS_UNCERTAIN))
        return true;
    return SOLVE(analysis->solver, NULL,
                 term_lt(terms, write->offset, term_plus(terms, early->offset, early->size)),
                 term_lt(terms, early->offset, term_plus(terms, write->offset, write->size)),
                 write->guard) == ANSWER_YES;
}

static const Access *write_under(Analysis *analysis, const Use *use, const Access *early) {
    for (guint i = 0; i < use->writes->len; i++)
        if (may_meet(analysis, use->writes->pdata[i], early))
            return use->writes->pdata[i];
    return use->write && may_meet(analysis, use->write, early) ? use->write : NULL;
}

EarlyUse find_early_use(Analysis *analysis, const HostWalk *host, guint index, const Use *use) {
    const Event *event = host->events->pdata[index];
    Term *is_dependent = event->launch->is_dependent;
    const Event *predecessor = use->early ? predecessor_of(analysis, host, index) : NULL;
    if (!predecessor || (is_dependent->traits & (TRAIT_OPAQUE | TRAIT_GUESS)) ||
        SOLVE(analysis->solver, NULL, is_dependent, event->path, predecessor->path) == ANSWER_NO)
        return (EarlyUse){0};
    const GPtrArray *uses = predecessor->launch->uses;
    for (guint i = 0; i < uses->len; i++) {
        const Use *before = uses->pdata[i];
        for (guint j = 0; before->object == use->object && j < use->early->len; j++) {
            const Witness *early = use->early->pdata[j];
            const Access *write = write_under(analysis, before, early->access);
            if (write)
                return (EarlyUse){predecessor, write, early};
        }
    }
    return (EarlyUse){0};
}
