// Two unordered accesses do no harm if either order gives the same values.
#include "lint/analysis/kernel/race_pair.h"

#include "lint/analysis/memory/warp_lanes.h"

// What goes into a value that threads have exchanged.
typedef struct {
    const Pairing *pairing;
    GHashTable *seen;
    Term *same_inputs; // in two warps, at the same lane
    Term *same_shifts; // in two lanes
    bool is_spread;    // by a butterfly, which is presumed whole
} Exchange;

static Term *is_same_in_both(const Pairing *pairing, Term *value) {
    return term_surely_equal(pairing->terms, value, of_other(pairing, value));
}

static void trace(Exchange *exchange, Term *value, bool is_outermost) {
    Terms *terms = exchange->pairing->terms;
    const SyncModel *collective = collective_of(value);
    if (!g_hash_table_add(exchange->seen, value) ||
        (!collective && value->symbol && (value->symbol->traits & TRAIT_COLLECTIVE)))
        return;
    if (!(value->traits & TRAIT_COLLECTIVE)) {
        exchange->same_inputs =
            term_and(terms, exchange->same_inputs, is_same_in_both(exchange->pairing, value));
        return;
    }
    SyncEffect effect = collective ? collective->effect : SYNC_NOTHING;
    exchange->is_spread |= effect == SYNC_BUTTERFLY;
    if (is_outermost && (effect == SYNC_SHIFT_UP || effect == SYNC_SHIFT_DOWN))
        exchange->same_shifts =
            term_and(terms, exchange->same_shifts,
                     is_same_in_both(exchange->pairing, value->args[value->count - 1]));
    for (int i = 0; i < value->count - (collective != NULL); i++)
        trace(exchange, value->args[i], is_outermost && !collective);
}

// What a warp has reduced is the same in its lanes, and in another warp only if that started from
// the same. What a block's primitive gives is presumed the same in all its threads.
static Term *exchanged_values_differ(const Pairing *pairing, Term *value) {
    Terms *terms = pairing->terms;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Exchange exchange = {pairing, seen, terms->one, terms->one, false};
    trace(&exchange, value, true);
    Term *lane = run_lane(terms, pairing->run);
    return term_choice(terms, pairing->share_warp,
                       exchange.is_spread ? terms->zero : term_not(terms, exchange.same_shifts),
                       term_and(terms, term_eq(terms, lane, of_other(pairing, lane)),
                                term_not(terms, exchange.same_inputs)));
}

static Need between_writes(const Pairing *pairing, const Access *write, const Access *other) {
    Terms *terms = pairing->terms;
    if (pairing->scope == SCOPE_BLOCK && write == other &&
        (write->value->traits & TRAIT_COLLECTIVE))
        return (Need){exchanged_values_differ(pairing, write->value), PRESUMED_SAME_VALUE};
    if (write->size != other->size)
        return (Need){terms->one, PROVED};
    Term *theirs = of_other(pairing, other->value);
    return (Need){term_not(terms, term_surely_equal(terms, write->value, theirs)),
                  (write->value->traits | theirs->traits) & (TRAIT_DATA | TRAIT_GUESS)
                      ? PRESUMED_SAME_VALUE
                      : PROVED};
}

// The reader may have stored the same value there itself.
static Term *against_later_read(const Pairing *pairing, const Access *write) {
    Terms *terms = pairing->terms;
    if (pairing->scope == SCOPE_GRID &&
        !((write->offset->traits | write->guard->traits | write->value->traits) & TRAIT_BLOCK))
        return terms->zero;
    g_autoptr(Substitution) reader = substitution_new(terms);
    for (int axis = 0; axis < 3; axis++) {
        Term *thread = pairing->run->thread[axis], *block = pairing->run->block_index[axis];
        substitution_bind(reader, thread, of_other(pairing, thread));
        substitution_bind(reader, block, of_other(pairing, block));
    }
    Term *same =
        term_and(terms, term_surely_equal(terms, write->offset, substitute(reader, write->offset)),
                 write->value->traits & TRAIT_COLLECTIVE && pairing->scope == SCOPE_BLOCK
                     ? terms->one
                     : term_surely_equal(terms, write->value, substitute(reader, write->value)));
    return term_not(terms, term_and(terms, same, substitute(reader, write->guard)));
}

Need pair_outcome(const Pairing *pairing, const Access *write, const Access *other) {
    if (write->kind == ACCESS_WRITE && other->kind == ACCESS_WRITE)
        return between_writes(pairing, write, other);
    if (write->kind == ACCESS_WRITE && other->kind == ACCESS_READ && write->order < other->order &&
        !pairing->is_one_thread)
        return (Need){against_later_read(pairing, write), PRESUMED_SAME_VALUE};
    return (Need){pairing->terms->one, PROVED};
}
