// The accesses that a later one may race with, for each 32 bytes. A write replaces those that it
// covers, since whatever follows it in order follows them too.
#include "lint/analysis/schedule/machine.h"

enum { GRANULE_BYTES = 32 };

typedef struct ShadowEntry {
    const Step *step;
    const Thread *thread;
    const Work *work; // NULL unless it is asynchronous
    int64_t value;
    uint32_t bytes; // a bit for each
    Tick tick;
    bool is_sure;
    struct ShadowEntry *next;
} ShadowEntry;

typedef struct {
    ShadowEntry *reads, *writes, *atomics;
    bool has_narrow_atomic;
} Granule;

static bool is_read(const Step *step) {
    return step->kind == STEP_READ || (step->kind == STEP_ATOMIC && step->operation == ATOMIC_LOAD);
}

static bool is_in_async_proxy(const Work *work) {
    return work && !work->step->is_generic;
}

static bool has_ended(const Thread *thread, const ShadowEntry *entry) {
    const Work *work = entry->work;
    return thread_knows(thread, is_read(entry->step) ? work->has_read : work->awaited) ||
           thread_knows(thread, work->signalled);
}

// The narrowest scope that holds both.
static Domain domain_between(const Thread *a, const Thread *b) {
    return a == b                                   ? DOMAIN_THREAD
           : a->block == b->block                   ? DOMAIN_BLOCK
           : a->block->cluster == b->block->cluster ? DOMAIN_CLUSTER
                                                    : DOMAIN_GRID;
}

static bool share_warp(const Thread *a, const Thread *b) {
    return a->block == b->block && a->rank / WARP_SIZE == b->rank / WARP_SIZE;
}

typedef struct {
    bool is_race, is_uncertain;
    Lack lack;
    const Step *cause;
} Judgement;

static Judgement lacking(Lack lack, const Step *cause) {
    return (Judgement){.is_race = true, .lack = lack, .cause = cause};
}

static bool covers(const Thread *thread, Plane plane, const ShadowEntry *entry) {
    return clock_covers(&thread->clock, plane, entry->thread->clock.entry, entry->tick);
}

// Another thread of the earlier one's block whose signal the later has seen; NULL for none.
static const Step *signal_from_block(const Machine *machine, const ShadowEntry *entry,
                                     const Thread *later) {
    const Block *block = entry->thread->block;
    for (int i = 0; i < machine->block_size && block != later->block && later->observation; i++)
        if (block->threads[i].signal && &block->threads[i] != entry->thread &&
            clock_covers(&later->clock, PLANE_ORDER, block->threads[i].clock.entry, 1))
            return block->threads[i].signal;
    return NULL;
}

static Judgement unordered(const Machine *machine, const ShadowEntry *entry, const Touch *touch) {
    const Thread *later = touch->thread;
    if (machine->is_in_lockstep && share_warp(entry->thread, later))
        return (Judgement){0};
    if (touch->step->is_async && !is_read(touch->step))
        return lacking(LACK_RELEASE, NULL);
    const Step *claim = entry->thread->claim ? entry->thread->claim : later->claim;
    if (claim)
        return lacking(LACK_LOCK, claim);
    const Step *signal = signal_from_block(machine, entry, later);
    return signal ? lacking(LACK_BARRIER_BEFORE_SIGNAL, signal)
                  : lacking(later->observation || later->tested || entry->thread->tested
                                ? LACK_SIGNAL
                                : LACK_BARRIER,
                            NULL);
}

static Judgement judge_visibility(const Machine *machine, const ShadowEntry *entry,
                                  const Touch *touch) {
    const Thread *later = touch->thread, *earlier = entry->thread;
    Domain domain = domain_between(earlier, later);
    if (domain == DOMAIN_THREAD || (machine->is_in_lockstep && share_warp(earlier, later)))
        return (Judgement){0};
    if (!covers(later, (Plane)domain, entry))
        return earlier->narrow_fence && domain > DOMAIN_BLOCK
                   ? lacking(LACK_WIDE_FENCE, earlier->narrow_fence)
               : later->observation
                   ? lacking(LACK_FENCE, earlier->signal ? earlier->signal : later->observation)
                   : lacking(LACK_BARRIER, NULL);
    bool is_cached =
        touch->step->kind == STEP_READ && !touch->step->is_volatile && !touch->step->is_async;
    if (domain > DOMAIN_BLOCK && is_cached && !touch->location.block &&
        !covers(later, PLANE_ACQUIRED, entry))
        return lacking(LACK_ACQUIRE, later->observation);
    return (Judgement){0};
}

