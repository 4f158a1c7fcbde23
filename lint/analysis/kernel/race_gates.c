#include "lint/analysis/kernel/race_gates.h"

struct Gates {
    Terms *terms;
    const KernelRun *run;
    GPtrArray *watchers; // of Access: atomics and volatile reads
    GPtrArray *relays;   // of Access: stores that pass a ticket on through shared memory
    GPtrArray *polls, *observations, *signals; // of Access
    GHashTable *tested;                        // a guard, to its Sources
    GHashTable *before;                        // Access to its gates
};

// The observations that a condition rests on.
typedef struct {
    GPtrArray *own, *relayed;
    bool takes_counts; // a test of a count is one too, whichever way it goes
} Sources;

bool accesses_may_touch(Terms *terms, const Access *a, const Access *b) {
    if (a->object != b->object)
        return false;
    if ((a->offset->traits | b->offset->traits) & TRAITS_VARYING)
        return a->offset->low < b->offset->high + b->size &&
               b->offset->low < a->offset->high + a->size;
    const Term *gap = term_sub(terms, a->offset, b->offset);
    return gap->low < b->size && -a->size < gap->high;
}

const Pass *common_pass(const KernelRun *run, int a, int b) {
    for (guint i = 0; i < run->ordering.passes->len; i++) {
        const Pass *pass = run->ordering.passes->pdata[i];
        if (pass_holds(pass, a) && pass_holds(pass, b))
            return pass;
    }
    return NULL;
}

bool pass_has_barrier(const KernelRun *run, const Pass *pass, Scope scope) {
    for (guint i = 0; i < run->barriers->len; i++) {
        const Barrier *barrier = run->barriers->pdata[i];
        if (barrier->scope >= scope && pass_holds(pass, barrier->order))
            return true;
    }
    return false;
}

Term *threads_taking(Terms *terms, Term *guard, bool is_joint) {
    return term_conjuncts_without(terms, guard,
                                  TRAITS_UNCERTAIN | TRAIT_COUNTER | (is_joint ? TRAIT_THREAD : 0));
}

static void add_once(GPtrArray *list, const void *item) {
    if (!g_ptr_array_find(list, item, NULL))
        g_ptr_array_add(list, (void *)item);
}

// A load is a function of its object's number, or once that is written, of a symbol that owns it.
static bool is_load_of(Terms *terms, const Term *load, const Access *access) {
    const Term *root = load;
    while (root->count > 0 && root->kind == TERM_SYMBOL)
        root = root->args[0];
    bool is_of_object = term_is_constant(root)
                            ? root->value == access->object->id
                            : root->symbol && root->symbol->owner == access->object;
    return load->count == 2 && !load->symbol->owner && is_of_object &&
           accesses_may_touch(
               terms, &(Access){.object = access->object, .offset = load->args[1], .size = 1},
               access);
}

// A count that is only kept below a bound hands out work, and holds no thread back. One that must
// reach a value, or be the first, elects.
static bool elects(Term *test, const Term *ticket, Terms *terms) {
    if (test->kind != TERM_AT_MOST_ZERO)
        return test->kind == TERM_ZERO;
    Term *excess = test->args[0];
    if (excess == ticket)
        return true;
    int64_t factor = term_factor_of(excess, ticket);
    return factor < 0 && !(term_add_scaled(terms, excess, (Term *)ticket, -factor)->traits &
                           (TRAITS_VARYING | TRAIT_TICKET));
}

static void add_watchers(const Gates *gates, const Term *leaf, GPtrArray *found) {
    const Access *source = leaf->symbol->owner;
    if (source && source->object) {
        add_once(found, source);
        return;
    }
    for (guint i = 0; i < gates->watchers->len; i++) {
        const Access *watcher = gates->watchers->pdata[i];
        if (source ? watcher->ordering.is_atomic && span_same_start(watcher->span, source->span)
                   : is_load_of(gates->terms, leaf, watcher))
            add_once(found, watcher);
    }
}

