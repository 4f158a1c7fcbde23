#include "rules/support/race.h"

const GPtrArray *conflicts_at(RuleContext *context, Scope scope) {
    return run_conflicts(context->analysis, context->run, scope, context->wants_uncertain_races);
}

Finding *report_race(RuleContext *context, const Conflict *conflict, const char *who,
                     const char *lack) {
    const Access *first = conflict->first.access, *second = conflict->second.access;
    Finding *finding = report(context, first->span, first->object, "%s %s %s %s", who,
                              second->kind == ACCESS_READ ? "read and write the same element of"
                                                          : "write the same element of",
                              access_name(context, first), lack);
    Witness shared = conflict->first;
    shared.byte = MAX(shared.byte, conflict->second.byte);
    finding->label =
        text(context, "%s %s %s, which %s %s", thread_text(context, shared.thread),
             access_verb(first), conflict->has_byte ? element_text(context, &shared) : "an element",
             thread_text(context, conflict->second.thread), access_verb(second));
    note_calls(context, finding, first->calls);
    if (second != first)
        note(context, finding, second->span, "the other thread %s it here", access_verb(second));
    if (second->calls != first->calls)
        note_calls(context, finding, second->calls);
    note_launch(context, finding);
    group_by_memory(context, finding);
    return finding;
}
