// One access comes before another if its thread then signals, behind a fence, and the other's
// thread has observed a signal. Which thread a wait is for is not followed.
#include "lint/analysis/kernel/race_pair.h"

#include "lint/cuda/arch.h"

// What stands between an early access and a late one. Each condition is on that access's thread.
typedef struct {
    const Pairing *pairing;
    const Access *early, *late;
    Term *observes, *acquires; // of the late thread
    Term *signals, *releases;  // of the early one
    bool is_of_flag;           // the early access is to the very cell that is observed
    bool is_locked;            // both hold one lock, so either may come first
    bool counts_arrivals;      // the late thread waits for a count or a flag, and claims nothing
    const Access *observation, *signal, *skipped_lock;
    const Fence *narrow_fence;
} Handoff;

static bool holds_for(const Pairing *pairing, const Gate *gate) {
    return pairing->scope == SCOPE_GRID || !gate->admits_block;
}

static bool has_gate_at(const Pairing *pairing, const Access *access, const Access *observation) {
    const GPtrArray *gates = gates_before(pairing->gates, access);
    for (guint i = 0; i < gates->len; i++) {
        const Gate *gate = gates->pdata[i];
        if (holds_for(pairing, gate) &&
            accesses_may_touch(pairing->terms, gate->observation, observation))
            return true;
    }
    return false;
}

static bool has_fence_between(const Pairing *pairing, Scope scope, int first, int last) {
    const GPtrArray *fences = pairing->run->ordering.fences;
    for (guint i = 0; i < fences->len; i++) {
        const Fence *fence = fences->pdata[i];
        if (fence->scope >= scope && fence->order > first && (fence->order < last || last < first))
            return true;
    }
    return false;
}

// A block may still have the old value in its cache: surely if it has held the lock before. The
// programming guide's own last block reads with no fence, so elsewhere only code that spells out a
// relaxed order or a narrow fence is held to one.
static bool may_read_stale(const Handoff *handoff, const Gate *gate) {
    const Pairing *pairing = handoff->pairing;
    const Access *late = handoff->late, *observation = gate->observation;
    MemoryOrder order = observation->ordering.memory_order;
    if (pairing->scope != SCOPE_GRID || late->kind != ACCESS_READ ||
        late->ordering.purpose != PURPOSE_NONE || handoff->early->kind == ACCESS_READ ||
        has_fence_between(pairing, SCOPE_GRID, observation->order, late->order))
        return false;
    return order == MEMORY_UNSTATED
               ? gate->is_lock ||
                     has_fence_between(pairing, SCOPE_BLOCK, observation->order, late->order)
               : order == MEMORY_RELAXED || order == MEMORY_RELEASE;
}

static void add_gate(Handoff *handoff, const Gate *gate) {
    Terms *terms = handoff->pairing->terms;
    const Access *early = handoff->early, *observation = gate->observation;
    bool is_of_flag = accesses_may_touch(terms, early, observation);
    if (gate->is_lock && !is_of_flag && !has_gate_at(handoff->pairing, early, observation) &&
        !term_is_false(term_and(terms, threads_taking(terms, early->guard, true),
                                threads_taking(terms, observation->guard, true)))) {
        handoff->skipped_lock = observation;
        return;
    }
    Purpose purpose = observation->ordering.purpose;
    handoff->is_of_flag |= is_of_flag;
    handoff->is_locked |= gate->is_lock && !is_of_flag;
    handoff->counts_arrivals |= purpose != PURPOSE_CLAIM && purpose != PURPOSE_UPDATE;
    handoff->observation = observation;
    handoff->observes = term_or(terms, handoff->observes, gate->covers);
    if (is_of_flag || !may_read_stale(handoff, gate))
        handoff->acquires = term_or(terms, handoff->acquires, gate->covers);
}

