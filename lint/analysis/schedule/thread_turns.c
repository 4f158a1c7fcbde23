// Gives threads their turns. In its turn, each lane of a warp runs until it has to wait.
#include "lint/analysis/schedule/machine.h"

enum { ENTRIES_FOR_WORK = 64 };

static void start_block(Machine *machine, Block *block, const Trace *trace) {
    int index = (int)(block - machine->blocks), count = (int)trace->steps->len;
    *block = (Block){.trace = trace,
                     .steps = (const Step *const *)trace->steps->pdata,
                     .step_count = count,
                     .guard_ends = ARENA_ARRAY(machine->arena, int, count),
                     .results = ARENA_ARRAY(machine->arena, int64_t *, count),
                     .threads = machine->threads + (ptrdiff_t)index * machine->block_size,
                     .cluster = block - trace->rank,
                     .live_warps = (machine->block_size + WARP_SIZE - 1) / WARP_SIZE,
                     .cluster_barrier.missing = machine->cluster_size * machine->block_size};
    for (int i = count; i-- > 0;)
        block->guard_ends[i] = i + 1 < count && block->steps[i + 1]->guard == block->steps[i]->guard
                                   ? block->guard_ends[i + 1]
                                   : i + 1;
    for (int rank = 0; rank < machine->block_size; rank++)
        block->threads[rank] = (Thread){.block = block,
                                        .rank = rank,
                                        .clock = {.others = clock_zero(machine->clocks),
                                                  .own[PLANE_ORDER] = 1,
                                                  .entry = index * machine->block_size + rank},
                                        .now = 1,
                                        .retry = -1};
}

void machine_start(Machine *machine, const GPtrArray *traces) {
    Arena *arena = machine->arena;
    machine->block_count = (int)traces->len;
    machine->thread_count = machine->block_count * machine->block_size;
    machine->blocks = ARENA_ARRAY(arena, Block, machine->block_count);
    machine->threads = ARENA_ARRAY(arena, Thread, machine->thread_count);
    machine->clocks = clocks_new(arena, predecessor_entry(machine) + 1 + MOST_MBARRIERS);
    machine->predecessor_ended = clock_zero(machine->clocks);
    clock_set(machine->clocks, &machine->predecessor_ended, predecessor_entry(machine), 1);
    machine->grid_barrier.missing = machine->thread_count;
    machine->mbarriers = arena_table(arena);
    machine->cells = arena_table(arena);
    machine->granules = arena_table(arena);
    machine->early_steps = arena_table(arena);
    machine->deferred_keys = arena_table(arena);
    machine->scattered = arena_list(arena);
    machine->written_anywhere = arena_table(arena);
    machine->in_flight = arena_list(arena);
    machine->remote = arena_list(arena);
    for (guint i = 0; i < traces->len; i++)
        start_block(machine, &machine->blocks[i], traces->pdata[i]);
}

void thread_lose(Machine *machine, Thread *thread) {
    thread->status = THREAD_STOPPED;
    // The iterations that were unrolled stand for such a loop.
    machine->is_lost |= !next_step(thread)->is_rolled;
}

// What follows must not be covered by what the thread has just published.
static void advance_time(Machine *machine, Thread *thread) {
    if (++thread->now > UINT16_MAX - WARP_SIZE)
        machine->work = INT64_MAX / 2;
    thread->clock.own[PLANE_ORDER] = thread->now;
}

void thread_acquire(Machine *machine, Thread *thread) {
    if (machine->block_count > 1)
        clock_promote(machine->clocks, &thread->clock.others, PLANE_ACQUIRED, PLANE_ORDER, 0,
                      INT_MAX);
    thread->acquired_before = NULL;
}

// PTX ISA, Causality order: a fence also publishes what others have made visible to its thread.
void thread_fence(Machine *machine, Thread *thread, Domain domain) {
    Clock *clock = &thread->clock.others;
    int block = thread->block->threads->clock.entry;
    int cluster = thread->block->cluster->threads->clock.entry;
    for (Plane plane = PLANE_BLOCK; (int)plane <= (int)domain; plane++)
        thread->clock.own[plane] = thread->now;
    if (domain >= DOMAIN_CLUSTER)
        clock_promote(machine->clocks, clock, PLANE_CLUSTER, PLANE_BLOCK, block,
                      block + machine->block_size);
    if (domain == DOMAIN_GRID)
        clock_promote(machine->clocks, clock, PLANE_GRID, PLANE_CLUSTER, cluster,
                      cluster + machine->cluster_size * machine->block_size);
    advance_time(machine, thread);
}

void thread_signal(Machine *machine, Thread *thread, Gathering *gathering, bool is_order_only) {
    gathering_add(machine->clocks, gathering, &thread->clock, is_order_only);
    advance_time(machine, thread);
}

