// The algorithms of Thrust, and the device-wide ones of CUB.
#include "lint/analysis/eval/runtime_state.h"
#include "lint/analysis/models/cub_storage.h"
#include "lint/analysis/models/functor_kernels.h"

#include <string.h>

enum { MOST_RANGES = 8 };

typedef struct {
    ArgumentRole role;
    int argument;
    Iterator iterator;
    Term *count; // NULL when unknown
} Range;

typedef struct {
    const Call *call;
    const Algorithm *row;
    int first; // the argument that has the first role
    Term *count, *stream;
    bool is_async;
    Range ranges[MOST_RANGES];
    int range_count;
} Run;

static bool is_range(char role) {
    return strchr("rwuxgo1", role);
}

static bool fits_role(const IrType *type, char role) {
    if (role == ANY_VALUE)
        return true;
    if (role == ITEM_COUNT)
        return type->kind == TYPE_INT;
    return is_iterator(type) == (is_range(role) || role == RANGE_END);
}

static const Algorithm *find_overload(const Call *call, int first) {
    for (const Algorithm *row = NULL; (row = algorithm_next(call->function->name, row));) {
        int i = 0;
        while (row->roles[i] && first + i < call->count &&
               fits_role(argument_type(call, first + i), row->roles[i]))
            i++;
        if (!row->roles[i])
            return row;
    }
    return NULL;
}

// An end in another buffer gives no length.
static Term *read_end(Run *run, Work *work, Range *range, int index) {
    const Call *call = run->call;
    Walk *walk = call->walk;
    Iterator last = iterator_argument(call, index);
    Term *count = iterator_distance(walk->terms, range->iterator, last);
    const Object *a = count ? pointer_resolve(walk, range->iterator.position, NULL).object : NULL;
    const Object *b = count ? pointer_resolve(walk, last.position, NULL).object : NULL;
    if (a && b && a != b && a->space != SPACE_UNKNOWN && b->space != SPACE_UNKNOWN && a->size &&
        b->size)
        work_require(work, walk->terms->one,
                     arena_printf(walk->store.arena,
                                  "is given a range that starts in %s and ends in %s",
                                  argument_text(call, range->argument), argument_text(call, index)),
                     "take both ends from one container");
    return a == b && count && !(count->traits & TRAIT_ADDRESS) ? count : NULL;
}

static void read_ranges(Run *run, Work *work) {
    const Call *call = run->call;
    bool has_count = false;
    for (int i = 0; run->row->roles[i]; i++) {
        ArgumentRole role = (ArgumentRole)run->row->roles[i];
        int index = run->first + i;
        if (is_range((char)role))
            run->ranges[run->range_count++] =
                (Range){role, index, iterator_argument(call, index), NULL};
        if (role != RANGE_END && role != ITEM_COUNT)
            continue;
        Range *last = &run->ranges[MAX(run->range_count, 1) - 1];
        Term *count = role == ITEM_COUNT ? argument_value(call, index)
                                         : (last->count = read_end(run, work, last, index));
        run->count = has_count ? run->count : count;
        has_count = true;
    }
    for (int i = 0; i < run->range_count; i++) {
        Range *range = &run->ranges[i];
        if (range->role == RANGE_ONE_RESULT)
            range->count = call->walk->terms->one;
        else if (!strchr("go", (char)range->role) &&
                 run->row->roles[range->argument - run->first + 1] != RANGE_END)
            range->count = run->count;
    }
    if (run->count)
        g_ptr_array_add(work->needs->dimensions, run->count);
}

static bool is_memory(const Range *range) {
    return range->iterator.item && !range->iterator.counts;
}

static Array array_of(const Run *run, const Range *range) {
    const IrType *item = range->iterator.item;
    return (Array){range->iterator.position,
                   range->argument,
                   range->count ? term_scale(run->call->walk->terms, range->count, item->size)
                                : NULL,
                   item->alignment,
                   .reads = strchr("rug", (char)range->role),
                   .writes = strchr("wuo1", (char)range->role)};
}

static Term *starts_within(Terms *terms, Term *gap, Term *bytes) {
    return bytes ? term_and(terms, term_lt(terms, terms->zero, gap), term_lt(terms, gap, bytes))
                 : terms->zero;
}

