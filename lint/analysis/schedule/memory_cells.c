// Reads, writes and atomics. The values of small cells are kept, and with each the clock of those
// who wrote it, which passes to a thread that watches the cell.
#include "lint/analysis/schedule/machine.h"

#include "lint/analysis/schedule/initial_values.h"

enum { WIDEST_CELL = 8, WIDEST_FOLLOWED_STORE = 64 };

typedef struct {
    int64_t value, bytes;
    Gathering written;
    const Thread *writer, *claimer; // the second swapped a value in, and looked at the old one
    bool is_watched;
} MemoryCell;

static MemoryCell *cell_at(const Machine *machine, uint64_t key) {
    return g_hash_table_lookup(machine->cells, GSIZE_TO_POINTER(key));
}

static MemoryCell *add_cell(Machine *machine, Location location, int64_t bytes, int64_t value) {
    MemoryCell *cell = ARENA_NEW(machine->arena, MemoryCell);
    *cell = (MemoryCell){.value = value, .bytes = bytes};
    g_hash_table_insert(machine->cells, GSIZE_TO_POINTER(location.key), cell);
    machine->work += 8;
    return cell;
}

static bool watches(const Step *step) {
    return step->is_used && (step->kind == STEP_ATOMIC || step->is_volatile || step->is_polled);
}

static int64_t value_from_host(Machine *machine, Location location, int64_t bytes) {
    const Term *value =
        initial_value(machine->analysis, machine->run, location.object, location.offset, bytes);
    machine->work += machine->run->host ? machine->run->host->events->len : 0;
    return value ? value->value : NO_VALUE;
}

void presume_initial_value(Machine *machine, Thread *thread) {
    const Step *step = next_step(thread);
    int64_t value = thread->polled.block                ? NO_VALUE
                    : step->operation == ATOMIC_COMPARE ? value_in(machine, thread, step->expected)
                                                        : step->operation == ATOMIC_TAKE;
    machine->has_presumed_value = true;
    add_cell(machine, thread->polled, value_in(machine, thread, step->bytes), value);
    machine_changed(machine, NULL);
}

// A count may start anywhere. What a flag or a lock starts with is presumed only as a last resort.
static MemoryCell *first_cell(Machine *machine, Thread *thread, const Step *step, Location location,
                              int64_t bytes) {
    if (was_written(machine, location))
        return add_cell(machine, location, bytes, NO_VALUE);
    int64_t value = location.block ? NO_VALUE : value_from_host(machine, location, bytes);
    bool counts =
        step->kind == STEP_ATOMIC && atomic_is_counting(step->operation) && !step->is_polled;
    // A volatile load that no loop waits on may read a table as well as a flag.
    bool is_signal = step->is_used && (step->kind == STEP_ATOMIC || step->is_polled);
    if (value == NO_VALUE && is_signal && !counts) {
        thread->status = THREAD_DEFERRED;
        thread->polled = location;
        g_hash_table_add(machine->deferred_keys, GSIZE_TO_POINTER(location.key));
        return NULL;
    }
    bool is_presumed = value == NO_VALUE && !location.block && step->kind == STEP_ATOMIC;
    machine->has_presumed_value |= is_presumed && step->is_used;
    return add_cell(machine, location, bytes, is_presumed ? 0 : value);
}

static int64_t updated(AtomicOperation operation, int64_t old, int64_t operand, int64_t expected) {
    if (operation == ATOMIC_STORE || operation == ATOMIC_EXCHANGE)
        return operand;
    if (operation == ATOMIC_LOAD ||
        (operation == ATOMIC_COMPARE && old != expected && expected != NO_VALUE))
        return old;
    if (old == NO_VALUE || operand == NO_VALUE)
        return NO_VALUE;
    switch (operation) {
    case ATOMIC_COMPARE:
        return expected == NO_VALUE ? NO_VALUE : operand;
    case ATOMIC_TAKE:
        return old - (old > 0);
    case ATOMIC_ADD:
        return (int64_t)((uint64_t)old + (uint64_t)operand);
    case ATOMIC_SUBTRACT:
        return (int64_t)((uint64_t)old - (uint64_t)operand);
    case ATOMIC_INCREMENT:
        return (uint64_t)old >= (uint64_t)operand ? 0 : old + 1;
    case ATOMIC_DECREMENT:
        return !old || (uint64_t)old > (uint64_t)operand ? operand : old - 1;
    case ATOMIC_MIN:
        return MIN(old, operand);
    case ATOMIC_MAX:
        return MAX(old, operand);
    case ATOMIC_AND:
        return old & operand;
    case ATOMIC_OR:
        return old | operand;
    case ATOMIC_XOR:
        return old ^ operand;
    default:
        return NO_VALUE;
    }
}

