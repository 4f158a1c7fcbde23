// PTX ISA: bar.warp.sync and the collectives of a warp, bar and barrier, and barrier.cluster.
#include "lint/analysis/schedule/machine.h"

static int lane_count(const Machine *machine, const Thread *lanes) {
    return MIN(WARP_SIZE, machine->block_size - lanes->rank);
}

static bool has_lane(uint32_t mask, int64_t lane) {
    return lane >= 0 && lane < WARP_SIZE && (mask >> lane & 1);
}

static int64_t combine(Combination combination, int64_t so_far, int64_t value, int lane) {
    if (so_far == NO_VALUE || value == NO_VALUE)
        return NO_VALUE;
    return combination == COMBINE_ALL      ? so_far && value
           : combination == COMBINE_ANY    ? so_far || value
           : combination == COMBINE_BALLOT ? so_far | (int64_t)(value != 0) << lane % WARP_SIZE
                                           : so_far + (value != 0);
}

static void exchange_values(Machine *machine, Thread *lanes, uint32_t members) {
    const Step *first = next_step(&lanes[g_bit_nth_lsf(members, -1)]);
    int64_t values[WARP_SIZE], whole = first->combination == COMBINE_ALL;
    for (int i = 0; i < WARP_SIZE; i++) {
        values[i] = has_lane(members, i) ? value_in(machine, &lanes[i], next_step(&lanes[i])->value)
                                         : NO_VALUE;
        if (has_lane(members, i) && first->combination != COMBINE_LANE)
            whole = combine(first->combination, whole, values[i], i);
    }
    for (int i = 0; i < WARP_SIZE; i++) {
        if (!has_lane(members, i))
            continue;
        const Step *step = next_step(&lanes[i]);
        // A source outside the warp leaves the lane its own value.
        int64_t source = value_in(machine, &lanes[i], step->index);
        set_result(machine, &lanes[i], step,
                   step->combination != COMBINE_LANE ? whole
                   : source == NO_VALUE              ? NO_VALUE
                                        : values[has_lane(UINT32_MAX, source) ? source : i]);
    }
}

static void bring(Machine *machine, Thread *thread, Gathering *gathering) {
    bool is_order_only = next_step(thread)->orders_no_store;
    if (!is_order_only)
        thread_fence(machine, thread, DOMAIN_BLOCK);
    thread_signal(machine, thread, gathering, is_order_only);
}

static void go_on(Machine *machine, Thread *thread, const Clock *clock) {
    if (clock)
        clock_join(machine->clocks, &thread->clock.others, clock);
    thread->status = THREAD_READY;
    thread->next++;
    machine->work++;
}

static void meet_in_warp(Machine *machine, Thread *lanes, uint32_t members) {
    Gathering gathering = {0};
    bool is_used = false;
    for (int i = 0; i < WARP_SIZE; i++) {
        if (!has_lane(members, i))
            continue;
        bring(machine, &lanes[i], &gathering);
        is_used |= next_step(&lanes[i])->is_used;
    }
    if (is_used)
        exchange_values(machine, lanes, members);
    Clock clock = gathering_clock(machine->clocks, &gathering);
    for (int i = 0; i < WARP_SIZE; i++)
        if (has_lane(members, i))
            go_on(machine, &lanes[i], &clock);
}

// The lanes at the very step of `lane`; none while one that will take it is still behind.
static uint32_t converged_with(Machine *machine, Thread *lanes, const Thread *lane) {
    uint32_t members = 0;
    for (int i = 0; i < lane_count(machine, lanes); i++) {
        if (lanes[i].status == THREAD_IN_WARP && lanes[i].next == lane->next)
            members |= UINT32_C(1) << i;
        else if (lanes[i].status != THREAD_DONE &&
                 (lanes[i].laps < lane->laps || lanes[i].next <= lane->next) &&
                 value_in(machine, &lanes[i], next_step(lane)->guard) == 1)
            return 0;
    }
    return members;
}

