#include "rules/support/race.h"

#include "lint/analysis/kernel/bounds.h"

static bool is_spare(const KernelRun *run, const Overrun *overrun, const Witness *witness) {
    int axis = overrun->axis;
    return witness->thread.block[axis] * run->block[axis] + witness->thread.thread[axis] >=
           overrun->work;
}

// Spare threads that run past the end of one part of a buffer race on the next, for one cause.
static bool is_by_spare_threads(RuleContext *context, const Conflict *conflict) {
    const GPtrArray *overruns = run_overruns(context->analysis, context->run);
    for (guint i = 0; i < overruns->len; i++) {
        const Overrun *overrun = overruns->pdata[i];
        const Access *access = overrun->witness.access;
        if (overrun_is_of_unknown_size(overrun->kind) &&
            access->object == conflict->first.access->object &&
            (is_spare(context->run, overrun, &conflict->first) ||
             is_spare(context->run, overrun, &conflict->second)))
            return true;
    }
    return false;
}

static bool is_among(const GPtrArray *conflicts, const Conflict *conflict) {
    for (guint i = 0; i < conflicts->len; i++) {
        const Conflict *known = conflicts->pdata[i];
        const Access *first = known->first.access, *second = known->second.access;
        if (known->is_certain >= conflict->is_certain &&
            first->object == conflict->first.access->object &&
            (have_same_place(first, conflict->first.access) ||
             have_same_place(second, conflict->first.access)))
            return true;
    }
    return false;
}

const GPtrArray *conflicts_at(RuleContext *context, Scope scope) {
    const GPtrArray *all =
        run_conflicts(context->analysis, context->run, scope, context->wants_uncertain_races);
    GPtrArray *own = arena_list(context->run->arena);
    for (guint i = 0; i < all->len; i++)
        if (!is_by_spare_threads(context, all->pdata[i]))
            g_ptr_array_add(own, all->pdata[i]);
    const Schedule *schedule = context->run->schedule;
    for (guint i = 0; schedule && i < schedule->conflicts->len; i++) {
        const Conflict *conflict = schedule->conflicts->pdata[i];
        if (conflict->spans_blocks == (scope == SCOPE_GRID) && !is_among(all, conflict) &&
            !is_by_spare_threads(context, conflict))
            g_ptr_array_add(own, (void *)conflict);
    }
    return own;
}

// The wording for a race whose cause is more than a missing barrier.
typedef struct {
    const char *lack, *cause, *cure;
} Wording;

static const Wording wordings[] = {
    [LACK_ATOMIC_SCOPE] = {"with an atomic whose scope does not cover both threads", NULL,
                           "use the plain atomic, or one of device scope"},
    [LACK_FENCE] = {"with no fence before the flag or counter that publishes it",
                    "the flag or counter is updated here, which may become visible before the data",
                    "put __threadfence() between the store and that update, or make the update "
                    "with release order"},
    [LACK_WIDE_FENCE] = {"with a fence whose scope does not cover both threads",
                         "the fence here orders accesses only within its own block",
                         "use __threadfence(), or a fence of device scope"},
    [LACK_BARRIER_BEFORE_SIGNAL] =
        {"with no barrier before the flag or counter that publishes it",
         "one thread updates the flag or counter here, while others may still be using the data",
         "put __syncthreads() before the branch that makes that update"},
    [LACK_ACQUIRE] = {"with no fence after the wait for it",
                      "the wait is here, and orders nothing without a fence",
                      "put __threadfence() after the wait, or wait with acquire order"},
    [LACK_LOCK] = {"and only one of them holds the lock", "the lock is taken here",
                   "make both accesses between taking the lock and releasing it"},
    [LACK_WAIT] = {"while an asynchronous copy into it may still be in flight", NULL,
                   "commit the copy and wait for it, before the barrier that lets others read"},
    [LACK_SIGNAL] = {"and neither waits for the other to finish", NULL,
                     "arrive or signal after the access, and have the other thread wait for just "
                     "that phase or value"},
    [LACK_LANDING] = {"with no wait for the mbarrier phase in which the copy completes", NULL,
                      "wait on the copy's mbarrier with the parity of that phase, and have it "
                      "expect every byte and arrival of the phase"},
    [LACK_RELEASE] = {"and the copy starts without waiting for that use to end", NULL,
                      "release the stage only after its last use, and wait for that phase before "
                      "refilling it"},
    [LACK_END_OF_READ] = {"while the read may still be running", NULL,
                          "commit the operation and wait for its group, before the memory is "
                          "released or written again"},
    [LACK_PROXY_FENCE] = {"with no proxy fence between", NULL,
                          "put fence.proxy.async after the thread's access, and before the barrier "
                          "or the arrival that passes the memory on"},
    [LACK_PEER_EXIT] = {NULL, NULL, NULL},
};