// PTX ISA, Async proxy. A read that a barrier alone puts before a copy is common, and works on
// present GPUs; so is cp.async before a multiply.
static Judgement judge_proxies(const ShadowEntry *entry, const Touch *touch) {
    const Thread *later = touch->thread;
    if (!touch->step->is_async || !is_in_async_proxy(later->started) ||
        is_in_async_proxy(entry->work))
        return (Judgement){0};
    Moment end = !entry->work                ? (Moment){entry->thread->clock.entry, entry->tick}
                 : entry->work->awaited.tick ? entry->work->awaited
                                             : entry->work->signalled;
    if (clock_covers(&later->clock, PLANE_PROXY, end.entry, end.tick))
        return (Judgement){0};
    return (Judgement){.is_race = true,
                       .is_uncertain =
                           !is_read(touch->step) || entry->work || !touch->location.block,
                       .lack = LACK_PROXY_FENCE};
}

// atomicMin(total, room) by the last block does not commute with the atomicAdd of a late thread.
static Judgement judge_atomics(const ShadowEntry *entry, const Touch *touch) {
    const Step *a = entry->step, *b = touch->step;
    Domain domain = domain_between(entry->thread, touch->thread);
    if (entry->work || b->is_async)
        return (Judgement){0};
    if (MIN(a->domain, b->domain) < domain && !covers(touch->thread, PLANE_ORDER, entry))
        return lacking(LACK_ATOMIC_SCOPE, NULL);
    if ((a->is_elected || b->is_elected) && a->operation != b->operation && !touch->is_of_flag &&
        !covers(touch->thread, PLANE_ORDER, entry))
        return lacking(LACK_BARRIER_BEFORE_SIGNAL,
                       b->is_elected ? touch->thread->observation : entry->thread->observation);
    return (Judgement){0};
}

static bool store_alike(const ShadowEntry *entry, const Touch *touch) {
    if (entry->step->kind != STEP_WRITE || touch->step->kind != STEP_WRITE)
        return false;
    if (entry->value != NO_VALUE && touch->value != NO_VALUE)
        return entry->value == touch->value;
    return span_same_start(entry->step->span, touch->step->span) &&
           entry->step->iteration == touch->step->iteration;
}

static Judgement judge(const Machine *machine, const ShadowEntry *entry, const Touch *touch) {
    const Step *earlier = entry->step, *later = touch->step;
    if (earlier->kind == STEP_ATOMIC && later->kind == STEP_ATOMIC)
        return judge_atomics(entry, touch);
    if (step_listens(earlier) || step_listens(later) || store_alike(entry, touch) ||
        (entry->work && later->is_async && entry->work == touch->thread->started))
        return (Judgement){0};
    if (entry->work && !has_ended(touch->thread, entry))
        return lacking(is_read(earlier)        ? LACK_END_OF_READ
                       : entry->work->mbarrier ? LACK_LANDING
                                               : LACK_WAIT,
                       NULL);
    if (!entry->work && !covers(touch->thread, PLANE_ORDER, entry))
        return unordered(machine, entry, touch);
    // A value that has been read cannot change any more.
    Judgement judgement = entry->work || is_read(earlier) || touch->is_of_flag
                              ? (Judgement){0}
                              : judge_visibility(machine, entry, touch);
    return judgement.is_race ? judgement : judge_proxies(entry, touch);
}

// Whether the reader has itself stored there what the entry's thread did.
static bool has_own_copy(const ShadowEntry *writes, const ShadowEntry *entry, const Touch *touch) {
    for (; writes && is_read(touch->step) && !entry->work; writes = writes->next)
        if (writes->thread == touch->thread && (writes->bytes & entry->bytes) &&
            writes->value == entry->value && span_same_start(writes->step->span, entry->step->span))
            return true;
    return false;
}

static void report(Machine *machine, const ShadowEntry *entry, const Touch *touch,
                   Judgement judgement, Location where) {
    const Work *work = touch->step->is_async ? touch->thread->started : NULL;
    // A thread that has waited for nothing may look at a total while it grows.
    bool is_read_first = entry->step->kind == STEP_READ;
    bool peeks =
        (is_read_first ? touch->step->kind == STEP_ATOMIC
                       : entry->step->kind == STEP_ATOMIC && touch->step->kind == STEP_READ) &&
        !(is_read_first ? entry->thread : touch->thread)->block->has_observed && !work &&
        !entry->work;
    add_race(machine, (Party){entry->step, entry->thread, entry->work},
             (Party){touch->step, touch->thread, work}, where, judgement.lack, judgement.cause,
             !judgement.is_uncertain && !peeks && (entry->is_sure || touch->is_sure));
}

