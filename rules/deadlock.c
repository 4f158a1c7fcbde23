#include "rules/support/race.h"

static const char *place_text(RuleContext *context, const Stall *stall) {
    const Object *object = stall->object;
    int64_t element = object->element_size;
    if (!object->name)
        return "an mbarrier";
    if (object->size && object->size->high == element && element <= 8)
        return text(context, "`%s`", object->name);
    return element == (stall->kind == STALL_FLAG ? 4 : 8)
               ? text(context, "`%s[%" PRId64 "]`", object->name, stall->byte / element)
               : text(context, "the %s at byte %" PRId64 " of `%s`",
                      stall->kind == STALL_FLAG ? "flag" : "mbarrier", stall->byte, object->name);
}

static const char *shortfall(RuleContext *context, const Stall *stall) {
    const char *place = stall->object ? place_text(context, stall) : NULL;
    switch (stall->kind) {
    case STALL_ARRIVALS:
        return text(context,
                    "phase %" PRId64 " of %s needs %" PRId64 " arrival%s, and gets %" PRId64,
                    stall->phase, place, stall->needed, stall->needed == 1 ? "" : "s", stall->got);
    case STALL_BYTES:
        return text(context,
                    "phase %" PRId64 " of %s expects %" PRId64
                    " bytes, and the copies bring %" PRId64,
                    stall->phase, place, stall->needed, stall->got);
    case STALL_PHASE:
        return text(context,
                    "%s has gone on to phase %" PRId64 ", which has the parity that is waited for",
                    place, stall->phase);
    case STALL_UNINITIALISED:
        return text(context, "no thread initialises %s", place);
    case STALL_FLAG:
        return text(context, "no thread gives %s the value that is waited for", place);
    default:
        return text(context, "%s needs %" PRId64 " threads, and gets %" PRId64,
                    stall->kind == STALL_CLUSTER ? "the cluster's barrier"
                    : stall->byte < 16           ? text(context, "barrier %" PRId64, stall->byte)
                                                 : "the group's barrier",
                    stall->needed, stall->got);
    }
}

static const char *const cures[] = {
    [STALL_ARRIVALS] = ("initialise it with the number of arrivals that each phase gets, and check "
                        "that each of them arrives in every phase that is waited for"),
    [STALL_BYTES] = "make expect_tx equal the bytes that this phase's copies bring to this block",
    [STALL_PHASE] = "make the next phase wait until this thread has seen the last",
    [STALL_UNINITIALISED] = "initialise it in one thread, with a barrier before its first use",
    [STALL_BARRIER] = "give it the number of threads that arrive at it or wait at it, each time",
    [STALL_CLUSTER] = "let every thread of the cluster arrive",
    [STALL_FLAG] = "set it in a thread that does not wait for this one",
};

static void check(RuleContext *context) {
    const Schedule *schedule = context->run->schedule;
    if (!schedule || !schedule->stalls->len)
        return;
    const Stall *stalls = &g_array_index(schedule->stalls, Stall, 0);
    Finding *finding =
        report(context, stalls->span, NULL, "this wait never ends: %s", shortfall(context, stalls));
    finding->label = text(context, "%s waits here%s", thread_text(context, stalls->thread),
                          iteration_text(context, stalls->iteration));
    finding->help = cures[stalls->kind];
    show_in_unit(context, finding, stalls->calls);
    if (stalls->setup.file)
        note(context, finding, stalls->setup, "it is initialised here");
    for (guint i = 1; i < schedule->stalls->len; i++)
        note_in_unit(context, finding, stalls[i].span, stalls[i].calls,
                     text(context, "%s waits here%s: %s", thread_text(context, stalls[i].thread),
                          iteration_text(context, stalls[i].iteration),
                          shortfall(context, &stalls[i])));
    note_schedule(context, finding);
    group_by_kernel(context, finding);
}

const Rule rule_deadlock = {
    .name = "deadlock",
    .summary = "A wait that can never end: too few arrivals or bytes, a wrong phase, or a cycle",
    .yields_to = RULE_NAMES("divergent-barrier"),
    .check_kernel = check,
};
