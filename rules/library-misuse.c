#include "lint/analysis/host/library_faults.h"
#include "rules/rule.h"

typedef struct {
    const Event *event;
    const char *fault, *cause;
} Misuse;

// if (up) SortPairs(keys, keys); else SortPairsDescending(keys, keys); is one mistake.
static const char *cause_of(RuleContext *context, const Event *event, const char *fault,
                            const GArray *earlier) {
    for (guint i = 0; i < earlier->len; i++) {
        const Misuse *other = &g_array_index(earlier, Misuse, i);
        if (g_str_equal(other->fault, fault) &&
            SOLVE(context->analysis->solver, NULL, other->event->path, event->path) == ANSWER_NO)
            return other->cause;
    }
    return text(context, "%d:%d", event->span.line, event->span.column);
}

static void check_call(RuleContext *context, const Event *event, GArray *earlier) {
    const GPtrArray *preconditions = event->library->preconditions;
    for (guint i = 0; i < preconditions->len; i++) {
        const Precondition *precondition = preconditions->pdata[i];
        Sample sample = library_sample(context->analysis, event, precondition->is_broken);
        if (!sample.is_found)
            continue;
        Finding *finding =
            report(context, event->span, NULL, "`%s` %s", event->call, precondition->fault);
        finding->label = sample.text ? text(context, "for %s", sample.text) : NULL;
        finding->help = text(context, "%s", precondition->help);
        note_calls(context, finding, event->calls);
        finding->cause = cause_of(context, event, precondition->fault, earlier);
        g_array_append_val(earlier, ((Misuse){event, precondition->fault, finding->cause}));
        return;
    }
}

static void check(RuleContext *context) {
    g_autoptr(GArray) earlier = g_array_new(FALSE, FALSE, sizeof(Misuse));
    for (guint i = 0; i < context->host->events->len; i++) {
        const Event *event = context->host->events->pdata[i];
        if (event->library)
            check_call(context, event, earlier);
    }
}

const Rule rule_library_misuse = {
    .name = "library-misuse",
    .summary = "A call of a CUDA library, or a tensor map, that breaks a documented precondition",
    .check_host = check,
};