// `start` is the offset in the object at which the granule starts.
static void check_list(Machine *machine, const Granule *granule, ShadowEntry **list,
                       const Touch *touch, uint32_t bytes, int64_t start) {
    bool replaces = touch->step->kind == STEP_WRITE && touch->is_sure;
    for (ShadowEntry *entry; (entry = *list);) {
        machine->work++;
        if (entry->bytes & bytes) {
            Judgement judgement = judge(machine, entry, touch);
            Location where = touch->location;
            where.offset = start + g_bit_nth_lsf(entry->bytes & bytes, -1);
            if (judgement.is_race && !has_own_copy(granule->writes, entry, touch))
                report(machine, entry, touch, judgement, where);
            if (replaces &&
                (entry->thread == touch->thread || !store_alike(entry, touch) || entry->work))
                entry->bytes &= ~bytes;
        }
        if (entry->bytes) {
            list = &entry->next;
            continue;
        }
        *list = entry->next;
        entry->next = machine->spare_entries;
        machine->spare_entries = entry;
    }
}

static void add_entry(Machine *machine, ShadowEntry **list, const Touch *touch, uint32_t bytes) {
    ShadowEntry *entry = machine->spare_entries;
    if (entry)
        machine->spare_entries = entry->next;
    else
        entry = ARENA_NEW(machine->arena, ShadowEntry);
    *entry = (ShadowEntry){.step = touch->step,
                           .thread = touch->thread,
                           .work = touch->step->is_async ? touch->thread->started : NULL,
                           .value = touch->value,
                           .bytes = bytes,
                           .tick = touch->thread->now,
                           .is_sure = touch->is_sure,
                           .next = *list};
    *list = entry;
    machine->work += 4;
}

static void check_granule(Machine *machine, const Touch *touch, uint64_t index, uint32_t bytes) {
    const Step *step = touch->step;
    Granule *granule = g_hash_table_lookup(machine->granules, GSIZE_TO_POINTER(index));
    if (!granule) {
        granule = ARENA_NEW(machine->arena, Granule);
        g_hash_table_insert(machine->granules, GSIZE_TO_POINTER(index), granule);
    }
    int64_t start = touch->location.offset + (int64_t)(index * GRANULE_BYTES - touch->location.key);
    bool is_atomic = step->kind == STEP_ATOMIC;
    Domain needed =
        touch->location.block && machine->cluster_size == 1 ? DOMAIN_BLOCK : DOMAIN_GRID;
    granule->has_narrow_atomic |= is_atomic && (step->domain < needed || step->is_elected);
    check_list(machine, granule, &granule->writes, touch, bytes, start);
    if (!is_read(step))
        check_list(machine, granule, &granule->reads, touch, bytes, start);
    if (!is_atomic || granule->has_narrow_atomic)
        check_list(machine, granule, &granule->atomics, touch, bytes, start);
    if (!step_listens(step) || !is_read(step))
        add_entry(machine,
                  is_read(step) ? &granule->reads
                  : is_atomic   ? &granule->atomics
                                : &granule->writes,
                  touch, bytes);
}

void check_access(Machine *machine, const Touch *touch) {
    enum { MOST_BYTES = 1 << 18 };
    if (touch->step->kind == STEP_PEEK)
        return;
    check_remote_use(machine, touch->thread, touch->step, touch->location);
    uint64_t first = touch->location.key, end = first + (uint64_t)MIN(touch->bytes, MOST_BYTES);
    for (uint64_t index = first / GRANULE_BYTES; index * GRANULE_BYTES < end; index++) {
        uint64_t start = index * GRANULE_BYTES;
        uint64_t from = MAX(first, start) - start, to = MIN(end - start, GRANULE_BYTES);
        check_granule(machine, touch, index,
                      (uint32_t)((UINT64_C(1) << to) - (UINT64_C(1) << from)));
    }
}

bool was_written(const Machine *machine, Location location) {
    const Granule *granule =
        g_hash_table_lookup(machine->granules, GSIZE_TO_POINTER(location.key / GRANULE_BYTES));
    for (const ShadowEntry *entry = granule ? granule->writes : NULL; entry; entry = entry->next)
        if (entry->bytes >> location.key % GRANULE_BYTES & 1)
            return true;
    return false;
}
