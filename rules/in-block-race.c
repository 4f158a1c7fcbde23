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

static void check(RuleContext *context) {
    const GPtrArray *conflicts = conflicts_at(context, SCOPE_BLOCK);
    for (guint i = 0; i < conflicts->len; i++) {
        const Conflict *conflict = conflicts->pdata[i];
        if (conflict->is_certain)
            report_race(context, conflict, "two threads of a block", "with no barrier between")
                ->help = cure(context->run, conflict);
    }
}

const Rule rule_in_block_race = {
    .name = "in-block-race",
    .summary = "Two threads of a block race on shared or global memory",
    .yields_to =
        RULE_NAMES("cross-block-race", "pitch-index", "index-overflow", "divergent-barrier"),
    .check_kernel = check,
};
