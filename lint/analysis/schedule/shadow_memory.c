// The accesses that a later one may race with, for each 32 bytes. A write replaces those that it
// covers, since whatever follows it in order follows them too.
#include "lint/analysis/schedule/machine.h"

enum { GRANULE_BYTES = 32 };

typedef struct Record {
    const Step *step;
    const Thread *thread;
    const Work *work; // NULL unless it is asynchronous
    int64_t value;
    uint32_t bytes; // a bit for each
    Tick tick;
    bool is_sure;
    struct Record *next;
} Record;

typedef struct {
    Record *reads, *writes, *atomics;
    bool has_narrow_atomic;
} Granule;

static bool is_read(const Step *step) {
    return step->kind == STEP_READ || (step->kind == STEP_ATOMIC && step->operation == ATOMIC_LOAD);
}

static bool is_in_async_proxy(const Work *work) {
    return work && !work->step->is_generic;
}

static bool has_ended(const Thread *thread, const Record *record) {
    const Work *work = record->work;
    return thread_knows(thread, is_read(record->step) ? work->has_read : work->awaited) ||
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

static bool covers(const Thread *thread, Plane plane, const Record *record) {
    return clock_covers(&thread->clock, plane, record->thread->clock.entry, record->tick);
}

// Another thread of the earlier one's block whose signal the later has seen; NULL for none.
static const Step *signal_from_block(const Machine *machine, const Record *record,
                                     const Thread *later) {
    const Block *block = record->thread->block;
    for (int i = 0; i < machine->block_size && block != later->block && later->observation; i++)
        if (block->threads[i].signal && &block->threads[i] != record->thread &&
            clock_covers(&later->clock, PLANE_ORDER, block->threads[i].clock.entry, 1))
            return block->threads[i].signal;
    return NULL;
}

static Judgement unordered(const Machine *machine, const Record *record, const Touch *touch) {
    const Thread *later = touch->thread;
    if (machine->is_in_lockstep && share_warp(record->thread, later))
        return (Judgement){0};
    if (touch->step->is_async && !is_read(touch->step))
        return lacking(LACK_RELEASE, NULL);
    const Step *claim = record->thread->claim ? record->thread->claim : later->claim;
    if (claim)
        return lacking(LACK_LOCK, claim);
    const Step *signal = signal_from_block(machine, record, later);
    return signal ? lacking(LACK_BARRIER_BEFORE_SIGNAL, signal)
                  : lacking(later->observation || later->tested || record->thread->tested
                                ? LACK_SIGNAL
                                : LACK_BARRIER,
                            NULL);
}

static Judgement judge_visibility(const Machine *machine, const Record *record,
                                  const Touch *touch) {
    const Thread *later = touch->thread, *earlier = record->thread;
    Domain domain = domain_between(earlier, later);
    if (domain == DOMAIN_THREAD || (machine->is_in_lockstep && share_warp(earlier, later)))
        return (Judgement){0};
    if (!covers(later, (Plane)domain, record))
        return earlier->narrow_fence && domain > DOMAIN_BLOCK
                   ? lacking(LACK_WIDE_FENCE, earlier->narrow_fence)
               : later->observation
                   ? lacking(LACK_FENCE, earlier->signal ? earlier->signal : later->observation)
                   : lacking(LACK_BARRIER, NULL);
    bool is_cached =
        touch->step->kind == STEP_READ && !touch->step->is_volatile && !touch->step->is_async;
    if (domain > DOMAIN_BLOCK && is_cached && !touch->location.block &&
        !covers(later, PLANE_ACQUIRED, record))
        return lacking(LACK_ACQUIRE, later->observation);
    return (Judgement){0};
}

// PTX ISA, Async proxy. A read that a barrier alone puts before a copy is common, and works on
// present GPUs; so is cp.async before a multiply.
static Judgement judge_proxies(const Record *record, const Touch *touch) {
    const Thread *later = touch->thread;
    if (!touch->step->is_async || !is_in_async_proxy(later->started) ||
        is_in_async_proxy(record->work))
        return (Judgement){0};
    Moment end = !record->work                ? (Moment){record->thread->clock.entry, record->tick}
                 : record->work->awaited.tick ? record->work->awaited
                                              : record->work->signalled;
    if (clock_covers(&later->clock, PLANE_PROXY, end.entry, end.tick))
        return (Judgement){0};
    return (Judgement){.is_race = true,
                       .is_uncertain =
                           !is_read(touch->step) || record->work || !touch->location.block,
                       .lack = LACK_PROXY_FENCE};
}

// atomicMin(total, room) by the last block does not commute with the atomicAdd of a late thread.
static Judgement judge_atomics(const Record *record, const Touch *touch) {
    const Step *a = record->step, *b = touch->step;
    Domain domain = domain_between(record->thread, touch->thread);
    if (record->work || b->is_async)
        return (Judgement){0};
    if (MIN(a->domain, b->domain) < domain && !covers(touch->thread, PLANE_ORDER, record))
        return lacking(LACK_ATOMIC_SCOPE, NULL);
    if ((a->is_elected || b->is_elected) && a->operation != b->operation && !touch->is_of_flag &&
        !covers(touch->thread, PLANE_ORDER, record))
        return lacking(LACK_BARRIER_BEFORE_SIGNAL,
                       b->is_elected ? touch->thread->observation : record->thread->observation);
    return (Judgement){0};
}

static bool store_alike(const Record *record, const Touch *touch) {
    if (record->step->kind != STEP_WRITE || touch->step->kind != STEP_WRITE)
        return false;
    if (record->value != NO_VALUE && touch->value != NO_VALUE)
        return record->value == touch->value;
    return span_same_start(record->step->span, touch->step->span) &&
           record->step->iteration == touch->step->iteration;
}

static Judgement judge(const Machine *machine, const Record *record, const Touch *touch) {
    const Step *earlier = record->step, *later = touch->step;
    if (earlier->kind == STEP_ATOMIC && later->kind == STEP_ATOMIC)
        return judge_atomics(record, touch);
    if (step_listens(earlier) || step_listens(later) || store_alike(record, touch) ||
        (record->work && later->is_async && record->work == touch->thread->started))
        return (Judgement){0};
    if (record->work && !has_ended(touch->thread, record))
        return lacking(is_read(earlier)         ? LACK_END_OF_READ
                       : record->work->mbarrier ? LACK_LANDING
                                                : LACK_WAIT,
                       NULL);
    if (!record->work && !covers(touch->thread, PLANE_ORDER, record))
        return unordered(machine, record, touch);
    // A value that has been read cannot change any more.
    Judgement judgement = record->work || is_read(earlier) || touch->is_of_flag
                              ? (Judgement){0}
                              : judge_visibility(machine, record, touch);
    return judgement.is_race ? judgement : judge_proxies(record, touch);
}

// Whether the reader has itself stored there what the record's thread did.
static bool has_own_copy(const Record *writes, const Record *record, const Touch *touch) {
    for (; writes && is_read(touch->step) && !record->work; writes = writes->next)
        if (writes->thread == touch->thread && (writes->bytes & record->bytes) &&
            writes->value == record->value &&
            span_same_start(writes->step->span, record->step->span))
            return true;
    return false;
}

static void report(Machine *machine, const Record *record, const Touch *touch, Judgement judgement,
                   Location where) {
    const Work *work = touch->step->is_async ? touch->thread->started : NULL;
    // A thread that has waited for nothing may look at a total while it grows.
    bool is_read_first = record->step->kind == STEP_READ;
    bool peeks =
        (is_read_first ? touch->step->kind == STEP_ATOMIC
                       : record->step->kind == STEP_ATOMIC && touch->step->kind == STEP_READ) &&
        !(is_read_first ? record->thread : touch->thread)->block->has_observed && !work &&
        !record->work;
    add_race(machine, (Party){record->step, record->thread, record->work},
             (Party){touch->step, touch->thread, work}, where, judgement.lack, judgement.cause,
             !judgement.is_uncertain && !peeks && (record->is_sure || touch->is_sure));
}

// `start` is the offset in the object at which the granule starts.
static void check_list(Machine *machine, const Granule *granule, Record **list, const Touch *touch,
                       uint32_t bytes, int64_t start) {
    bool replaces = touch->step->kind == STEP_WRITE && touch->is_sure;
    for (Record *record; (record = *list);) {
        machine->work++;
        if (record->bytes & bytes) {
            Judgement judgement = judge(machine, record, touch);
            Location where = touch->location;
            where.offset = start + g_bit_nth_lsf(record->bytes & bytes, -1);
            if (judgement.is_race && !has_own_copy(granule->writes, record, touch))
                report(machine, record, touch, judgement, where);
            if (replaces &&
                (record->thread == touch->thread || !store_alike(record, touch) || record->work))
                record->bytes &= ~bytes;
        }
        if (record->bytes) {
            list = &record->next;
            continue;
        }
        *list = record->next;
        record->next = machine->spare_records;
        machine->spare_records = record;
    }
}

static void add_record(Machine *machine, Record **list, const Touch *touch, uint32_t bytes) {
    Record *record = machine->spare_records;
    if (record)
        machine->spare_records = record->next;
    else
        record = ARENA_NEW(machine->arena, Record);
    *record = (Record){.step = touch->step,
                       .thread = touch->thread,
                       .work = touch->step->is_async ? touch->thread->started : NULL,
                       .value = touch->value,
                       .bytes = bytes,
                       .tick = touch->thread->now,
                       .is_sure = touch->is_sure,
                       .next = *list};
    *list = record;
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
        add_record(machine,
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
    for (const Record *record = granule ? granule->writes : NULL; record; record = record->next)
        if (record->bytes >> location.key % GRANULE_BYTES & 1)
            return true;
    return false;
}