static void add_observed(const Gates *gates, Term *test, bool takes_counts, GPtrArray *found) {
    if (!(test->traits & TRAIT_TICKET))
        return;
    if (test->kind == TERM_AND || test->kind == TERM_OR) {
        for (int i = 0; i < test->count; i++)
            add_observed(gates, test->args[i], takes_counts, found);
        return;
    }
    g_autoptr(GPtrArray) leaves = term_symbols(gates->terms, test, TRAIT_DATA);
    for (guint i = 0; i < leaves->len; i++) {
        const Term *leaf = leaves->pdata[i];
        const Access *source = leaf->symbol->owner;
        if ((leaf->symbol->traits & TRAIT_TICKET) &&
            (!source || source->ordering.purpose != PURPOSE_COUNT || takes_counts ||
             elects(test, leaf, gates->terms)))
            add_watchers(gates, leaf, found);
    }
}

static void add_relayed(const Gates *gates, Term *test, Term *leaf, Sources *sources) {
    Terms *terms = gates->terms;
    Term *vote = g_hash_table_lookup(gates->run->ordering.votes, leaf->symbol);
    if (vote)
        add_observed(gates, term_replace(terms, test, leaf, term_truth(terms, vote)),
                     sources->takes_counts, sources->relayed);
    for (guint i = 0; i < gates->relays->len; i++) {
        const Access *relay = gates->relays->pdata[i];
        if (!is_load_of(terms, leaf, relay))
            continue;
        add_observed(gates, term_replace(terms, test, leaf, relay->value), sources->takes_counts,
                     sources->relayed);
        add_observed(gates, relay->guard, sources->takes_counts, sources->relayed);
    }
}

static Sources sources_of(const Gates *gates, Term *condition, bool takes_counts) {
    Arena *arena = gates->run->arena;
    Sources sources = {arena_list(arena), arena_list(arena), takes_counts};
    add_observed(gates, condition, takes_counts, sources.own);
    bool may_be_relayed = gates->relays->len || g_hash_table_size(gates->run->ordering.votes);
    for (int i = 0; may_be_relayed && i < term_conjunct_count(condition); i++) {
        Term *test = term_conjunct(condition, i);
        g_autoptr(GPtrArray) leaves = term_symbols(gates->terms, test, TRAIT_DATA);
        for (guint j = 0; j < leaves->len; j++)
            add_relayed(gates, test, leaves->pdata[j], &sources);
    }
    return sources;
}

static const Sources *tested_in(Gates *gates, Term *guard) {
    Sources *sources = g_hash_table_lookup(gates->tested, guard);
    if (!sources) {
        Sources found = sources_of(gates, guard, false);
        sources = arena_copy(gates->run->arena, &found, sizeof found);
        g_hash_table_insert(gates->tested, guard, sources);
    }
    return sources;
}

static bool has_fence(const KernelRun *run, const Pass *pass) {
    for (guint i = 0; i < run->ordering.fences->len; i++)
        if (pass_holds(pass, ((const Fence *)run->ordering.fences->pdata[i])->order))
            return true;
    return false;
}

// A loop that only reads, and whose test nothing of its own changes, waits for another thread.
static bool only_waits(const KernelRun *run, const Pass *pass, const GPtrArray *accesses) {
    bool rereads = has_fence(run, pass);
    for (guint i = 0; i < accesses->len; i++) {
        const Access *access = accesses->pdata[i];
        if (access->kind != ACCESS_READ)
            return false;
        rereads |= access->is_volatile;
    }
    return rereads && (pass->goes_on->traits & (TRAIT_DATA | TRAIT_PLACEHOLDER)) == TRAIT_DATA &&
           !pass_has_barrier(run, pass, SCOPE_BLOCK);
}

// A loop on a count waits only if it does nothing else; otherwise it takes work.
static void find_polls(Gates *gates, const Pass *pass) {
    const KernelRun *run = gates->run;
    g_autoptr(GPtrArray) accesses = g_ptr_array_new();
    bool has_one_object = true;
    for (guint i = 0; i < run->accesses->len; i++) {
        Access *access = run->accesses->pdata[i];
        if (!pass_holds(pass, access->order))
            continue;
        g_ptr_array_add(accesses, access);
        has_one_object &= access->object == ((const Access *)accesses->pdata[0])->object;
    }
    Sources sources = sources_of(gates, pass->goes_on, true);
    bool is_bare_wait = only_waits(run, pass, accesses);
    for (guint i = 0; i < accesses->len; i++) {
        const Access *access = accesses->pdata[i];
        bool is_source = g_ptr_array_find(sources.own, access, NULL) ||
                         g_ptr_array_find(sources.relayed, access, NULL);
        if (is_bare_wait ||
            (is_source && (access->ordering.purpose != PURPOSE_COUNT || has_one_object)))
            add_once(gates->polls, access);
    }
}

