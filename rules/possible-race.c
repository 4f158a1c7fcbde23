#include "rules/support/race.h"

static const char *cure(RuleContext *context, const Conflict *conflict) {
    const Access *write = conflict->first.access, *other = conflict->second.access;
    const char *common = cure_for_any_scope(context, conflict);
    if (common)
        return common;
    return other->kind == ACCESS_READ && other->offset != write->offset
               ? "read it after a barrier or in a later launch, unless a stale value will do"
               : "use an atomic, unless the data never sends two threads to one element";
}

static void check(RuleContext *context) {
    for (Scope scope = SCOPE_GRID; scope >= SCOPE_BLOCK; scope--) {
        const GPtrArray *conflicts = conflicts_at(context, scope);
        for (guint i = 0; i < conflicts->len; i++) {
            const Conflict *conflict = conflicts->pdata[i];
            if (conflict->is_certain)
                continue;
            report_race(context, conflict, "two threads may", "with nothing to order them",
                        cure(context, conflict));
        }
    }
}

const Rule rule_possible_race = {
    .name = "possible-race",
    .summary = "A race that depends on the data, or that may be meant",
    .is_off_by_default = true,
    .overlaps = RULE_NAMES("cross-block-race", "in-block-race"),
    .check_kernel = check,
};
