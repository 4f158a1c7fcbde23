// The wording of the races that a schedule finds.
#include "rules/support/race.h"

const char *iteration_text(RuleContext *context, int iteration) {
    return iteration ? text(context, " in iteration %d", iteration - 1) : "";
}

void note_schedule(RuleContext *context, Finding *finding) {
    const KernelRun *run = context->run;
    note_launch(context, finding);
    if (run->schedule->setting)
        note(context, finding, run->launch->kernel->span, "the kernel here was simulated with %s",
             run->schedule->setting);
}

// Libraries wrap each instruction several calls deep, and all their users would share its line.
static const CallSite *call_in_unit(const RuleContext *context, Span span, const CallSite *calls) {
    if (g_str_equal(span.file, context->unit->file))
        return NULL;
    while (calls && !g_str_equal(calls->span.file, context->unit->file))
        calls = calls->outer;
    return calls;
}

void show_in_unit(RuleContext *context, Finding *finding, const CallSite *calls) {
    const CallSite *call = call_in_unit(context, finding->span, calls);
    if (call)
        finding_move(context->findings, finding, call->span, "the instruction is here");
    note_calls(context, finding, call ? call->outer : calls);
}

void note_in_unit(RuleContext *context, Finding *finding, Span span, const CallSite *calls,
                  const char *message) {
    const CallSite *call = call_in_unit(context, span, calls);
    note(context, finding, call ? call->span : span, "%s", message);
    note_calls(context, finding, call ? call->outer : calls);
}

// "the bulk copy of block (0, 0, 0) thread (128, 0, 0) in iteration 2"
static const char *actor_text(RuleContext *context, const Conflict *conflict, int side) {
    const char *thread = thread_text(context, (side ? conflict->second : conflict->first).thread);
    const char *operation = conflict->operations[side];
    return text(context, "%s%s%s", operation ? text(context, "the %s of ", operation) : "", thread,
                iteration_text(context, conflict->iterations[side]));
}

static Finding *report_lifetime(RuleContext *context, const Conflict *conflict) {
    const Access *access = conflict->first.access;
    const char *name = access_name(context, access);
    bool is_start = conflict->lack == LACK_PEER_START;
    Finding *finding =
        report(context, access->span, access->object,
               !conflict->spans_blocks ? "a block may exit while its bulk copy still reads %s"
               : is_start ? "a block uses %s of another block, which may not have started"
                          : "a block uses %s of another block, which may have exited",
               name);
    finding->label = text(context, "%s %s %s of block (%" PRId64 ", %" PRId64 ", %" PRId64 ")",
                          actor_text(context, conflict, 0), access_verb(access),
                          element_text(context, &conflict->first), conflict->second.thread.block[0],
                          conflict->second.thread.block[1], conflict->second.thread.block[2]);
    finding->help =
        !conflict->spans_blocks ? "commit the copy, and wait for its group before the end"
        : is_start ? "synchronise the cluster before the first use of another block's memory"
                   : "synchronise the cluster after the last use of another block's memory";
    return finding;
}

static Finding *report_early_use(RuleContext *context, const Conflict *conflict) {
    const Access *init = conflict->first.access;
    Finding *finding = report(context, init->span, init->object,
                              "the mbarrier in %s may be used before it is initialised",
                              access_name(context, init));
    finding->label = text(context, "%s initialises it, and %s does not wait for that",
                          thread_text(context, conflict->first.thread),
                          thread_text(context, conflict->second.thread));
    finding->help = conflict->spans_blocks ? "synchronise the cluster after the initialisation"
                                           : "put __syncthreads() after the initialisation";
    return finding;
}

static Finding *report_accesses(RuleContext *context, const Conflict *conflict, const char *who,
                                const char *lack) {
    const Access *first = conflict->first.access, *second = conflict->second.access;
    const char *const *operations = conflict->operations;
    if (operations[0] || operations[1])
        who = text(context, "a%s %s and a%s %s", operations[1] && *operations[1] == 'a' ? "n" : "",
                   operations[1] ? operations[1] : "thread",
                   operations[0] && *operations[0] == 'a' ? "n" : "",
                   operations[0] ? operations[0] : "thread");
    Finding *finding =
        report(context, first->span, first->object, "%s %s the same element of %s %s", who,
               second->kind == ACCESS_READ ? "read and write" : "write",
               access_name(context, first), lack);
    finding->label = text(context, "%s %s %s, which %s %s", actor_text(context, conflict, 0),
                          access_verb(first), element_text(context, &conflict->first),
                          actor_text(context, conflict, 1), access_verb(second));
    return finding;
}

Finding *report_scheduled_race(RuleContext *context, const Conflict *conflict, const char *who,
                               const char *lack, const char *cause, const char *cure) {
    const Access *first = conflict->first.access, *second = conflict->second.access;
    Finding *finding = lack_is_of_peer(conflict->lack) ? report_lifetime(context, conflict)
                       : conflict->lack == LACK_INIT
                           ? report_early_use(context, conflict)
                           : report_accesses(context, conflict, who, lack);
    finding->help = finding->help ? finding->help : cure;
    show_in_unit(context, finding, first->calls);
    if (!lack_is_of_peer(conflict->lack) && !have_same_place(first, second))
        note_in_unit(context, finding, second->span, second->calls,
                     text(context, "the %s %s it here",
                          conflict->operations[1] ? conflict->operations[1] : "other thread",
                          conflict->lack == LACK_INIT ? "uses" : access_verb(second)));
    if (!lack_is_of_lifetime(conflict->lack))
        note_alias(context, finding, first);
    if (cause && conflict->cause.file)
        note(context, finding, conflict->cause, "%s", cause);
    note_schedule(context, finding);
    // One wrong arrival or wait leaves every array of a stage unordered.
    (context->run->ordering.needs_schedule ? group_by_kernel : group_by_memory)(context, finding);
    finding->cause = text(context, "%s %d", finding->cause, conflict->lack);
    return finding;
}

void report_early_read(RuleContext *context) {
    const Schedule *schedule = context->run->schedule;
    if (!schedule || !schedule->early_read.span.file)
        return;
    const EarlyRead *read = &schedule->early_read;
    Finding *finding = report(context, read->span, NULL,
                              "a thread reads an accumulator that a wgmma may still be writing");
    finding->label = text(context, "%s reads it%s", thread_text(context, read->thread),
                          iteration_text(context, read->iteration));
    finding->help = "commit the wgmma, and wait for its group before the read";
    show_in_unit(context, finding, read->calls);
    note_in_unit(context, finding, read->start, read->start_calls, "the wgmma starts here");
    note_schedule(context, finding);
}