// For which threads a later step speaks: those that take it, and after a barrier the others too.
static Term *speaks_for(const Handoff *handoff, Term *guard, Term *const *phases, int order) {
    const Pairing *pairing = handoff->pairing;
    const Access *early = handoff->early;
    const AnalysisOptions *options = pairing->analysis->options;
    bool is_joint =
        order > early->order
            ? phases[SCOPE_BLOCK] != early->phase[SCOPE_BLOCK] ||
                  phases[SCOPE_WARP] != early->phase[SCOPE_WARP]
            : pass_has_barrier(pairing->run, common_pass(pairing->run, order, early->order),
                               SCOPE_WARP);
    // Lanes that run in step need no barrier.
    is_joint |= arch_runs_warps_in_lockstep(options->targets[options->target_count - 1]);
    return threads_taking(pairing->terms, guard, is_joint);
}

static bool lies_between(const KernelRun *run, int order, const Access *early,
                         const Access *signal) {
    if (early->order < signal->order)
        return early->order < order && order < signal->order;
    return pass_holds(common_pass(run, early->order, signal->order), order) &&
           (order > early->order || order < signal->order);
}

static Term *fenced_before(Handoff *handoff, const Access *signal) {
    const Pairing *pairing = handoff->pairing;
    Terms *terms = pairing->terms;
    MemoryOrder order = signal->ordering.memory_order;
    // A value that has been read cannot change any more.
    if (handoff->early->kind == ACCESS_READ || signal->kind == ACCESS_ESCAPE ||
        (order >= MEMORY_RELEASE && order <= MEMORY_SEQUENTIAL))
        return terms->one;
    Term *fenced = terms->zero;
    for (guint i = 0; i < pairing->run->ordering.fences->len; i++) {
        const Fence *fence = pairing->run->ordering.fences->pdata[i];
        if (!lies_between(pairing->run, fence->order, handoff->early, signal))
            continue;
        if (fence->scope < pairing->scope)
            handoff->narrow_fence = fence;
        else
            fenced = term_or(terms, fenced,
                             speaks_for(handoff, fence->guard, fence->phase, fence->order));
    }
    return fenced;
}

static void add_signal(Handoff *handoff, const Access *signal) {
    Terms *terms = handoff->pairing->terms;
    const Access *early = handoff->early;
    Term *signals = speaks_for(handoff, signal->guard, signal->phase, signal->order);
    // A read whose value has gone into a shuffle is over for the whole warp.
    if (early->kind == ACCESS_READ &&
        early->ordering.progress.exchanges != signal->ordering.progress.exchanges)
        signals = threads_taking(terms, signal->guard, true);
    if (!handoff->signal)
        handoff->signal = signal;
    handoff->signals = term_or(terms, handoff->signals, signals);
    handoff->releases =
        term_or(terms, handoff->releases, term_and(terms, signals, fenced_before(handoff, signal)));
}

// A signal that stands earlier in a loop counts only if none follows within the pass.
static void add_signals(Handoff *handoff) {
    const KernelRun *run = handoff->pairing->run;
    const GPtrArray *signals = gates_signals(handoff->pairing->gates);
    int order = handoff->early->order;
    bool has_one_in_pass = false;
    for (guint i = 0; i < signals->len; i++) {
        const Access *signal = signals->pdata[i];
        if (signal->order <= order)
            continue;
        add_signal(handoff, signal);
        has_one_in_pass |= common_pass(run, order, signal->order) == common_pass(run, order, order);
    }
    for (guint i = 0; i < signals->len && !has_one_in_pass; i++) {
        const Access *signal = signals->pdata[i];
        if (signal->order < order && common_pass(run, order, signal->order))
            add_signal(handoff, signal);
    }
}