static const char *summary(RuleContext *context, const Conflict *conflict, const char *who,
                           const char *lack) {
    const Access *first = conflict->first.access, *second = conflict->second.access;
    if (conflict->is_within_thread)
        return text(context, "a thread reads %s before it has waited for its asynchronous copy",
                    access_name(context, first));
    return text(context, "%s %s the same element of %s %s", who,
                second->kind == ACCESS_READ ? "read and write" : "write",
                access_name(context, first), lack);
}

// Equal for races that one wrong index, or one missing barrier, gives in several arrays.
static Term *pattern_of(Terms *terms, const Conflict *conflict) {
    enum { APART = 8191 };
    const Access *first = conflict->first.access, *second = conflict->second.access;
    // One missing wait leaves all that a statement reads of the copies unordered.
    if (conflict->lack == LACK_WAIT)
        return term_constant(terms, -second->span.line);
    Term *indices = term_add(terms, first->offset, term_scale(terms, second->offset, APART));
    return term_add(terms, term_add(terms, indices, first->guard), first->phase[SCOPE_BLOCK]);
}

// a[x * w + y] with y >= w: the terms of the index differ between the threads, and their sum does
// not.
static bool indices_collide(RuleContext *context, const Conflict *conflict) {
    Term *offset = conflict->first.access->offset;
    ThreadId one = conflict->first.thread, other = conflict->second.thread;
    if (conflict->is_scheduled || offset != conflict->second.access->offset ||
        value_in_thread(context, offset, one) != value_in_thread(context, offset, other))
        return false;
    for (int i = 0; i < term_part_count(offset); i++)
        if (value_in_thread(context, term_part(offset, i), one) !=
            value_in_thread(context, term_part(offset, i), other))
            return true;
    return false;
}

const char *cure_for_any_scope(RuleContext *context, const Conflict *conflict) {
    const Access *first = conflict->first.access, *second = conflict->second.access;
    if (indices_collide(context, conflict))
        return "different threads compute the same index: check its strides, and that a partial "
               "last row or tile has a bounds check";
    if (first->kind != ACCESS_ATOMIC && second->kind != ACCESS_ATOMIC)
        return NULL;
    bool is_one_block = memcmp(conflict->first.thread.block, conflict->second.thread.block,
                               sizeof conflict->first.thread.block) == 0;
    return second->kind == ACCESS_READ
               ? text(context, "the atomic does not protect the plain read: read it %s",
                      is_one_block ? "after a barrier" : "in a later launch")
               : text(context,
                      "the atomic does not protect the plain store: make both atomic, or if the "
                      "store only initialises, move it before %s",
                      is_one_block ? "a barrier" : "the launch");
}

Finding *report_race(RuleContext *context, const Conflict *conflict, const char *who,
                     const char *lack, const char *cure) {
    const Access *first = conflict->first.access, *second = conflict->second.access;
    Wording wording =
        wordings[conflict->lack].lack ? wordings[conflict->lack] : (Wording){lack, NULL, cure};
    if (conflict->is_scheduled)
        return report_scheduled_race(context, conflict, who, wording.lack, wording.cause,
                                     wording.cure);
    Finding *finding = report(context, first->span, first->object, "%s",
                              summary(context, conflict, who, wording.lack));
    finding->help = wording.cure;
    if (conflict->lack == LACK_WAIT && second->ordering.progress.awaited &&
        !term_is_false(second->ordering.progress.awaited))
        finding->help =
            "the code waits, but not for this copy: check that the loop starts no more copies "
            "ahead than there are stages, and that the wait leaves few enough groups pending";
    Witness shared = conflict->first;
    shared.byte = MAX(shared.byte, conflict->second.byte);
    finding->label =
        text(context, "%s %s %s, which %s %s", thread_text(context, shared.thread),
             access_verb(first), conflict->has_byte ? element_text(context, &shared) : "an element",
             thread_text(context, conflict->second.thread), access_verb(second));
    note_calls(context, finding, first->calls);
    if (conflict->has_byte)
        note_alias(context, finding, first);
    if (second != first)
        note(context, finding, second->span, "%s thread %s it here",
             conflict->is_within_thread ? "the same" : "the other", access_verb(second));
    if (second->calls != first->calls)
        note_calls_of(context, finding, second->calls, "the other access");
    if (wording.cause)
        note(context, finding, conflict->cause, "%s", wording.cause);
    note_launch(context, finding);
    group_by_memory(context, finding);
    // Dynamic shared memory is one object, but each array that is carved from it has its own
    // faults.
    const IrVariable *variable = first->object->variable;
    if (variable && variable->storage == STORAGE_DYNAMIC_SHARED && first->name)
        finding->cause = text(context, "%s %s", finding->cause, first->name);
    group_with_like(context, finding, pattern_of(context->terms, conflict));
    return finding;
}
