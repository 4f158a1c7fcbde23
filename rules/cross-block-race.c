#include "rules/support/race.h"

static const char *cure(const Access *write, const Access *other) {
    if (other->kind == ACCESS_READ && other->offset == write->offset)
        return "update it with an atomic, or give each block an element of its own";
    if (other->kind == ACCESS_WRITE && other->offset == write->offset)
        return "make the index differ between blocks, or let only one block write";
    return "blocks run in any order: write to a second buffer, or split the work into two launches";
}

static void check(RuleContext *context) {
    const GPtrArray *conflicts = conflicts_at(context, SCOPE_GRID);
    for (guint i = 0; i < conflicts->len; i++) {
        const Conflict *conflict = conflicts->pdata[i];
        if (conflict->is_certain)
            report_race(context, conflict, "two blocks", "with nothing to order them",
                        cure(conflict->first.access, conflict->second.access));
    }
}

const Rule rule_cross_block_race = {
    .name = "cross-block-race",
    .summary = "Two blocks of a launch touch the same global memory, unordered, and one writes",
    .yields_to = RULE_NAMES("pitch-index", "index-overflow"),
    .check_kernel = check,
};