static int64_t in_width(int64_t value, int64_t bytes, bool is_signed) {
    return value == NO_VALUE ? value : integer_wrap(value, (int)bytes * 8, is_signed);
}

static bool claims(const Step *step) {
    return step->is_used && atomic_is_swapping(step->operation);
}

// A block may still have old data in its cache: surely if it has held a lock before. The
// programming guide's own last block reads with no fence, so elsewhere only a relaxed order is held
// to one.
static void observe(Machine *machine, Thread *thread, const Step *step, MemoryCell *cell) {
    cell->is_watched = thread->block->has_observed = true;
    machine->depends_on_order = true;
    if (!cell->writer)
        return;
    const Tick *before = thread->acquired_before ? thread->acquired_before
                                                 : thread->clock.others.planes[PLANE_ACQUIRED];
    Clock clock = gathering_clock(machine->clocks, &cell->written);
    // What another block has acquired says nothing of this one's cache.
    if (cell->writer->block != thread->block)
        clock.planes[PLANE_ACQUIRED] = thread->clock.others.planes[PLANE_ACQUIRED];
    clock_join(machine->clocks, &thread->clock.others, &clock);
    thread->observation = step;
    bool is_lock = claims(step) && cell->claimer && cell->claimer->block == cell->writer->block;
    MemoryOrder order = step->memory_order;
    if (order == MEMORY_UNSTATED ? is_lock : order == MEMORY_RELAXED || order == MEMORY_RELEASE)
        return;
    thread_acquire(machine, thread);
    thread->acquired_before = order == MEMORY_UNSTATED ? before : NULL;
}

// PTX ISA, Release and Acquire Patterns: a read-modify-write passes on what the cell carried.
static void store(Machine *machine, Thread *thread, const Step *step, MemoryCell *cell,
                  int64_t value) {
    bool is_changed = value != cell->value;
    bool modifies = step->kind == STEP_ATOMIC && step->operation != ATOMIC_STORE;
    if (modifies && !is_changed && step->is_polled)
        return;
    if (order_is_releasing(step->memory_order)) {
        thread_fence(machine, thread, step->domain);
        thread->narrow_fence = step->domain < DOMAIN_GRID ? step : NULL;
    }
    if (!modifies)
        cell->written = (Gathering){0};
    thread_signal(machine, thread, &cell->written, false);
    thread->signal = cell->is_watched || !step->is_used ? step : thread->signal;
    thread->claim = claims(step) && step->is_polled ? step
                    : cell->claimer == thread       ? NULL
                                                    : thread->claim;
    cell->value = value;
    cell->writer = thread;
    cell->claimer = claims(step) ? thread : cell->claimer;
    if (is_changed && cell->is_watched)
        machine_changed(machine, NULL);
}

// Zeros are the one wide value that is followed, since they clear flags and counts.
static void overwrite_cells(Machine *machine, const Touch *touch) {
    for (int64_t at = 0; at < MIN(touch->bytes, WIDEST_FOLLOWED_STORE); at += type_int.size) {
        MemoryCell *cell = cell_at(machine, touch->location.key + (uint64_t)at);
        if (cell)
            *cell = (MemoryCell){.value = touch->value == 0 ? 0 : NO_VALUE, .bytes = cell->bytes};
    }
}

static bool has_deferred(const Machine *machine, Location location) {
    return g_hash_table_remove(machine->deferred_keys, GSIZE_TO_POINTER(location.key));
}

// atomicAdd(&bins[key % 256], 1) may have changed any bin.
static void note_scatter(Machine *machine, const Step *step) {
    enum { MOST_SCATTERS = 32 };
    const Term *offset = step->place.offset;
    g_hash_table_add(machine->written_anywhere, step->place.object);
    if (machine->scattered->len < MOST_SCATTERS && offset->high < TERM_UNBOUNDED &&
        !g_ptr_array_find(machine->scattered, step, NULL))
        g_ptr_array_add(machine->scattered, (void *)step);
}

static bool may_be_scattered_to(Machine *machine, const Touch *touch) {
    int64_t offset = value_in(machine, touch->thread, touch->step->place.offset);
    for (guint i = 0; i < machine->scattered->len && !watches(touch->step); i++) {
        const Place *place = &((const Step *)machine->scattered->pdata[i])->place;
        if (place->object == touch->step->place.object && place->offset->low <= offset &&
            offset <= place->offset->high)
            return true;
    }
    return false;
}

