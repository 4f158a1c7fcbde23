#include "rules/support/race.h"

#include "lint/cuda/arch.h"

static int64_t warp_of(const KernelRun *run, ThreadId id) {
    return (id.thread[0] + run->block[0] * (id.thread[1] + run->block[1] * id.thread[2])) /
           WARP_SIZE;
}

static const char *cure(const KernelRun *run, const Conflict *conflict) {
    const Access *write = conflict->first.access, *other = conflict->second.access;
    if (write == other)
        return "give each thread an element of its own, or let only one thread write";
    if (write->offset == other->offset && span_same_start(write->span, other->span))
        return "update it with an atomic, or give each thread an element of its own";
    if (warp_of(run, conflict->first.thread) == warp_of(run, conflict->second.thread))
        return "even the lanes of one warp need a barrier from sm_70 on: put __syncwarp() between "
               "the two, or __syncthreads() if other warps take part";
    return "put __syncthreads() between the two, where every thread of the block reaches it";
}

// The steps of a warp-synchronous reduction all write one element, and lack the same thing.
static void check(RuleContext *context) {
    const KernelRun *run = context->run;
    const GPtrArray *conflicts = conflicts_at(context, SCOPE_BLOCK);
    g_autoptr(GHashTable) steps = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < conflicts->len; i++) {
        const Conflict *conflict = conflicts->pdata[i];
        const Access *write = conflict->first.access;
        if (!conflict->is_certain)
            continue;
        Finding *finding =
            report_race(context, conflict, "two threads of a block", "with no barrier between");
        finding->help = cure(run, conflict);
        Term *address = term_add(context->terms, write->object->base, write->offset);
        if (warp_of(run, conflict->first.thread) == warp_of(run, conflict->second.thread))
            mark_if_repeated(context, finding, steps,
                             term_add(context->terms, address, write->phase[SCOPE_BLOCK]));
    }
}

const Rule rule_in_block_race = {
    .name = "in-block-race",
    .summary = "Two threads of a block race on shared or global memory",
    .yields_to = RULE_NAMES("pitch-index", "index-overflow", "divergent-barrier"),
    .overlaps = RULE_NAMES("cross-block-race"),
    .check_kernel = check,
};