// A narrow fence after a look shows that the code counts on a fence there.
static void run_fence(Machine *machine, Thread *thread, const Step *step) {
    bool is_narrow = step->domain <= DOMAIN_BLOCK;
    thread_fence(machine, thread, step->domain);
    thread->narrow_fence = step->domain < DOMAIN_GRID ? step : NULL;
    if (!is_narrow)
        thread_acquire(machine, thread);
    else if (thread->acquired_before)
        thread->clock.others.planes[PLANE_ACQUIRED] = thread->acquired_before;
}

static void run_proxy_fence(Machine *machine, Thread *thread) {
    clock_promote(machine->clocks, &thread->clock.others, PLANE_PROXY, PLANE_ORDER, 0, INT_MAX);
    thread->clock.own[PLANE_PROXY] = thread->now;
    advance_time(machine, thread);
}

void machine_changed(Machine *machine, const Mbarrier *mbarrier) {
    machine->changes++;
    machine->work += machine->thread_count / 8;
    for (int i = 0; i < machine->thread_count; i++) {
        Thread *thread = &machine->threads[i];
        if (thread->status == THREAD_POLLING ? thread->polls_many || thread->tested == mbarrier
                                             : thread->status == THREAD_DEFERRED && !mbarrier)
            thread->status = THREAD_READY;
    }
}

// Only an attempt that was made after the last change shows that the thread has to wait.
static void retry(Machine *machine, Thread *thread, const Step *step) {
    if (thread->retry == thread->next && thread->changes_seen == machine->changes &&
        !thread->has_advanced)
        thread->status = THREAD_POLLING;
    thread->laps += thread->has_advanced;
    thread->has_advanced = false;
    machine->evaluating = NULL;
    thread->retry = thread->next;
    thread->changes_seen = machine->changes;
    thread->next = step->target;
    int polls = 0;
    for (int i = step->target; i < thread->retry && thread->status == THREAD_POLLING; i++)
        polls += thread->block->steps[i]->is_polled;
    thread->polls_many = polls != 1 || step->is_rolled;
}

static void assign(Machine *machine, Thread *thread, const Step *step) {
    int64_t value = value_in(machine, thread, step->value);
    machine->has_unknown_signal |= value == NO_VALUE;
    if (step->assigns)
        thread->has_advanced |= value != value_in(machine, thread, step->assigns->result);
    set_result(machine, thread, step->assigns ? step->assigns : step, value);
}

static void read_early(Machine *machine, const Thread *thread, const Step *step) {
    EarlyRead *read = &machine->schedule->early_read;
    if (!read->span.file)
        *read = (EarlyRead){thread_id(machine, thread),
                            step->iteration,
                            step->span,
                            step->multiply->span,
                            lasting_calls(machine, step->calls),
                            lasting_calls(machine, step->multiply->calls)};
}

// Returns whether the thread has got past the step.
static bool run_step(Machine *machine, Thread *thread, const Step *step, bool is_sure) {
    switch (step->kind) {
    case STEP_FENCE:
        run_fence(machine, thread, step);
        return true;
    case STEP_PROXY_FENCE:
        run_proxy_fence(machine, thread);
        return true;
    case STEP_WARP_MEETING:
    case STEP_BARRIER:
    case STEP_BARRIER_ARRIVE:
    case STEP_WARPGROUP_MEETING:
        thread->status = THREAD_IN_WARP;
        return false;
    case STEP_GROUP_ARRIVE:
        arrive_in_group(machine, thread, step);
        return true;
    case STEP_GROUP_WAIT:
        return wait_in_group(machine, thread, step);
    case STEP_DEPENDENCY_WAIT:
        clock_join(machine->clocks, &thread->clock.others, &machine->predecessor_ended);
        return true;
    case STEP_RETRY:
        retry(machine, thread, step);
        return false;
    case STEP_ASSIGN:
        assign(machine, thread, step);
        return true;
    case STEP_EARLY_READ:
        if (is_sure)
            read_early(machine, thread, step);
        return true;
    case STEP_CUT:
        thread->status = THREAD_STOPPED;
        return false;
    case STEP_TRAP:
    case STEP_LOST:
        thread_lose(machine, thread);
        return false;
    default:
        return step_kind_is_access(step->kind) ? run_memory_step(machine, thread, step, is_sure)
               : step_kind_is_on_mbarrier(step->kind) ? run_mbarrier_step(machine, thread, step)
                                                      : run_queue_step(machine, thread, step);
    }
}

// Whether the input data alone leave the guard open, so that some input makes it hold.
static bool is_up_to_data(Machine *machine, const Thread *thread, Term *guard) {
    unsigned of_data = TRAIT_DATA | TRAIT_REAL | (machine->has_unknown_signal ? 0 : TRAIT_TICKET);
    for (int i = 0; i < term_conjunct_count(guard); i++) {
        Term *test = term_conjunct(guard, i);
        if ((test->traits & TRAITS_UNCERTAIN & ~of_data) &&
            value_in(machine, thread, test) == NO_VALUE)
            return false;
    }
    return true;
}