static void require_apart(const Run *run, Work *work, Array output, Array other) {
    const Call *call = run->call;
    Walk *walk = call->walk;
    Terms *terms = walk->terms;
    Pointer a = pointer_resolve(walk, output.address, NULL),
            b = pointer_resolve(walk, other.address, NULL);
    if (!a.object || a.object != b.object)
        return;
    Term *gap = term_sub(terms, a.offset, b.offset);
    bool may_be_in_place = run->row->overlap == OVERLAP_IN_PLACE;
    Term *overlap = term_or(terms, starts_within(terms, gap, other.bytes),
                            starts_within(terms, term_scale(terms, gap, -1), output.bytes));
    work_require(work, term_is_false(gap) ? term_constant(terms, !may_be_in_place) : overlap,
                 arena_printf(walk->store.arena, "writes %s, which overlaps its %s %s",
                              argument_text(call, output.argument),
                              other.reads ? "input" : "output",
                              argument_text(call, other.argument)),
                 may_be_in_place ? "start both at the same item, or give it an output of its own"
                                 : "it cannot work in place: give it an output of its own");
}

static Application application_of(const Run *run, int index, ArgumentRole role) {
    Application application = {.argument = index, .count = run->count, .stream = run->stream};
    int inputs = 0;
    if (role == FUNCTOR_OF_INDEX)
        application.inputs[0] =
            (Iterator){&type_size, run->call->walk->terms->zero, true, SYSTEM_ANY};
    for (int i = 0; i < run->range_count && role != ANY_VALUE; i++) {
        const Range *range = &run->ranges[i];
        const char *name = pointer_name(argument_source(run->call, range->argument));
        if (range->role == RANGE_WRITTEN && role != FUNCTOR_OF_LAST) {
            application.output = range->iterator;
            application.names[MOST_FUNCTOR_INPUTS] = name;
        } else if (strchr("rux", (char)range->role) && inputs < MOST_FUNCTOR_INPUTS) {
            application.inputs[inputs] = range->iterator;
            application.names[inputs] = name;
            inputs += role != FUNCTOR_OF_LAST;
        }
    }
    return application;
}

// Launches the functors, and hands over what is not followed. Returns whether all were in sight.
static bool use_other_arguments(const Run *run, bool is_on_device) {
    const Call *call = run->call;
    const char *roles = run->row ? run->row->roles : "";
    bool is_all_seen = true;
    for (int i = run->first; i < call->count; i++) {
        char role = roles[MIN((size_t)(i - run->first), strlen(roles))];
        role = (char)(role ? role : ANY_VALUE);
        const IrType *type = argument_type(call, i);
        Application application = application_of(run, i, (ArgumentRole)role);
        if ((is_range(role) || role == RANGE_END)
                ? iterator_argument(call, i).item != NULL
                : is_on_device && launch_functor(call, &application))
            continue;
        is_all_seen &= role != FUNCTOR_OF_ITEMS;
        bool is_changed = !ir_is_aggregate(parameter_type(call, i)) && !type->is_const;
        havoc_reachable(call->walk, argument(call, i), !is_changed, false, call->expr->span);
    }
    return is_all_seen;
}

static void run_on_device(const Run *run, Work *work, Term *runs) {
    Walk *walk = run->call->walk;
    if (run->count && run->count->high <= 0)
        runs = walk->terms->zero;
    bool is_all_seen = !term_is_false(runs) && use_other_arguments(run, true);
    for (int i = 0; i < run->range_count && !term_is_false(runs); i++) {
        const Range *range = &run->ranges[i];
        if (!is_memory(range))
            continue;
        Array array = array_of(run, range);
        if (range->role == RANGE_VISITED && !is_all_seen)
            havoc_reachable(walk, array.address, false, false, run->call->expr->span);
        work_on_device(work, array);
        for (int j = 0; j < i && array.writes && run->row->overlap != OVERLAP_ANY; j++)
            if (is_memory(&run->ranges[j]))
                require_apart(run, work, array, array_of(run, &run->ranges[j]));
    }
    work_submit(work, run->stream, run->is_async,
                work->needs->preconditions->len ? walk->terms->one : runs);
}

// Under `seq`, a device_ptr fetches each item for the host.
static void run_on_host(const Run *run, bool is_sequential) {
    for (int i = 0; i < run->range_count; i++) {
        const Range *range = &run->ranges[i];
        if (!is_memory(range))
            continue;
        Array array = array_of(run, range);
        array.writes |= range->role == RANGE_VISITED;
        if (is_sequential && range->iterator.system == SYSTEM_DEVICE)
            havoc_reachable(run->call->walk, array.address, false, false, run->call->expr->span);
        else
            work_on_host(run->call, array);
    }
    use_other_arguments(run, false);
}

