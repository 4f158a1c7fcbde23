// Turns what a schedule finds into witnesses that outlive it.
#include "lint/analysis/schedule/machine.h"

enum { MOST_CONFLICTS = 24 };

static Witness witness_of(const Machine *machine, Party party, Location location) {
    Terms *terms = machine->analysis->terms;
    const Step *step = party.step;
    bool reads =
        step->kind == STEP_READ || step->kind == STEP_TEST || step->operation == ATOMIC_LOAD;
    // The parameter of a helper names a stage worse than the array does.
    const IrVariable *variable = location.object->variable;
    bool has_own_name = variable && variable->storage != STORAGE_DYNAMIC_SHARED;
    Access access = {.kind = reads                       ? ACCESS_READ
                             : step->kind == STEP_ATOMIC ? ACCESS_ATOMIC
                                                         : ACCESS_WRITE,
                     .object = location.object,
                     .offset = location.key ? term_constant(terms, location.offset) : NULL,
                     .size = step->bytes && step->bytes->low > 0 &&
                                     step_kind_is_access(step->kind) && !step->is_async
                                 ? step->bytes->low
                                 : 1,
                     .guard = terms->one,
                     .phase = {terms->zero, terms->zero, terms->zero},
                     .order = step->number,
                     .name = (has_own_name || step->calls || !step->name) && location.object->name
                                 ? location.object->name
                                 : step->name,
                     .span = step->span,
                     .calls = lasting_calls(machine, step->calls)};
    return (Witness){arena_copy(machine->analysis->arena, &access, sizeof access),
                     thread_id(machine, party.thread), location.offset};
}

static bool is_at(const Witness *witness, const Step *step) {
    return have_same_place(witness->access, &(Access){.span = step->span, .calls = step->calls});
}

static bool is_known(const Schedule *schedule, Party a, Party b, Location location,
                     bool is_certain) {
    guint alike = 0;
    for (guint i = 0; i < schedule->conflicts->len; i++) {
        const Conflict *known = schedule->conflicts->pdata[i];
        alike += known->is_certain == is_certain;
        if (known->is_certain >= is_certain && known->first.access->object == location.object &&
            known->spans_blocks == (a.thread->block != b.thread->block) &&
            is_at(&known->first, a.step) && is_at(&known->second, b.step))
            return true;
    }
    return alike >= MOST_CONFLICTS;
}

static bool writes(const Step *step) {
    return step->kind != STEP_READ && step->operation != ATOMIC_LOAD;
}

// The numbers that a schedule picks may take an index past its array, and into the next.
static bool has_left_its_array(const Machine *machine, Party party, Location location) {
    const Step *step = party.step;
    if (!step_kind_is_access(step->kind) || step->place.object || !step->place.offset)
        return false;
    // An address that is the same in all threads no longer shows where it started.
    bool is_folded = term_is_constant(step->place.offset) && machine->setting->unknowns->len;
    Location start = locate_shared(machine, party.thread, term_offset(step->place.offset), 1);
    const GArray *ranges = machine->setting->shared;
    for (guint i = 0; i < ranges->len && g_strcmp0(location.object->name, step->name) != 0; i++) {
        const Object *array = g_array_index(ranges, SharedRange, i).object;
        if ((is_folded || array == start.object) && g_strcmp0(array->name, step->name) == 0)
            return true;
    }
    return false;
}

void add_race(Machine *machine, Party earlier, Party later, Location location, Lack lack,
              const Step *cause, bool is_certain) {
    if ((has_left_its_array(machine, earlier, location) ||
         has_left_its_array(machine, later, location)) &&
        presume(machine->analysis, PRESUMED_PICKED_OFFSETS, later.step->span))
        return;
    machine->has_raced |= is_certain && lack != LACK_PROXY_FENCE;
    machine->depends_on_order |= lack == LACK_INIT;
    bool spans_blocks = earlier.thread->block != later.thread->block;
    const Step **last = machine->last_race[spans_blocks];
    if (last[0] == earlier.step && last[1] == later.step)
        return;
    last[0] = earlier.step;
    last[1] = later.step;
    bool is_later_first =
        step_kind_is_access(later.step->kind) && writes(later.step) && !lack_is_of_lifetime(lack);
    Party first = is_later_first ? later : earlier, second = is_later_first ? earlier : later;
    if (is_known(machine->schedule, first, second, location, is_certain))
        return;
    Conflict conflict = {.first = witness_of(machine, first, location),
                         .second = witness_of(machine, second, location),
                         .is_certain = is_certain,
                         .has_byte = true,
                         .lack = lack,
                         .cause = cause ? cause->span : (Span){0},
                         .is_scheduled = true,
                         .spans_blocks = spans_blocks,
                         .operations = {first.work ? first.work->step->name : NULL,
                                        second.work ? second.work->step->name : NULL},
                         .iterations = {first.step->iteration, second.step->iteration}};
    g_ptr_array_add(machine->schedule->conflicts,
                    arena_copy(machine->analysis->arena, &conflict, sizeof conflict));
}

// A few threads of each step are enough to compare with what the preceding kernel writes.
void add_early_access(Machine *machine, const Thread *thread, const Step *step, Location location) {
    if (step->kind == STEP_PEEK || machine->policy != POLICY_IN_TURNS)
        return;
    int count = GPOINTER_TO_INT(g_hash_table_lookup(machine->early_steps, step));
    g_hash_table_insert(machine->early_steps, (void *)step, GINT_TO_POINTER(count + 1));
    if (count && (thread->rank + 1 != machine->block_size || !location.key))
        return;
    Witness witness = witness_of(machine, (Party){step, thread, NULL}, location);
    g_ptr_array_add(machine->schedule->early,
                    arena_copy(machine->analysis->arena, &witness, sizeof witness));
}