static void find_observations(Gates *gates) {
    const KernelRun *run = gates->run;
    for (guint i = 0; i < run->ordering.passes->len; i++) {
        const Pass *pass = run->ordering.passes->pdata[i];
        if (pass->goes_on->traits & TRAIT_DATA)
            find_polls(gates, pass);
    }
    g_ptr_array_extend(gates->observations, gates->polls, NULL, NULL);
    for (guint i = 0; i < run->accesses->len && gates->watchers->len; i++) {
        const Access *access = run->accesses->pdata[i];
        const Sources *sources =
            access->guard->traits & TRAIT_DATA ? tested_in(gates, access->guard) : NULL;
        for (guint j = 0; sources && j < sources->own->len; j++)
            add_once(gates->observations, sources->own->pdata[j]);
        for (guint j = 0; sources && j < sources->relayed->len; j++)
            add_once(gates->observations, sources->relayed->pdata[j]);
    }
}

static bool is_signal(const Gates *gates, const Access *access) {
    Purpose purpose = access->ordering.purpose;
    if (access->kind == ACCESS_READ || purpose == PURPOSE_LOOK ||
        (purpose == PURPOSE_CLAIM && g_ptr_array_find(gates->polls, access, NULL)))
        return false;
    for (guint i = 0; i < gates->observations->len; i++) {
        const Access *observation = gates->observations->pdata[i];
        if (access->kind == ACCESS_ESCAPE ? access->object == observation->object
                                          : accesses_may_touch(gates->terms, access, observation))
            return true;
    }
    return false;
}

Gates *gates_new(Analysis *analysis, const KernelRun *run) {
    Arena *arena = run->arena;
    Gates gates = {analysis->terms,   run,
                   arena_list(arena), arena_list(arena),
                   arena_list(arena), arena_list(arena),
                   arena_list(arena), arena_table(arena),
                   arena_table(arena)};
    for (guint i = 0; i < run->accesses->len; i++) {
        Access *access = run->accesses->pdata[i];
        if (access->ordering.purpose != PURPOSE_NONE)
            g_ptr_array_add(gates.watchers, access);
        if (access->ordering.is_polled)
            g_ptr_array_add(gates.polls, access);
        if (access->kind == ACCESS_WRITE && access->object->space == SPACE_SHARED &&
            ((access->value->traits | access->guard->traits) & TRAIT_TICKET))
            g_ptr_array_add(gates.relays, access);
    }
    if (gates.watchers->len || run->ordering.fences->len)
        find_observations(&gates);
    for (guint i = 0; i < run->accesses->len && gates.observations->len; i++)
        if (is_signal(&gates, run->accesses->pdata[i]))
            g_ptr_array_add(gates.signals, run->accesses->pdata[i]);
    return gates.observations->len ? arena_copy(arena, &gates, sizeof gates) : NULL;
}

const GPtrArray *gates_signals(const Gates *gates) {
    return gates->signals;
}

bool gates_listen_with(const Gates *gates, const Access *access) {
    if (access->kind != ACCESS_READ && access->ordering.purpose != PURPOSE_LOOK)
        return false;
    // The first read of a poll often stands before its loop.
    for (guint i = 0; i < gates->observations->len; i++) {
        const Access *observation = gates->observations->pdata[i];
        if (observation == access ||
            ((access->ordering.purpose == PURPOSE_LOOK ||
              span_same_start(observation->span, access->span)) &&
             observation->object == access->object && observation->offset == access->offset))
            return true;
    }
    return false;
}

static bool unlocks(const Access *claim, const Access *signal) {
    return claim->ordering.purpose == PURPOSE_CLAIM && signal->order > claim->order &&
           signal->object == claim->object && signal->offset == claim->offset &&
           !span_same_start(signal->span, claim->span);
}

