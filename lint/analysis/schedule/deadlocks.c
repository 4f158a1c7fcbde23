// Says who waits for what, once nothing can move.
#include "lint/analysis/schedule/initial_values.h"
#include "lint/analysis/schedule/machine.h"

enum { MOST_STALLS = 4 };

static bool may_have_been_missed(const Machine *machine, const Object *object) {
    for (int i = 0; i < machine->block_count; i++)
        if (machine->blocks[i].trace->has_skipped_accesses)
            return true;
    return g_hash_table_contains(machine->written_anywhere, object) ||
           g_hash_table_contains(machine->written_anywhere, NULL);
}

// A flag in global memory may be set by the host, by another kernel or by a block that was not run.
static bool may_be_helped(const Machine *machine, const Thread *thread) {
    if (thread->status == THREAD_AT_GROUP)
        return next_step(thread)->domain == DOMAIN_GRID;
    if (thread->status != THREAD_POLLING)
        return thread->status == THREAD_STOPPED;
    if (thread->tested)
        return !thread->tested->location.block;
    const Location *flag = &thread->polled;
    if (!flag->key || may_have_been_missed(machine, flag->object))
        return true;
    for (int i = 0; i < machine->thread_count && !flag->block; i++)
        if (machine->threads[i].status == THREAD_STOPPED)
            return true;
    return !flag->block && (!machine->runs_whole_grid || machine->has_presumed_value ||
                            !is_launchs_alone(machine->run, flag->object));
}

// Lanes that wait for each other and for nothing else are divergent-barrier's.
static bool waits_for_a_waiter(const Machine *machine, const Thread *thread) {
    const Thread *lanes = thread - thread->rank % WARP_SIZE;
    for (int i = 0; i < MIN(WARP_SIZE, machine->block_size - lanes->rank); i++)
        if (lanes[i].status == THREAD_POLLING || lanes[i].status == THREAD_AT_GROUP)
            return true;
    return false;
}

static void describe_mbarrier(const Thread *thread, Stall *stall) {
    const Mbarrier *mbarrier = thread->tested;
    bool lacks_bytes = mbarrier->init && !mbarrier->pending;
    bool is_missed =
        mbarrier->init && mbarrier->ended_phases > 1 &&
        !thread_knows(thread, (Moment){mbarrier->entry, (Tick)(mbarrier->ended_phases - 1)});
    stall->kind = !mbarrier->init ? STALL_UNINITIALISED
                  : is_missed     ? STALL_PHASE
                  : lacks_bytes   ? STALL_BYTES
                                  : STALL_ARRIVALS;
    stall->object = mbarrier->location.object;
    stall->byte = mbarrier->location.offset;
    stall->setup = mbarrier->init ? mbarrier->init->span : (Span){0};
    stall->phase = mbarrier->phase;
    stall->needed = lacks_bytes ? mbarrier->expected_bytes : mbarrier->count;
    stall->got = lacks_bytes ? mbarrier->landed_bytes : mbarrier->count - mbarrier->pending;
}

static Stall stall_of(const Machine *machine, const Thread *thread) {
    const Step *step = thread->status == THREAD_POLLING ? thread->poll : next_step(thread);
    Stall stall = {.thread = thread_id(machine, thread),
                   .iteration = step->iteration,
                   .span = step->span,
                   .calls = step->calls};
    if (thread->status == THREAD_AT_BARRIER) {
        stall.kind = STALL_BARRIER;
        stall.byte = thread->barrier - thread->block->barriers;
        stall.got = thread->barrier->arrived;
        stall.needed = thread->barrier->needed ? thread->barrier->needed
                                               : thread->block->live_warps * WARP_SIZE;
    } else if (thread->status == THREAD_AT_GROUP) {
        stall.kind = STALL_CLUSTER;
        stall.needed = (int64_t)machine->cluster_size * machine->block_size;
        stall.got = stall.needed - thread->block->cluster->cluster_barrier.missing;
    } else if (thread->tested) {
        describe_mbarrier(thread, &stall);
    } else {
        stall.kind = STALL_FLAG;
        stall.object = thread->polled.object;
        stall.byte = thread->polled.offset;
    }
    return stall;
}

// A count that is nearly met is likelier the cause than one that nobody has come to. Those who wait
// for the whole block or cluster are held up by the others.
static int suspicion(const Machine *machine, const Stall *stall) {
    if (stall->kind == STALL_CLUSTER ||
        (stall->kind == STALL_BARRIER &&
         (stall->byte >= WARPGROUP_BARRIERS || stall->needed == machine->block_size)))
        return 0;
    if (stall->kind == STALL_BARRIER || stall->kind == STALL_FLAG)
        return 2;
    return stall->kind != STALL_ARRIVALS ? 4 : stall->got ? 3 : 1;
}

static void add_stall(const Machine *machine, GArray *stalls, Stall stall) {
    guint place = stalls->len;
    for (guint i = stalls->len; i-- > 0;) {
        const Stall *known = &g_array_index(stalls, Stall, i);
        if (have_same_place(&(Access){.span = known->span, .calls = known->calls},
                            &(Access){.span = stall.span, .calls = stall.calls}))
            return;
        int lead = suspicion(machine, &stall) - suspicion(machine, known);
        place = lead > 0 || (!lead && stall.iteration < known->iteration) ? i : place;
    }
    stall.calls = lasting_calls(machine, stall.calls);
    g_array_insert_val(stalls, place, stall);
}

static void examine_cluster(Machine *machine, const Thread *threads, int count) {
    GArray *stalls = machine->schedule->stalls;
    for (int i = 0; i < count; i++) {
        bool is_divergent =
            threads[i].status == THREAD_IN_WARP && !waits_for_a_waiter(machine, &threads[i]);
        machine->is_lost |= is_divergent;
        if (is_divergent || may_be_helped(machine, &threads[i]))
            return;
    }
    for (int i = 0; i < count; i++)
        if (threads[i].status != THREAD_DONE && threads[i].status != THREAD_IN_WARP &&
            (threads[i].status != THREAD_POLLING || threads[i].poll))
            add_stall(machine, stalls, stall_of(machine, &threads[i]));
    g_array_set_size(stalls, MIN(stalls->len, MOST_STALLS));
}

void find_deadlock(Machine *machine) {
    for (int i = 0; i < machine->block_count && !machine->schedule->stalls->len;
         i += machine->cluster_size)
        examine_cluster(machine, machine->blocks[i].threads,
                        machine->cluster_size * machine->block_size);
}
