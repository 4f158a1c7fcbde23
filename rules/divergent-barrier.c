#include "lint/analysis/kernel/divergence.h"
#include "lint/cuda/arch.h"
#include "rules/rule.h"

// "the mask 0x0000ffff", as the calling lane has it.
static const char *mask_text(RuleContext *context, const Barrier *barrier, ThreadId caller) {
    const Term *mask = value_in_thread(context, barrier->mask, caller);
    return term_is_constant(mask) ? text(context, "the mask 0x%08" PRIx32, (uint32_t)mask->value)
                                  : "the mask";
}

static int lane_of(const KernelRun *run, ThreadId id) {
    return (int)((id.thread[0] + run->block[0] * (id.thread[1] + run->block[1] * id.thread[2])) %
                 WARP_SIZE);
}

static Finding *report_outsider(RuleContext *context, const Barrier *barrier,
                                const Divergence *divergence) {
    Finding *finding = report(context, barrier->span, NULL,
                              "a lane calls `%s` with a mask that leaves it out", barrier->name);
    finding->label = text(
        context, "%s is lane %d, which is not in %s", thread_text(context, divergence->caller),
        lane_of(context->run, divergence->caller), mask_text(context, barrier, divergence->caller));
    finding->help =
        "set the mask's bit for every lane that makes the call: a whole warp is 0xffffffff";
    return finding;
}

static Finding *report_absence(RuleContext *context, const Barrier *barrier,
                               const Divergence *divergence) {
    Finding *finding =
        report(context, barrier->span, NULL, "only some threads of the %s reach this `%s`",
               barrier->scope == SCOPE_GRID  ? "grid"
               : !barrier->group             ? "block"
               : barrier->group == WARP_SIZE ? "warp"
                                             : "tile",
               barrier->name);
    finding->label =
        text(context, "%s reaches it, and %s %s", thread_text(context, divergence->caller),
             thread_text(context, divergence->absent),
             divergence->has_left ? "has returned" : "does not");
    if (barrier->is_maskless)
        finding->label = text(context, "%s; that is the lane which it reads", finding->label);
    else if (barrier->mask)
        finding->label = text(context, "%s; that is lane %d, which is in %s", finding->label,
                              lane_of(context->run, divergence->absent),
                              mask_text(context, barrier, divergence->caller));
    finding->help = barrier->is_maskless ? "shuffle once before the branch, and keep the result"
                    : barrier->mask ? "let every lane in the mask make the call, with a neutral "
                                      "value if it has none, or narrow the mask"
                    : divergence->has_left
                        ? "let every thread go on to the barrier, and put only "
                          "the memory accesses under the test"
                        : "move it out of the branch, and check the accesses around it separately; "
                          "give a loop that holds it the same number of iterations in every thread";
    return finding;
}

static void check(RuleContext *context) {
    KernelRun *run = context->run;
    g_autoptr(GHashTable) causes = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < run->barriers->len; i++) {
        const Barrier *barrier = run->barriers->pdata[i];
        Divergence divergence;
        if (is_reported(context, barrier->span, NULL) ||
            !find_divergence(context->analysis, run, barrier, false, &divergence))
            continue;
        Finding *finding = (divergence.is_outside_mask ? report_outsider : report_absence)(
            context, barrier, &divergence);
        note_calls(context, finding, barrier->calls);
        note_launch(context, finding);
        group_by_kernel(context, finding);
        // The two arms of a branch part the same threads.
        Term *cause = divergence.cause;
        Term *other_arm = term_is_truth(cause) ? term_not(context->terms, cause) : cause;
        mark_if_repeated(context, finding, causes,
                         g_hash_table_contains(causes, other_arm) ? other_arm : cause);
    }
}

const Rule rule_divergent_barrier = {
    .name = "divergent-barrier",
    .summary = "A barrier or warp collective that some of its threads skip",
    .tries_ragged_sizes = true,
    .check_kernel = check,
};
