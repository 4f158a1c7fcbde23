#include "rules/support/race.h"

static const char *cure(RuleContext *context, const Conflict *conflict) {
    const Access *write = conflict->first.access, *other = conflict->second.access;
    const char *common = cure_for_any_scope(context, conflict);
    if (common)
        return common;
    if (other->kind == ACCESS_READ && other->offset == write->offset)
        return "if the blocks are meant to share this element, update it with an atomic; else make "
               "the index differ between blocks";
    if (other->kind == ACCESS_WRITE && other->offset == write->offset)
        return "make the index differ between blocks, or let only one block write";
    return "blocks run in any order: keep each block to its own elements, write to a second "
           "buffer, or split the work into two launches";
}

static void check(RuleContext *context) {
    const GPtrArray *conflicts = conflicts_at(context, SCOPE_GRID);
    for (guint i = 0; i < conflicts->len; i++) {
        const Conflict *conflict = conflicts->pdata[i];
        if (conflict->is_certain)
            report_race(context, conflict, "two blocks", "with nothing to order them",
                        cure(context, conflict));
    }
}

const Rule rule_cross_block_race = {
    .name = "cross-block-race",
    .summary = "Two blocks of a launch touch the same global memory, unordered, and one writes",
    .yields_to = RULE_NAMES("pitch-index", "index-overflow"),
    .check_kernel = check,
};