static Handoff handoff_between(const Pairing *pairing, const Access *early, const Access *late) {
    Term *zero = pairing->terms->zero;
    Handoff handoff = {.pairing = pairing,
                       .early = early,
                       .late = late,
                       .observes = zero,
                       .acquires = zero,
                       .signals = zero,
                       .releases = zero};
    const GPtrArray *gates = gates_before(pairing->gates, late);
    for (guint i = 0; i < gates->len; i++)
        if (holds_for(pairing, gates->pdata[i]))
            add_gate(&handoff, gates->pdata[i]);
    if (handoff.is_of_flag)
        handoff.signals = handoff.releases = pairing->terms->one;
    else if (handoff.observation)
        add_signals(&handoff);
    return handoff;
}

// Only one thread, or one block, wins a given ticket.
static bool share_election(const Pairing *pairing, const Access *a, const Access *b) {
    const GPtrArray *gates = gates_before(pairing->gates, a);
    for (guint i = 0; i < gates->len; i++) {
        const Gate *gate = gates->pdata[i];
        if (holds_for(pairing, gate) && gate->is_election &&
            has_gate_at(pairing, b, gate->observation))
            return true;
    }
    return false;
}

Need pair_handoff(const Pairing *pairing, const Access *a, const Access *b) {
    Terms *terms = pairing->terms;
    if (!pairing->gates || pairing->is_one_thread ||
        (a->ordering.is_atomic && b->ordering.is_atomic))
        return (Need){terms->one, PROVED};
    if (gates_listen_with(pairing->gates, a) || gates_listen_with(pairing->gates, b) ||
        share_election(pairing, a, b))
        return (Need){terms->zero, PRESUMED_HAND_OFF};
    Handoff forth = handoff_between(pairing, a, b), back = handoff_between(pairing, b, a);
    Term *ordered = (forth.is_locked && back.is_locked ? term_and : term_or)(
        terms, term_and(terms, forth.releases, of_other(pairing, forth.acquires)),
        term_and(terms, of_other(pairing, back.releases), back.acquires));
    return (Need){term_not(terms, ordered), PRESUMED_HAND_OFF};
}

bool pair_awaits_total(const Pairing *pairing, const Access *atomic, const Access *read) {
    if (!pairing->gates || atomic->kind != ACCESS_ATOMIC || read->kind != ACCESS_READ)
        return false;
    Handoff handoff = handoff_between(pairing, atomic, read);
    return handoff.counts_arrivals && handoff.signal && handoff.signal->order > atomic->order;
}

static bool explain(const Handoff *handoff, const Model *model, bool is_first_early,
                    Conflict *conflict) {
    const Pairing *pairing = handoff->pairing;
    Term *observes = handoff->observes, *signals = handoff->signals, *releases = handoff->releases;
    if (is_first_early) {
        observes = of_other(pairing, observes);
    } else {
        signals = of_other(pairing, signals);
        releases = of_other(pairing, releases);
    }
    if (!model_value(model, observes) || !handoff->signal) {
        conflict->lack = handoff->skipped_lock ? LACK_LOCK : conflict->lack;
        conflict->cause = handoff->skipped_lock ? handoff->skipped_lock->span : conflict->cause;
        return handoff->skipped_lock;
    }
    conflict->lack = !model_value(model, signals)   ? LACK_BARRIER_BEFORE_SIGNAL
                     : model_value(model, releases) ? LACK_ACQUIRE
                     : handoff->narrow_fence        ? LACK_WIDE_FENCE
                                                    : LACK_FENCE;
    conflict->cause = conflict->lack == LACK_ACQUIRE      ? handoff->observation->span
                      : conflict->lack == LACK_WIDE_FENCE ? handoff->narrow_fence->span
                                                          : handoff->signal->span;
    return true;
}

void pair_explain_handoff(const Pairing *pairing, const Model *model, Conflict *conflict) {
    const Access *first = conflict->first.access, *second = conflict->second.access;
    if (!pairing->gates)
        return;
    Handoff forth = handoff_between(pairing, first, second);
    Handoff back = handoff_between(pairing, second, first);
    if (!explain(&forth, model, true, conflict))
        explain(&back, model, false, conflict);
}