// The lanes of `mask` that have not left; none unless all of those wait at a step of that kind.
static uint32_t waiting_among(const Machine *machine, const Thread *lanes, uint32_t mask,
                              StepKind kind) {
    uint32_t members = 0;
    for (int i = 0; i < lane_count(machine, lanes); i++) {
        if (!has_lane(mask, i) || lanes[i].status == THREAD_DONE)
            continue;
        if (lanes[i].status != THREAD_IN_WARP || next_step(&lanes[i])->kind != kind)
            return 0;
        members |= UINT32_C(1) << i;
    }
    return members;
}

static bool waits_at(const Thread *thread, const NamedBarrier *barrier) {
    return thread->status == THREAD_AT_BARRIER && thread->barrier == barrier;
}

static void vote_in_block(Machine *machine, Block *block, const NamedBarrier *barrier) {
    int64_t whole = 0;
    bool has_started = false;
    for (int i = 0; i < machine->block_size; i++) {
        const Thread *thread = &block->threads[i];
        const Step *step = waits_at(thread, barrier) ? next_step(thread) : NULL;
        if (!step || !step->is_used)
            continue;
        whole = combine(step->combination, has_started ? whole : step->combination == COMBINE_ALL,
                        value_in(machine, thread, step->value), i);
        has_started = true;
    }
    for (int i = 0; i < machine->block_size && has_started; i++)
        if (waits_at(&block->threads[i], barrier))
            set_result(machine, &block->threads[i], next_step(&block->threads[i]), whole);
}

// PTX ISA, exit: a barrier that waits only for threads that have left is released.
static void open_if_due(Machine *machine, Block *block, NamedBarrier *barrier) {
    bool has_all = barrier->waiting && barrier->waiting == block->live_warps;
    if (!has_all && (!barrier->needed || barrier->arrived < barrier->needed))
        return;
    machine->depends_on_order |=
        !has_all && barrier->earlier_warps && barrier->earlier_warps != barrier->warps;
    Clock clock = gathering_clock(machine->clocks, &barrier->gathering);
    if (has_all && barrier->arrived != barrier->needed && !block->has_lost_arrivals) {
        Clock departed = gathering_clock(machine->clocks, &block->departed);
        clock_join(machine->clocks, &clock, &departed);
    }
    vote_in_block(machine, block, barrier);
    for (int i = 0; i < machine->block_size; i++)
        if (waits_at(&block->threads[i], barrier))
            go_on(machine, &block->threads[i], &clock);
    *barrier = (NamedBarrier){.earlier_warps = barrier->warps};
}

// A barrier counts whole warps.
static void arrive_as_warp(Machine *machine, Thread *lanes, uint32_t members) {
    enum { WARPGROUP_SIZE = 128 };
    Thread *first = &lanes[g_bit_nth_lsf(members, -1)];
    const Step *step = next_step(first);
    bool is_warpgroup = step->kind == STEP_WARPGROUP_MEETING;
    int64_t number = is_warpgroup ? WARPGROUP_BARRIERS + first->rank / WARPGROUP_SIZE
                                  : value_in(machine, first, step->index);
    int64_t needed = is_warpgroup  ? WARPGROUP_SIZE
                     : step->count ? value_in(machine, first, step->count)
                                   : 0;
    if (number < 0 || number >= BLOCK_BARRIERS || needed < 0 || needed > INT16_MAX) {
        thread_lose(machine, first);
        return;
    }
    NamedBarrier *barrier = &first->block->barriers[number];
    for (int i = 0; i < WARP_SIZE; i++) {
        if (!has_lane(members, i))
            continue;
        bring(machine, &lanes[i], &barrier->gathering);
        lanes[i].status = THREAD_AT_BARRIER;
        lanes[i].barrier = barrier;
        if (step->kind == STEP_BARRIER_ARRIVE)
            go_on(machine, &lanes[i], NULL);
    }
    // A warp that arrives twice takes the place of another.
    first->block->has_lost_arrivals |= has_lane(barrier->warps, first->rank / WARP_SIZE);
    machine->has_own_counts |= needed && needed != machine->block_size;
    barrier->needed = (int)needed;
    barrier->arrived += WARP_SIZE;
    barrier->waiting += step->kind != STEP_BARRIER_ARRIVE;
    barrier->warps |= UINT32_C(1) << first->rank / WARP_SIZE;
    open_if_due(machine, first->block, barrier);
}

