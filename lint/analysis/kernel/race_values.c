// Two unordered accesses do no harm if either order gives the same values.
#include "lint/analysis/kernel/race_pair.h"

static Need between_writes(const Pairing *pairing, const Access *write, const Access *other) {
    Terms *terms = pairing->terms;
    // What a block has reduced is presumed the same in all its threads.
    if (pairing->scope == SCOPE_BLOCK && write == other &&
        (write->value->traits & TRAIT_COLLECTIVE))
        return (Need){terms->zero, PRESUMED_SAME_VALUE};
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
    if (write->kind == ACCESS_WRITE && other->kind == ACCESS_READ && write->order < other->order)
        return (Need){against_later_read(pairing, write), PRESUMED_SAME_VALUE};
    return (Need){pairing->terms->one, PROVED};
}
