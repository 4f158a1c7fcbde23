#include "rules/support/race.h"

// One statement that several threads make on one element is wrong on any GPU.
static bool is_one_update(const Conflict *conflict) {
    const Access *write = conflict->first.access, *other = conflict->second.access;
    return write->offset == other->offset && span_same_start(write->span, other->span);
}

static bool share_line(const Access *a, const Access *b) {
    return a->span.file == b->span.file && a->span.line == b->span.line;
}

// s[t] += s[t + 8], where the operator may be the user's own.
static bool is_one_statement(const Access *write, const Access *read) {
    const CallSite *call = write->calls;
    if (call && call->outer == read->calls)
        return call->span.file == read->span.file && call->span.line == read->span.line;
    return call == read->calls && share_line(write, read);
}

static const char *noun(const Access *access) {
    return access->kind == ACCESS_READ ? "read" : "write";
}

// Where a barrier already stands between the two in the source, they meet across iterations.
static const char *barrier_cure(RuleContext *context, const Conflict *conflict,
                                const char *barrier) {
    const Access *write = conflict->first.access, *other = conflict->second.access;
    if (other->kind == ACCESS_READ && is_one_statement(write, other) &&
        write->phase[SCOPE_BLOCK] == other->phase[SCOPE_BLOCK])
        return text(context, "read into a variable, call %s, write, and call %s again", barrier,
                    barrier);
    if (conflict->is_scheduled || write->calls != other->calls || share_line(write, other))
        return text(context, "put %s between the two, where all the threads reach it", barrier);
    const Term *barriers =
        term_sub(context->terms, write->phase[SCOPE_BLOCK], other->phase[SCOPE_BLOCK]);
    bool is_split = term_is_true(barriers);
    const Access *earlier = (write->order < other->order) != is_split ? write : other;
    const Access *later = earlier == write ? other : write;
    return text(
        context,
        "put %s between the %s on line %d and the %s%s on line %d, where all the threads reach it",
        barrier, noun(earlier), earlier->span.line,
        later->span.line < earlier->span.line ? "next iteration's " : "", noun(later),
        later->span.line);
}

static Finding *report_conflict(RuleContext *context, const Conflict *conflict) {
    const char *cure = cure_for_any_scope(context, conflict);
    if (!cure && conflict->first.access == conflict->second.access)
        cure = "give each thread an element of its own, or let only one thread write";
    else if (!cure && is_one_update(conflict))
        cure = "update it with an atomic, or give each thread an element of its own";
    if (!cure && conflict->lack == LACK_WARP_BARRIER)
        return report_race(context, conflict, "two threads of a warp",
                           "with no __syncwarp() between, which is a race on sm_70 and later",
                           barrier_cure(context, conflict, "__syncwarp()"));
    return report_race(context, conflict, "two threads of a block", "with no barrier between",
                       cure ? cure : barrier_cure(context, conflict, "__syncthreads()"));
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
        Finding *finding = report_conflict(context, conflict);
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