// Where a guard is not known, whatever orders more is done, and whatever would be a witness is not.
static bool run_if_unsure(Machine *machine, Thread *thread, const Step *step) {
    if (step_is_counted(step)) {
        // A compare-and-swap on data that is not followed succeeds in the end.
        if (step->kind == STEP_RETRY && thread->poll && thread->poll->operation == ATOMIC_COMPARE &&
            thread->poll->expected->traits & TRAITS_UNCERTAIN)
            return true;
        thread_lose(machine, thread);
        return false;
    }
    if (step_kind_is_access(step->kind) && !is_up_to_data(machine, thread, step->guard)) {
        g_hash_table_insert(machine->places, (void *)step, NULL);
        machine->has_unknown_signal |= step->is_used;
        if (step->kind == STEP_WRITE || step->kind == STEP_ATOMIC)
            g_hash_table_add(machine->written_anywhere, step->place.object);
        return true;
    }
    return step->kind == STEP_TRAP || run_step(machine, thread, step, false);
}

static bool may_signal(const Step *step) {
    return step->kind == STEP_ARRIVE || step->kind == STEP_ATOMIC ||
           (step->kind == STEP_WRITE && step->is_volatile);
}

static void run_thread(Machine *machine, Thread *thread, int64_t most_work) {
    const Block *block = thread->block;
    while (thread->status == THREAD_READY && machine->work < most_work) {
        if (thread->next == block->step_count) {
            thread_exit(machine, thread);
            return;
        }
        const Step *step = next_step(thread);
        int64_t is_taken = value_in(machine, thread, step->guard);
        machine->work++;
        if (!is_taken)
            thread->next = block->guard_ends[thread->next];
        else if (is_taken == NO_VALUE ? run_if_unsure(machine, thread, step)
                                      : run_step(machine, thread, step, true))
            thread->next++;
        if (is_taken && machine->policy == POLICY_SHUFFLED && may_signal(step))
            return;
    }
}

static bool run_warp(Machine *machine, int warp, int64_t most_work) {
    int warps = (machine->block_size + WARP_SIZE - 1) / WARP_SIZE;
    Thread *lanes = &machine->blocks[warp / warps].threads[(ptrdiff_t)(warp % warps) * WARP_SIZE];
    int count = MIN(WARP_SIZE, machine->block_size - lanes->rank);
    bool has_moved = false, moves;
    do {
        moves = false;
        for (int i = 0; i < count; i++) {
            Thread *lane = &lanes[machine->policy == POLICY_LAST_FIRST ? count - 1 - i : i];
            moves |= lane->status == THREAD_READY;
            run_thread(machine, lane, most_work);
        }
        has_moved |= moves;
    } while (machine->work < most_work && moves && settle_warp(machine, lanes));
    machine->work += WARP_SIZE / 8;
    return has_moved;
}

static int roll(Machine *machine, int sides) {
    machine->dice = machine->dice * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (int)((machine->dice >> 33) % (uint64_t)sides);
}

// A box whose size is not known lands only when all those of its phase have started.
static bool run_any_warp(Machine *machine, int warps, int64_t most_work) {
    const Work *oldest = machine->in_flight->len ? machine->in_flight->pdata[0] : NULL;
    if (oldest && !machine->has_unsized_boxes && roll(machine, 2))
        return land_work(machine);
    // One warp mostly keeps its lead.
    if (!roll(machine, 3))
        machine->favourite = roll(machine, warps);
    for (int i = 0; i < warps; i++)
        if (run_warp(machine, (machine->favourite + i) % warps, most_work))
            return true;
    return false;
}

static bool run_round(Machine *machine, int64_t most_work) {
    int warps = machine->block_count * ((machine->block_size + WARP_SIZE - 1) / WARP_SIZE);
    if (machine->policy == POLICY_SHUFFLED)
        return run_any_warp(machine, warps, most_work);
    bool has_moved = false;
    for (int i = 0; i < warps && (!has_moved || machine->policy == POLICY_IN_TURNS); i++)
        has_moved |=
            run_warp(machine, machine->policy == POLICY_LAST_FIRST ? warps - 1 - i : i, most_work);
    return has_moved;
}

static bool release_deferred(Machine *machine) {
    for (int i = 0; i < machine->thread_count; i++) {
        Thread *thread =
            &machine->threads[machine->policy == POLICY_LAST_FIRST ? machine->thread_count - 1 - i
                                                                   : i];
        if (thread->status == THREAD_DEFERRED) {
            presume_initial_value(machine, thread);
            return true;
        }
    }
    return false;
}

bool machine_run(Machine *machine, int64_t most_work) {
    for (;;) {
        int64_t left = most_work - clocks_work(machine->clocks) / ENTRIES_FOR_WORK;
        if (machine->work >= left)
            return false;
        if (!run_round(machine, left) && !land_work(machine) && !release_deferred(machine))
            return true;
    }
}
