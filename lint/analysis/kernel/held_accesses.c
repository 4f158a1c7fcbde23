#include "lint/analysis/kernel/held_accesses.h"

typedef struct {
    Terms *terms;
    const KernelRun *run;
    GPtrArray *relays; // of Access: stores that pass an atomic's result on through shared memory
    bool takes_counts; // a test of a count holds threads back, whichever way it goes
} Signals;

// A load is a function of its object's number, or once that is written, of a symbol that owns it.
static bool is_load_of(const Term *load, const Object *object) {
    const Term *root = load;
    while (root->count > 0 && root->kind == TERM_SYMBOL)
        root = root->args[0];
    return load->count == 2 && !load->symbol->owner &&
           (term_is_constant(root) ? root->value == object->id
                                   : root->symbol && root->symbol->owner == object);
}

// A count that is only kept below a bound hands out work, and holds no thread back. One that must
// reach a value, or be the first, elects.
static bool elects(Terms *terms, Term *test, Term *ticket) {
    if (test->kind != TERM_AT_MOST_ZERO)
        return test->kind == TERM_ZERO;
    Term *excess = test->args[0];
    int64_t factor = term_factor_of(excess, ticket);
    return excess == ticket ||
           (factor < 0 && !(term_add_scaled(terms, excess, ticket, -factor)->traits &
                            (TRAITS_VARYING | TRAIT_TICKET)));
}

static bool tests_signal(const Signals *signals, Term *test) {
    if (!(test->traits & TRAIT_TICKET))
        return false;
    for (int i = 0; kind_is_connective(test->kind) && i < test->count; i++)
        if (tests_signal(signals, test->args[i]))
            return true;
    g_autoptr(GPtrArray) leaves = term_symbols(signals->terms, test, TRAIT_DATA);
    for (guint i = 0; !kind_is_connective(test->kind) && i < leaves->len; i++) {
        Term *leaf = leaves->pdata[i];
        const Access *source = leaf->symbol->owner;
        Purpose purpose = source ? source->ordering.purpose : PURPOSE_LOOK;
        if ((leaf->symbol->traits & TRAIT_TICKET) && purpose != PURPOSE_RETRY &&
            (purpose != PURPOSE_COUNT || signals->takes_counts ||
             elects(signals->terms, test, leaf)))
            return true;
    }
    return false;
}

static bool tests_relayed_signal(const Signals *signals, Term *test, Term *leaf) {
    Terms *terms = signals->terms;
    Term *vote = g_hash_table_lookup(signals->run->ordering.votes, leaf->symbol);
    if (vote && tests_signal(signals, term_replace(terms, test, leaf, term_truth(terms, vote))))
        return true;
    for (guint i = 0; i < signals->relays->len; i++) {
        const Access *relay = signals->relays->pdata[i];
        if (is_load_of(leaf, relay->object) &&
            (tests_signal(signals, term_replace(terms, test, leaf, relay->value)) ||
             tests_signal(signals, relay->guard)))
            return true;
    }
    return false;
}

static bool rests_on_signal(const Signals *signals, Term *condition) {
    if (!(condition->traits & TRAIT_DATA) || tests_signal(signals, condition))
        return condition->traits & TRAIT_DATA;
    bool may_be_relayed = signals->relays->len || g_hash_table_size(signals->run->ordering.votes);
    for (int i = 0; may_be_relayed && i < term_conjunct_count(condition); i++) {
        Term *test = term_conjunct(condition, i);
        g_autoptr(GPtrArray) leaves = term_symbols(signals->terms, test, TRAIT_DATA);
        for (guint j = 0; j < leaves->len; j++)
            if (tests_relayed_signal(signals, test, leaves->pdata[j]))
                return true;
    }
    return false;
}

static bool has_fence(const KernelRun *run, const Iteration *iteration) {
    for (guint i = 0; i < run->ordering.fences->len; i++)
        if (iteration_holds(iteration, GPOINTER_TO_INT(run->ordering.fences->pdata[i])))
            return true;
    return false;
}

// A loop on a count waits only if it does nothing else; otherwise it takes work. One that only
// reads waits if nothing of its own changes its test.
static bool is_wait(const Signals *signals, const Iteration *iteration) {
    const KernelRun *run = signals->run;
    const Object *object = NULL;
    bool has_one_object = true, only_reads = true, rereads = has_fence(run, iteration);
    for (guint i = 0; i < run->accesses->len; i++) {
        const Access *access = run->accesses->pdata[i];
        if (!iteration_holds(iteration, access->order))
            continue;
        has_one_object &= !object || object == access->object;
        only_reads &= access->kind == ACCESS_READ;
        rereads |= access->is_volatile;
        object = access->object;
    }
    if (object && only_reads && rereads && !(iteration->goes_on->traits & TRAIT_PLACEHOLDER))
        return true;
    Signals in_loop = *signals;
    in_loop.takes_counts = has_one_object;
    return rests_on_signal(&in_loop, iteration->goes_on);
}

// A wait holds back what follows it, and the later iterations of the loops around it.
static int first_held_by(const KernelRun *run, int order) {
    int first = order;
    for (guint i = 0; i < run->ordering.iterations->len; i++) {
        const Iteration *iteration = run->ordering.iterations->pdata[i];
        first = iteration_holds(iteration, order) ? MIN(first, iteration->first) : first;
    }
    return first;
}

void mark_held_accesses(Terms *terms, KernelRun *run) {
    Signals signals = {terms, run, arena_list(run->arena), false};
    int first_held = INT_MAX;
    bool may_look = run->ordering.fences->len;
    for (guint i = 0; i < run->accesses->len; i++) {
        Access *access = run->accesses->pdata[i];
        may_look |= access->ordering.purpose != PURPOSE_NONE;
        if (access->ordering.is_polled)
            first_held = MIN(first_held, first_held_by(run, access->order));
        if (access->kind == ACCESS_WRITE && access->object->space == SPACE_SHARED &&
            ((access->value->traits | access->guard->traits) & TRAIT_TICKET))
            g_ptr_array_add(signals.relays, access);
    }
    for (guint i = 0; may_look && i < run->ordering.iterations->len; i++) {
        const Iteration *iteration = run->ordering.iterations->pdata[i];
        if ((iteration->goes_on->traits & TRAIT_DATA) && is_wait(&signals, iteration))
            first_held = MIN(first_held, first_held_by(run, iteration->first));
    }
    const Term *last_guard = NULL;
    bool is_guard_held = false;
    for (guint i = 0; may_look && i < run->accesses->len; i++) {
        Access *access = run->accesses->pdata[i];
        is_guard_held =
            access->guard == last_guard ? is_guard_held : rests_on_signal(&signals, access->guard);
        last_guard = access->guard;
        access->ordering.is_held = is_guard_held || access->order >= first_held;
        run->ordering.hands_off |= access->ordering.is_held;
    }
    // The look that a test or a poll starts with stands before it.
    for (guint i = 0; run->ordering.hands_off && i < run->accesses->len; i++) {
        Access *access = run->accesses->pdata[i];
        access->ordering.is_held |= access->ordering.purpose == PURPOSE_LOOK;
    }
}