// Without a policy, the iterators' types decide, and those of any system run on the device.
static System system_of_ranges(const Run *run) {
    System system = SYSTEM_ANY;
    for (int i = 0; i < run->range_count; i++) {
        System own = run->ranges[i].iterator.system;
        if (own != SYSTEM_ANY)
            system = system == SYSTEM_ANY || system == own ? own : SYSTEM_UNKNOWN;
    }
    return system == SYSTEM_ANY ? SYSTEM_DEVICE : system;
}

static System system_of_policy(const char *policy) {
    if (strstr(policy, "cuda_cub::"))
        return SYSTEM_DEVICE;
    return strstr(policy, "seq_t") || strstr(policy, "cpp::") || strstr(policy, "omp::") ||
                   strstr(policy, "tbb::")
               ? SYSTEM_HOST
               : SYSTEM_UNKNOWN;
}

// Only a copy may have a range on each side.
static bool copy_across(const Run *run) {
    const Range *from = &run->ranges[0], *to = &run->ranges[1];
    if (!g_str_has_prefix(method_name(run->call), "copy") || run->range_count != 2 ||
        !is_memory(from) || !is_memory(to) || !to->count ||
        from->iterator.item->size != to->iterator.item->size ||
        from->iterator.system == SYSTEM_UNKNOWN || to->iterator.system == SYSTEM_UNKNOWN)
        return false;
    work_transfer(run->call, array_of(run, to), array_of(run, from),
                  to->iterator.system == SYSTEM_DEVICE ? DIRECTION_HOST_TO_DEVICE
                                                       : DIRECTION_DEVICE_TO_HOST,
                  NULL);
    return true;
}

static Term *call_thrust(const Call *call) {
    Walk *walk = call->walk;
    const char *policy = argument_type(call, 0)->spelling;
    bool has_policy =
        strstr(policy, "execution_policy_base<") && !is_iterator(argument_type(call, 0));
    Run run = {call, find_overload(call, has_policy), has_policy, .stream = walk->terms->zero};
    if (!run.row)
        return NULL;
    if (has_policy && strstr(policy, "execute_on_stream"))
        run.stream = place_load(walk, argument(call, 0), &type_pointer, NULL);
    // Whatever returns a value or a data-dependent end has to wait for it.
    run.is_async = has_policy && strstr(policy, "nosync") && strpbrk(run.row->roles, "wux") &&
                   !strchr(run.row->roles, FUNCTOR_OF_LAST) && !strstr(run.row->name, "unique") &&
                   !strstr(run.row->name, "remove");
    Work work = work_begin(call);
    read_ranges(&run, &work);
    System system = has_policy ? system_of_policy(policy) : system_of_ranges(&run);
    if (system == SYSTEM_DEVICE)
        run_on_device(&run, &work, walk->terms->one);
    else if (system == SYSTEM_HOST)
        run_on_host(&run, strstr(policy, "seq_t"));
    else if (has_policy || !copy_across(&run))
        return NULL;
    return unknown_result(call, TRAIT_OPAQUE);
}

static Term *call_cub(const Call *call) {
    Walk *walk = call->walk;
    int first = takes_cub_storage(call) ? 2 : 0;
    Run run = {call, find_overload(call, first), first, .stream = walk->terms->zero,
               .is_async = true};
    if (!run.row && !first)
        return NULL;
    for (int i = first; i < call->count; i++)
        if (is_stream_type(argument_type(call, i)))
            run.stream = argument_value(call, i);
    Work work = work_begin(call);
    if (run.row)
        read_ranges(&run, &work);
    run_on_device(&run, &work,
                  first ? use_cub_storage(&work, run.row, run.count) : walk->terms->one);
    return walk->terms->zero;
}

Term *call_algorithm(const Call *call) {
    const char *name = call->function->name;
    if (g_str_has_prefix(name, "cub::Device"))
        return call_cub(call);
    if (!g_str_has_prefix(name, "thrust::") || call->count == 0)
        return NULL;
    if (!call->function->is_method)
        return call_thrust(call);
    if (!g_str_equal(method_name(call), "on") || !call->destination || call->count != 2)
        return NULL;
    // A policy that has a stream holds it first.
    place_store(call->walk, call->destination, &type_pointer, argument_value(call, 1), NULL);
    return call->destination;
}
