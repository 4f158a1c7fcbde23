#include "rules/support/race.h"

static void check(RuleContext *context) {
    for (Scope scope = SCOPE_GRID; scope >= SCOPE_BLOCK; scope--) {
        const GPtrArray *conflicts = conflicts_at(context, scope);
        for (guint i = 0; i < conflicts->len; i++) {
            const Conflict *conflict = conflicts->pdata[i];
            if (conflict->is_certain)
                continue;
            report_race(
                context, conflict, "two threads may", "with nothing to order them",
                conflict->first.access->kind == ACCESS_ATOMIC
                    ? "read it after a barrier or in a later launch, unless a stale value will do"
                    : "use an atomic, unless the data never sends two threads to one element");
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
