#include "rules/support/race.h"

// One statement that several threads make on one element is wrong on any GPU.
static bool is_one_update(const Conflict *conflict) {
    const Access *write = conflict->first.access, *other = conflict->second.access;
    return write->offset == other->offset && span_same_start(write->span, other->span);
}

static const char *cure(const Conflict *conflict) {
    if (conflict->first.access == conflict->second.access)
        return "give each thread an element of its own, or let only one thread write";
    if (is_one_update(conflict))
        return "update it with an atomic, or give each thread an element of its own";
    return "put __syncthreads() between the two, where every thread of the block reaches it";
}

static const char *warp_cure(RuleContext *context, const Conflict *conflict) {
    const Access *write = conflict->first.access, *other = conflict->second.access;
    const Access *later = write->order > other->order ? write : other;
    if (write->span.line == other->span.line && write->span.file == other->span.file)
        return "read into a variable, call __syncwarp(), write, and call __syncwarp() again";
    return text(context,
                "put __syncwarp() before the %s on line %d, where all these lanes reach it",
                later == write ? "write" : "access", later->span.line);
}

static Finding *report_lockstep(RuleContext *context, const Conflict *conflict) {
    return report_race(context, conflict, "two lanes of a warp",
                       "as if in lockstep: right before sm_70, wrong from then on",
                       warp_cure(context, conflict));
}

// The steps of a warp-synchronous reduction all write one element, and lack the same thing.
static void check(RuleContext *context) {
    const GPtrArray *conflicts = conflicts_at(context, SCOPE_BLOCK);
    g_autoptr(GHashTable) steps = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < conflicts->len; i++) {
        const Conflict *conflict = conflicts->pdata[i];
        const Access *write = conflict->first.access;
        if (!conflict->is_certain)
            continue;
        bool is_in_warp = conflict->lack == LACK_WARP_BARRIER;
        Finding *finding = is_in_warp && !is_one_update(conflict)
                               ? report_lockstep(context, conflict)
                               : report_race(context, conflict, "two threads of a block",
                                             "with no barrier between", cure(conflict));
        Term *address = term_add(context->terms, write->object->base, write->offset);
        if (is_in_warp)
            mark_if_repeated(context, finding, steps,
                             term_add(context->terms, address, write->phase[SCOPE_BLOCK]));
    }
    report_early_read(context);
}

const Rule rule_in_block_race = {
    .name = "in-block-race",
    .summary = "Two threads of a block race on shared or global memory",
    .yields_to = RULE_NAMES("pitch-index", "index-overflow", "divergent-barrier"),
    .overlaps = RULE_NAMES("cross-block-race"),
    .check_kernel = check,
};
