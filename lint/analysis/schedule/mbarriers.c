// PTX ISA, mbarrier: a phase ends when no arrival is pending and no byte is expected.
#include "lint/analysis/schedule/machine.h"

enum { MBARRIER_BYTES = 8 };

static Mbarrier *find_mbarrier(Machine *machine, Thread *thread, const Step *step) {
    Location location = locate(machine, thread, step->mbarrier, MBARRIER_BYTES);
    Mbarrier *mbarrier = g_hash_table_lookup(machine->mbarriers, GSIZE_TO_POINTER(location.key));
    int count = (int)g_hash_table_size(machine->mbarriers);
    if (!mbarrier && (!location.key || count == MOST_MBARRIERS)) {
        thread_lose(machine, thread);
        return NULL;
    }
    if (!mbarrier) {
        mbarrier = ARENA_NEW(machine->arena, Mbarrier);
        mbarrier->location = location;
        mbarrier->entry = predecessor_entry(machine) + 1 + count;
        mbarrier->ended = clock_zero(machine->clocks);
        g_hash_table_insert(machine->mbarriers, GSIZE_TO_POINTER(location.key), mbarrier);
    }
    return mbarrier;
}

// A use that comes too early is held back, so that the race shows against the initialisation.
Mbarrier *mbarrier_of(Machine *machine, Thread *thread, const Step *step) {
    Mbarrier *mbarrier = find_mbarrier(machine, thread, step);
    if (!mbarrier)
        return NULL;
    if (!mbarrier->init) {
        thread->status = THREAD_POLLING;
        thread->poll = step;
        thread->tested = mbarrier;
        return NULL;
    }
    if (!thread_knows(thread, (Moment){mbarrier->initialiser->clock.entry, mbarrier->init_tick}))
        add_race(machine, (Party){mbarrier->init, mbarrier->initialiser, NULL},
                 (Party){step, thread, NULL}, mbarrier->location, LACK_INIT, NULL, true);
    else
        check_remote_use(machine, thread, step, mbarrier->location);
    return mbarrier;
}

static bool initialise(Machine *machine, Thread *thread, const Step *step) {
    Mbarrier *mbarrier = find_mbarrier(machine, thread, step);
    int64_t count = value_in(machine, thread, step->count);
    if (!mbarrier || count < 0) {
        thread_lose(machine, thread);
        return false;
    }
    // Where many threads set it alike, whoever has heard of one has mostly heard of the first.
    if (mbarrier->init != step) {
        mbarrier->init = step;
        mbarrier->initialiser = thread;
        mbarrier->init_tick = thread->now;
    }
    machine->has_own_counts |= count != machine->block_size;
    mbarrier->count = mbarrier->pending = count;
    mbarrier->phase = mbarrier->expected_bytes = mbarrier->landed_bytes = 0;
    machine_changed(machine, mbarrier);
    return true;
}

// Boxes whose size is not known are taken to bring what is expected, once all have landed.
static bool has_all_bytes(const Mbarrier *mbarrier) {
    return mbarrier->landed_boxes ? !mbarrier->copies
                                  : mbarrier->expected_bytes == mbarrier->landed_bytes;
}

void mbarrier_end_phase_if_due(Machine *machine, Mbarrier *mbarrier) {
    if (mbarrier->pending || !has_all_bytes(mbarrier))
        return;
    machine->depends_on_order |= mbarrier->copies > 0;
    mbarrier->ended = gathering_clock(machine->clocks, &mbarrier->gathering);
    clock_set(machine->clocks, &mbarrier->ended, mbarrier->entry, ++mbarrier->ended_phases);
    mbarrier->phase++;
    mbarrier->pending = mbarrier->count;
    mbarrier->expected_bytes = mbarrier->landed_bytes = mbarrier->landed_boxes = 0;
    machine_changed(machine, mbarrier);
}

// Whether the thread might have come to the mbarrier before that many phases had ended.
static bool may_be_sooner(const Thread *thread, const Mbarrier *mbarrier, int phases) {
    return phases > 0 && !thread_knows(thread, (Moment){mbarrier->entry, (Tick)phases});
}

static bool arrive(Machine *machine, Thread *thread, const Step *step, Mbarrier *mbarrier) {
    int64_t count = value_in(machine, thread, step->count);
    int64_t bytes = value_in(machine, thread, step->bytes);
    if (count < 0 || bytes == NO_VALUE) {
        thread_lose(machine, thread);
        return false;
    }
    machine->depends_on_order |= may_be_sooner(thread, mbarrier, mbarrier->ended_phases);
    set_result(machine, thread, step, mbarrier->phase);
    mbarrier->expected_bytes += bytes;
    if (count && step->memory_order != MEMORY_RELAXED)
        thread_fence(machine, thread, step->domain);
    if (count && step->domain == DOMAIN_BLOCK && mbarrier->location.block != thread->block)
        thread->narrow_fence = step;
    if (count)
        thread_signal(machine, thread, &mbarrier->gathering, false);
    mbarrier->count -= value_in(machine, thread, step->value);
    mbarrier->pending -= count;
    mbarrier_end_phase_if_due(machine, mbarrier);
    return true;
}

static bool test(Machine *machine, Thread *thread, const Step *step, Mbarrier *mbarrier) {
    int64_t parity = value_in(machine, thread, step->index);
    if (parity == NO_VALUE) {
        thread_lose(machine, thread);
        return false;
    }
    bool has_ended = (parity ^ mbarrier->phase) & 1;
    thread->poll = step;
    thread->tested = mbarrier;
    set_result(machine, thread, step, has_ended);
    machine->depends_on_order |=
        has_ended && may_be_sooner(thread, mbarrier, mbarrier->ended_phases - 1);
    if (has_ended) {
        clock_join(machine->clocks, &thread->clock.others, &mbarrier->ended);
        thread_acquire(machine, thread);
    }
    return true;
}

bool run_mbarrier_step(Machine *machine, Thread *thread, const Step *step) {
    if (step->kind == STEP_INIT)
        return initialise(machine, thread, step);
    Mbarrier *mbarrier = mbarrier_of(machine, thread, step);
    if (!mbarrier)
        return false;
    if (step->kind != STEP_ENLIST)
        return (step->kind == STEP_ARRIVE ? arrive : test)(machine, thread, step, mbarrier);
    int64_t count = value_in(machine, thread, step->count);
    if (count < 0)
        thread_lose(machine, thread);
    else
        mbarrier->pending = mbarrier->count += count;
    return count >= 0;
}