// Whether the block has taken the step by the time that it makes the access.
static bool surely_precedes(Terms *terms, const Access *step, const Access *access) {
    if (step->order >= access->order || term_is_false(term_and(terms, step->guard, access->guard)))
        return false;
    for (int i = 0; i < term_conjunct_count(step->guard); i++) {
        const Term *test = term_conjunct(step->guard, i);
        if (test->traits != TRAIT_THREAD && !term_has_conjunct(access->guard, test))
            return false;
    }
    return true;
}

static void add_gate(const Gates *gates, Gate gate, const Access *access, GPtrArray *list) {
    for (guint i = 0; i < gates->signals->len; i++) {
        const Access *signal = gates->signals->pdata[i];
        if (!unlocks(gate.observation, signal))
            continue;
        if (access->order < gate.observation->order ||
            surely_precedes(gates->terms, signal, access))
            return;
        gate.is_lock = true;
    }
    gate.is_election &= !gate.is_lock;
    if (!term_is_false(gate.covers))
        g_ptr_array_add(list, arena_copy(gates->run->arena, &gate, sizeof gate));
}

static bool has_barrier_between(const KernelRun *run, const Access *first, const Access *then,
                                Scope scope) {
    if (first->order < then->order)
        return first->phase[SCOPE_BLOCK] != then->phase[SCOPE_BLOCK] ||
               (scope == SCOPE_WARP &&
                (first->phase[SCOPE_WARP] != then->phase[SCOPE_WARP] ||
                 first->ordering.progress.exchanges != then->ordering.progress.exchanges));
    const Pass *pass = common_pass(run, first->order, then->order);
    return pass && pass_has_barrier(run, pass, scope);
}

// A poll holds back the threads that make it, and after a barrier the others too. One that stands
// later in a loop holds back the passes after the first.
static Term *held_by_poll(const Gates *gates, const Access *poll, const Access *access) {
    Terms *terms = gates->terms;
    const KernelRun *run = gates->run;
    bool is_joint = has_barrier_between(run, poll, access, SCOPE_WARP);
    Term *threads = threads_taking(terms, poll->guard, is_joint), *is_later = terms->zero;
    if (poll->order < access->order)
        return threads;
    for (guint i = 0; i < run->ordering.passes->len; i++) {
        const Pass *pass = run->ordering.passes->pdata[i];
        if (pass_holds(pass, poll->order) && pass_holds(pass, access->order))
            is_later = term_or(terms, is_later, term_lt(terms, terms->zero, pass->counter));
    }
    return term_and(terms, threads, is_later);
}

const GPtrArray *gates_before(Gates *gates, const Access *access) {
    const KernelRun *run = gates->run;
    GPtrArray *list = g_hash_table_lookup(gates->before, access);
    if (list)
        return list;
    list = arena_list(run->arena);
    g_hash_table_insert(gates->before, (void *)access, list);
    const Sources *sources = tested_in(gates, access->guard);
    for (guint i = 0; i < gates->observations->len; i++) {
        const Access *seen = gates->observations->pdata[i];
        Purpose purpose = seen->ordering.purpose;
        bool is_own = g_ptr_array_find(sources->own, seen, NULL);
        bool is_tested = is_own || g_ptr_array_find(sources->relayed, seen, NULL);
        Gate gate = {
            .observation = seen,
            .covers = gates->terms->one,
            .is_election = purpose == PURPOSE_CLAIM || (is_tested && purpose != PURPOSE_LOOK),
            .admits_block = !is_own && has_barrier_between(run, seen, access, SCOPE_BLOCK)};
        // What is passed on through shared memory reaches the block, unless only a warp has met.
        if (is_tested && !is_own)
            gate.admits_block |= !has_barrier_between(run, seen, access, SCOPE_WARP);
        if (!is_tested)
            gate.covers = g_ptr_array_find(gates->polls, seen, NULL)
                              ? held_by_poll(gates, seen, access)
                              : gates->terms->zero;
        add_gate(gates, gate, access, list);
    }
    return list;
}
