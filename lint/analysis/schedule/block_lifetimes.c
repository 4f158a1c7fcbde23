// Programming Guide, Distributed Shared Memory: a block's shared memory is there only from its
// start to its exit.
#include "lint/analysis/schedule/machine.h"

typedef struct {
    Party party;
    Tick tick;
    Location location;
} RemoteUse;

static bool has_heard_from(const Machine *machine, const Thread *thread, const Block *block) {
    for (int i = 0; i < machine->block_size; i++)
        if (thread_knows(thread, (Moment){block->threads[i].clock.entry, 1}))
            return true;
    return false;
}

// A bulk copy that leaves the block reads its memory until it has been waited for.
void check_remote_use(Machine *machine, Thread *thread, const Step *step, Location location) {
    const Work *work = step->is_async ? thread->started : NULL;
    bool is_remote = location.block != thread->block;
    if (!location.block || (!is_remote && (!work || work->step->queue != QUEUE_BULK)))
        return;
    RemoteUse use = {{step, thread, work}, thread->now, location};
    if (is_remote && !has_heard_from(machine, thread, location.block))
        add_race(machine, use.party, (Party){step, location.block->threads, NULL}, location,
                 LACK_PEER_START, NULL, true);
    if (step->kind != STEP_START)
        g_ptr_array_add(machine->remote, arena_copy(machine->arena, &use, sizeof use));
}

static bool is_over_by(const Tick *exit, Moment moment) {
    return moment.tick && exit[moment.entry] >= moment.tick;
}

// Production code often leaves its last arrivals at a peer, and its last stores, to chance.
void check_exits(Machine *machine) {
    for (guint i = 0; i < machine->remote->len; i++) {
        const RemoteUse *use = machine->remote->pdata[i];
        const Work *work = use->party.work;
        Block *owner = use->location.block;
        const Tick *exit = gathering_clock(machine->clocks, &owner->departed).planes[PLANE_ORDER];
        if (work ? is_over_by(exit, work->has_read) || is_over_by(exit, work->signalled)
                 : is_over_by(exit, (Moment){use->party.thread->clock.entry, use->tick}))
            continue;
        add_race(machine, use->party, (Party){use->party.step, owner->threads, NULL}, use->location,
                 LACK_PEER_EXIT, NULL,
                 owner != use->party.thread->block && step_kind_is_access(use->party.step->kind));
    }
}
