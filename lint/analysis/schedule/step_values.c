// What the terms of a step come to in one thread.
#include "lint/analysis/schedule/machine.h"

static int64_t value_of(Machine *machine, Term *term);

static int64_t leaf_value(const Machine *machine, const Term *leaf) {
    const Thread *thread = machine->evaluating;
    const Step *step = step_of_result(leaf);
    if (step) {
        const int64_t *results = step->is_used ? thread->block->results[step->number] : NULL;
        return results ? results[thread->rank] : NO_VALUE;
    }
    int64_t rest = thread->rank;
    for (int axis = 0; axis < 3; rest /= machine->run->block[axis++])
        if (leaf == machine->run->thread[axis])
            return rest % machine->run->block[axis];
    return NO_VALUE;
}

// One known argument may decide a junction, whatever the others are.
static int64_t junction_value(Machine *machine, const Term *term) {
    bool is_or = term->kind == TERM_OR, is_known = true;
    for (int i = 0; i < term->count; i++) {
        int64_t value = value_of(machine, term->args[i]);
        if (value != NO_VALUE && (value != 0) == is_or)
            return is_or;
        is_known &= value != NO_VALUE;
    }
    return is_known ? !is_or : NO_VALUE;
}

static int64_t polynomial_value(Machine *machine, const Term *term) {
    uint64_t result = term->kind == TERM_SUM ? (uint64_t)term->value : 1;
    for (int i = 0; i < term->count; i++) {
        int64_t value = value_of(machine, term->args[i]);
        if (value == NO_VALUE)
            return NO_VALUE;
        result = term->kind == TERM_SUM ? result + (uint64_t)value * (uint64_t)term->factors[i]
                                        : result * (uint64_t)value;
    }
    return (int64_t)result;
}

static int64_t fold(Machine *machine, const Term *term) {
    if (term_is_leaf(term))
        return leaf_value(machine, term);
    if (kind_is_connective(term->kind))
        return junction_value(machine, term);
    if (term->kind == TERM_SUM || term->kind == TERM_PRODUCT)
        return polynomial_value(machine, term);
    int64_t a = value_of(machine, term->args[0]);
    if (term->kind == TERM_CHOICE && a != NO_VALUE)
        return value_of(machine, term->args[a ? 1 : 2]);
    int64_t b = term->count > 1 ? value_of(machine, term->args[1]) : 0;
    if (term->kind == TERM_CHOICE)
        return b == value_of(machine, term->args[2]) ? b : NO_VALUE;
    return a == NO_VALUE || b == NO_VALUE ? NO_VALUE : term_operation(term, a, b);
}

static int64_t value_of(Machine *machine, Term *term) {
    unsigned evaluation = machine->analysis->terms->evaluation;
    if (term_is_constant(term))
        return term->value;
    if (term->evaluation != evaluation) {
        term->evaluated = fold(machine, term);
        term->evaluation = evaluation;
        machine->work++;
    }
    return term->evaluated;
}

int64_t value_in(Machine *machine, const Thread *thread, Term *term) {
    if (machine->evaluating != thread) {
        machine->evaluating = thread;
        machine->analysis->terms->evaluation++;
    }
    return term ? value_of(machine, term) : NO_VALUE;
}

void set_result(Machine *machine, const Thread *thread, const Step *step, int64_t value) {
    if (!step->is_used)
        return;
    int64_t **results = &thread->block->results[step->number];
    if (!*results) {
        *results = ARENA_ARRAY(machine->arena, int64_t, machine->block_size);
        machine->work += machine->block_size;
        for (int i = 0; i < machine->block_size; i++)
            (*results)[i] = NO_VALUE;
    }
    // Only a step that is taken again changes what has been worked out.
    if ((*results)[thread->rank] != NO_VALUE)
        machine->evaluating = NULL;
    (*results)[thread->rank] = value;
}

enum { OFFSET_BITS = 40, FIRST_OBJECT_KEY = 64 };

Location locate_shared(const Machine *machine, const Thread *thread, int64_t address,
                       int64_t bytes) {
    int64_t rank = address / SHARED_WINDOW;
    address %= SHARED_WINDOW;
    const GArray *ranges = machine->setting->shared;
    for (guint i = 0; i < ranges->len && rank < machine->cluster_size; i++) {
        const SharedRange *range = &g_array_index(ranges, SharedRange, i);
        if (address < range->start || address + bytes > range->end)
            continue;
        Block *block = thread->block->cluster + rank;
        return (Location){block, range->object, address - range->start,
                          (uint64_t)(block - machine->blocks + 1) << OFFSET_BITS |
                              (uint64_t)address};
    }
    return (Location){0};
}

Location locate(Machine *machine, const Thread *thread, Place place, int64_t bytes) {
    int64_t offset = value_in(machine, thread, place.offset);
    if (offset < 0 || offset >= INT64_C(1) << OFFSET_BITS || bytes < 0 ||
        (place.object && place.object->is_indirect))
        return (Location){.object = place.object};
    if (!place.object)
        return locate_shared(machine, thread, offset, bytes);
    return (Location){NULL, place.object, offset,
                      (uint64_t)(place.object->id + FIRST_OBJECT_KEY) << OFFSET_BITS |
                          (uint64_t)offset};
}

ThreadId thread_id(const Machine *machine, const Thread *thread) {
    ThreadId id;
    int64_t rest = thread->rank;
    for (int axis = 0; axis < 3; rest /= machine->run->block[axis++]) {
        id.thread[axis] = rest % machine->run->block[axis];
        id.block[axis] = thread->block->trace->block_index[axis];
    }
    return id;
}

const CallSite *lasting_calls(const Machine *machine, const CallSite *calls) {
    if (!calls)
        return NULL;
    CallSite *copy = arena_copy(machine->analysis->arena, calls, sizeof *calls);
    copy->outer = lasting_calls(machine, calls->outer);
    return copy;
}
