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
    bool is_split =
        !conflict->is_scheduled && term_is_true(term_sub(context->terms, write->phase[SCOPE_BLOCK],
                                                         other->phase[SCOPE_BLOCK]));
    if (conflict->is_scheduled || write->calls != other->calls || share_line(write, other))
        return text(context, "put %s %s, where all the threads reach it", barrier,
                    is_split ? "between one iteration and the next" : "between the two");
    const Access *earlier = (write->order < other->order) != is_split ? write : other;
    const Access *later = earlier == write ? other : write;
    return text(
        context,
        "put %s between the %s on line %d and the %s%s on line %d, where all the threads reach it",
        barrier, noun(earlier), earlier->span.line,
        later->span.line < earlier->span.line ? "next iteration's " : "", noun(later),
        later->span.line);
}

// a[threadIdx.x] in a block of 16 x 16: the axis that the index forgets; else -1.
static int ignored_axis(RuleContext *context, const Conflict *conflict) {
    Term *offset = conflict->first.access->offset;
    if (offset != conflict->second.access->offset || !(offset->traits & TRAIT_THREAD))
        return -1;
    int ignored = -1;
    for (int axis = 0; axis < 3; axis++) {
        if (conflict->first.thread.thread[axis] == conflict->second.thread.thread[axis])
            continue;
        if (term_contains(context->terms, offset, context->run->thread[axis]))
            return -1;
        ignored = axis;
    }
    return ignored;
}

// if (best == -1) best = threadIdx.x;
static bool is_check_then_act(const Conflict *conflict) {
    const Access *write = conflict->first.access, *read = conflict->second.access;
    return read->kind == ACCESS_READ && read->offset == write->offset &&
           read->order < write->order && write->phase[SCOPE_BLOCK] == read->phase[SCOPE_BLOCK] &&
           write->guard != read->guard && (write->guard->traits & TRAIT_DATA) &&
           write->calls == read->calls && write->span.line - read->span.line <= 1;
}

// NULL where a barrier between the two is the cure.
static const char *cure_of(RuleContext *context, const Conflict *conflict) {
    const Access *write = conflict->first.access;
    const char *common = cure_for_any_scope(context, conflict);
    if (common)
        return common;
    int axis = ignored_axis(context, conflict);
    if (axis >= 0)
        return text(
            context,
            "the index does not depend on threadIdx.%c, so threads along %c repeat each other: use "
            "it in the index, or make the block 1 along %c; for a sum, use an atomic",
            "xyz"[axis], "xyz"[axis], "xyz"[axis]);
    if (write == conflict->second.access)
        return write->guard->traits & TRAIT_THREAD
                   ? "more than one thread passes the test around this write: make the test, or "
                     "the block's size, leave only one, or give each thread an element of its own"
                   : "give each thread an element of its own, or let only one thread write";
    if (is_one_update(conflict))
        return "update it with an atomic, or give each thread an element of its own";
    return is_check_then_act(conflict) ? "another thread can write between the test and the store: "
                                         "do both in one atomic, such as atomicCAS or atomicMin"
                                       : NULL;
}

static Finding *report_conflict(RuleContext *context, const Conflict *conflict) {
    const char *cure = cure_of(context, conflict);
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
