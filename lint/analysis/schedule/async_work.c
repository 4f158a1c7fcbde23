// PTX ISA, Completion Mechanisms for Asynchronous Copy Operations: work ends when its thread has
// waited for its group, or in the phase of an mbarrier.
#include "lint/analysis/schedule/machine.h"

static Moment present_phase(const Mbarrier *mbarrier) {
    return (Moment){mbarrier->entry, (Tick)(mbarrier->ended_phases + 1)};
}

static void land(Machine *machine, Work *work) {
    Mbarrier *mbarrier = work->mbarrier;
    gathering_add(machine->clocks, &mbarrier->gathering, &work->clock, true);
    if (work->step->kind == STEP_ARRIVE_AFTER) {
        for (Work *before = work->earlier; before && !before->signalled.tick;
             before = before->earlier)
            before->signalled = present_phase(mbarrier);
        mbarrier->pending--;
    } else {
        work->signalled = present_phase(mbarrier);
        mbarrier->copies--;
        if (work->amount == NO_VALUE)
            mbarrier->landed_boxes++;
        else
            mbarrier->landed_bytes += work->amount;
    }
    mbarrier_end_phase_if_due(machine, mbarrier);
}

// A box whose size is not known waits for the others of its phase.
static void send(Machine *machine, Work *work) {
    machine->has_unsized_boxes |= work->amount == NO_VALUE;
    if (machine->policy == POLICY_LAST_FIRST && work->amount != NO_VALUE)
        land(machine, work);
    else
        g_ptr_array_add(machine->in_flight, work);
}

bool land_work(Machine *machine) {
    GPtrArray *list = machine->in_flight;
    if (!list->len)
        return false;
    for (int64_t changes = machine->changes; list->len && changes == machine->changes;) {
        const Work *newest = list->pdata[list->len - 1];
        bool takes_newest = machine->policy == POLICY_FIRST_FIRST && newest->amount != NO_VALUE &&
                            newest->step->kind == STEP_START;
        land(machine, g_ptr_array_steal_index(list, takes_newest ? list->len - 1 : 0));
        machine->work += 1 + list->len / 32;
    }
    return true;
}

static bool start(Machine *machine, Thread *thread, const Step *step) {
    Mbarrier *mbarrier = step->mbarrier.offset ? mbarrier_of(machine, thread, step) : NULL;
    if (step->mbarrier.offset && !mbarrier)
        return false;
    WorkQueue *queue = &thread->queues[step->queue];
    Work *work = ARENA_NEW(machine->arena, Work);
    *work = (Work){.step = step,
                   .thread = thread,
                   .clock = thread->clock,
                   .mbarrier = mbarrier,
                   .group = queue->committed,
                   .earlier = queue->latest};
    // It tells of what its thread did before it, and not of what comes next.
    thread_fence(machine, thread, DOMAIN_THREAD);
    machine->work += 8;
    if (step->kind == STEP_START) {
        thread->started = queue->latest = work;
        work->amount = value_in(machine, thread, step->bytes);
    }
    // Without .noinc, the arrival is one more than the phase was set up for.
    if (mbarrier && step->kind == STEP_ARRIVE_AFTER)
        mbarrier->pending += !value_in(machine, thread, step->count);
    else if (mbarrier)
        mbarrier->copies++;
    if (mbarrier)
        send(machine, work);
    return true;
}

static bool await(Machine *machine, Thread *thread, const Step *step) {
    WorkQueue *queue = &thread->queues[step->queue];
    int64_t spared = value_in(machine, thread, step->count);
    if (step->count && spared < 0) {
        thread_lose(machine, thread);
        return false;
    }
    int64_t groups = step->count ? queue->committed - spared : queue->awaited + 1;
    queue->awaited = (int)CLAMP(groups, queue->awaited, queue->committed);
    Moment now = {thread->clock.entry, thread->now};
    for (Work *work = queue->latest; work; work = work->earlier) {
        if ((step->awaits_reads ? work->has_read : work->awaited).tick)
            break;
        machine->work++;
        if (work->group >= groups || work->group >= queue->committed)
            continue;
        work->has_read = work->has_read.tick ? work->has_read : now;
        work->awaited = step->awaits_reads ? work->awaited : now;
    }
    return true;
}

bool run_queue_step(Machine *machine, Thread *thread, const Step *step) {
    if (step->kind == STEP_COMMIT) {
        thread->queues[step->queue].committed++;
        return true;
    }
    return (step->kind == STEP_AWAIT ? await : start)(machine, thread, step);
}