static bool use_cell(Machine *machine, Touch *touch) {
    const Step *step = touch->step;
    Thread *thread = touch->thread;
    MemoryCell *cell = cell_at(machine, touch->location.key);
    bool only_stores =
        step->kind == STEP_WRITE || (!step->is_used && step->operation == ATOMIC_STORE);
    if (!cell && only_stores)
        cell = add_cell(machine, touch->location, touch->bytes, NO_VALUE);
    else if (!cell && !(cell = first_cell(machine, thread, step, touch->location, touch->bytes)))
        return false;
    if (has_deferred(machine, touch->location))
        machine_changed(machine, NULL);
    int64_t old = cell->bytes == touch->bytes ? in_width(cell->value, touch->bytes, step->is_signed)
                                              : NO_VALUE;
    old = may_be_scattered_to(machine, touch) ? NO_VALUE : old;
    set_result(machine, thread, step, touch->is_sure ? old : NO_VALUE);
    machine->has_unknown_signal |= watches(step) && (old == NO_VALUE || !touch->is_sure);
    if (watches(step))
        observe(machine, thread, step, cell);
    touch->is_of_flag = cell->is_watched;
    check_access(machine, touch);
    if (step->kind != STEP_WRITE && (step->kind != STEP_ATOMIC || step->operation == ATOMIC_LOAD))
        return true;
    int64_t expected =
        in_width(value_in(machine, thread, step->expected), touch->bytes, step->is_signed);
    int64_t value = step->kind == STEP_WRITE
                        ? touch->value
                        : updated(step->operation, old, touch->value, expected);
    cell->bytes = touch->bytes;
    store(machine, thread, step, cell,
          touch->is_sure ? in_width(value, touch->bytes, false) : NO_VALUE);
    return true;
}

static bool run_access(Machine *machine, Touch *touch) {
    const Step *step = touch->step;
    bool is_read = step->kind == STEP_READ || step->kind == STEP_PEEK;
    if (machine->tracks_values && !step->is_async && touch->bytes <= WIDEST_CELL &&
        (step->is_used || !is_read))
        return use_cell(machine, touch);
    if (machine->tracks_values && !is_read)
        overwrite_cells(machine, touch);
    check_access(machine, touch);
    return true;
}

bool run_memory_step(Machine *machine, Thread *thread, const Step *step, bool is_sure) {
    Touch touch = {.step = step,
                   .thread = thread,
                   .bytes = value_in(machine, thread, step->bytes),
                   .value = value_in(machine, thread, step->value),
                   .is_sure = is_sure};
    touch.location = locate(machine, thread, step->place, touch.bytes);
    if (step->is_polled) {
        thread->poll = step;
        thread->tested = NULL;
        thread->polled = touch.location;
    }
    bool is_early = machine->is_dependent && step->place.object && touch.bytes &&
                    !thread_knows(thread, (Moment){predecessor_entry(machine), 1});
    bool is_constant = step->place.object && !step->is_used &&
                       !g_hash_table_contains(machine->setting->written, step->place.object);
    // The box of a tensor copy is no access of its own.
    bool is_decided =
        !is_early && (is_constant || touch.location.key || (step->is_async && step->place.object));
    if (is_early)
        add_early_access(machine, thread, step, touch.location);
    if (step->kind != STEP_PEEK && (!is_decided || !g_hash_table_contains(machine->places, step)))
        g_hash_table_insert(machine->places, (void *)step, GINT_TO_POINTER(is_decided));
    machine->has_unknown_signal |= !touch.location.key && watches(step);
    if (!touch.location.key && step->kind != STEP_READ && step->kind != STEP_PEEK &&
        machine->tracks_values)
        note_scatter(machine, step);
    if (!touch.location.key)
        set_result(machine, thread, step, NO_VALUE);
    if (is_constant || !touch.location.key || !touch.bytes)
        return true;
    if (!run_access(machine, &touch))
        return false;
    int64_t count = value_in(machine, thread, step->count),
            stride = value_in(machine, thread, step->index);
    int64_t first = value_in(machine, thread, step->place.offset);
    for (int64_t i = 1; i < count && stride > 0; i++) {
        touch.location = locate_shared(machine, thread, first + i * stride, touch.bytes);
        if (touch.location.key)
            check_access(machine, &touch);
    }
    return true;
}