static uint32_t members_with(Machine *machine, Thread *lanes, const Thread *lane) {
    const Step *step = next_step(lane);
    if (step->kind == STEP_BARRIER || step->kind == STEP_WARPGROUP_MEETING)
        return waiting_among(machine, lanes, UINT32_MAX, step->kind);
    int64_t mask = value_in(machine, lane, step->mask);
    if (mask == NO_VALUE || value_in(machine, lane, step->guard) == NO_VALUE)
        return converged_with(machine, lanes, lane);
    return waiting_among(machine, lanes, (uint32_t)mask | UINT32_C(1) << lane->rank % WARP_SIZE,
                         step->kind);
}

bool settle_warp(Machine *machine, Thread *lanes) {
    bool has_met = false;
    for (int i = 0; i < lane_count(machine, lanes); i++) {
        uint32_t members =
            lanes[i].status == THREAD_IN_WARP ? members_with(machine, lanes, &lanes[i]) : 0;
        if (members)
            (next_step(&lanes[i])->kind == STEP_WARP_MEETING ? meet_in_warp : arrive_as_warp)(
                machine, lanes, members);
        has_met |= members != 0;
    }
    return has_met;
}

static GroupBarrier *group_barrier(Machine *machine, const Thread *thread, bool is_grid) {
    return is_grid ? &machine->grid_barrier : &thread->block->cluster->cluster_barrier;
}

static void count_in_group(Machine *machine, Thread *thread, bool is_grid) {
    GroupBarrier *barrier = group_barrier(machine, thread, is_grid);
    thread_signal(machine, thread, &barrier->gathering, false);
    if (thread->group_arrivals[is_grid] > barrier->phase)
        return;
    thread->group_arrivals[is_grid]++;
    if (--barrier->missing)
        return;
    barrier->ended = gathering_clock(machine->clocks, &barrier->gathering);
    barrier->phase++;
    Thread *members = is_grid ? machine->threads : thread->block->cluster->threads;
    for (int i = is_grid ? machine->thread_count : machine->cluster_size * machine->block_size;
         i-- > 0;) {
        barrier->missing += members[i].status != THREAD_DONE;
        if (members[i].status == THREAD_AT_GROUP)
            members[i].status = THREAD_READY;
    }
}

void arrive_in_group(Machine *machine, Thread *thread, const Step *step) {
    if (step->memory_order != MEMORY_RELAXED)
        thread_fence(machine, thread, step->domain);
    count_in_group(machine, thread, step->domain == DOMAIN_GRID);
}

bool wait_in_group(Machine *machine, Thread *thread, const Step *step) {
    bool is_grid = step->domain == DOMAIN_GRID;
    const GroupBarrier *barrier = group_barrier(machine, thread, is_grid);
    if (barrier->phase <= thread->group_waits[is_grid]) {
        thread->status = THREAD_AT_GROUP;
        return false;
    }
    thread->group_waits[is_grid] = barrier->phase;
    clock_join(machine->clocks, &thread->clock.others, &barrier->ended);
    thread_acquire(machine, thread);
    return true;
}

void thread_exit(Machine *machine, Thread *thread) {
    Block *block = thread->block;
    thread->status = THREAD_DONE;
    thread_fence(machine, thread, DOMAIN_BLOCK);
    thread_signal(machine, thread, &block->departed, false);
    count_in_group(machine, thread, false);
    count_in_group(machine, thread, true);
    Thread *lanes = thread - thread->rank % WARP_SIZE;
    for (int i = 0; i < lane_count(machine, lanes); i++)
        if (lanes[i].status != THREAD_DONE)
            return;
    block->live_warps--;
    for (int i = 0; i < BLOCK_BARRIERS; i++)
        open_if_due(machine, block, &block->barriers[i]);
}
