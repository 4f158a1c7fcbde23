#include "lint/analysis/kernel/race_sizes.h"

enum { MOST_SIZES = 3, LEAST_SIZE = 64, LARGE_DIVISOR = 1 << 20 };

// sums[i / spatial] += x[i]: to divide an index is to expect neighbours with the same quotient. A
// divisor beyond every index leaves only those, and no remainder that wraps round.
// sums[i % channels] += x[i]: to take only the remainder is to expect it to wrap round.
static Valuation sample_divisors(Terms *terms, const Access *update) {
    Valuation divisors = {.terms = terms};
    g_autoptr(GPtrArray) pieces = term_pieces(terms, update->offset, SIZE_TRAITS);
    Term *rest = term_part(update->offset, 0);
    if (term_part_count(update->offset) == 1 && rest->kind == TERM_MOD &&
        !(rest->args[0]->traits & TRAITS_UNCERTAIN) && rest->args[1]->kind == TERM_SYMBOL &&
        !(rest->args[1]->traits & ~(TRAITS_FREE | TRAIT_OPAQUE)))
        valuation_complete(&divisors, rest->args[1], LEAST_SIZE);
    for (guint i = 0; i < pieces->len; i++) {
        const Term *piece = pieces->pdata[i];
        if ((piece->kind == TERM_DIV || piece->kind == TERM_MOD) &&
            (piece->args[0]->traits & TRAIT_THREAD) &&
            !(piece->args[1]->traits & ~(TRAITS_FREE | TRAIT_OPAQUE)))
            valuation_complete(&divisors, piece->args[1], LARGE_DIVISOR);
    }
    // One thread in so many may stand for a group as large as the divisor.
    for (int i = 0; i < term_conjunct_count(update->guard); i++) {
        const Term *test = term_conjunct(update->guard, i);
        if ((test->traits & TRAIT_THREAD) && test->kind != TERM_AT_MOST_ZERO)
            divisors.count = 0;
    }
    return divisors;
}

// tile[n - 1 - i] for i < n, in shared memory of `n` elements.
static bool is_extent(Terms *terms, const KernelRun *run, const Access *a, const Access *b,
                      const Term *size, bool is_alone) {
    const IrVariable *variable = a->object->variable;
    if (size_is_callers(size) || (size->traits & ~(TRAITS_FREE | TRAIT_OPAQUE)))
        return false;
    if (run->host && variable && variable->storage == STORAGE_DYNAMIC_SHARED &&
        term_contains(terms, run->launch->shared_bytes, size) &&
        !term_contains(terms, run->launch->path, size))
        return true;
    return is_alone && !(run->host && term_contains(terms, run->launch->path, size)) &&
           term_contains(terms, a->guard, size) && term_contains(terms, b->guard, size) &&
           a->object->space == SPACE_SHARED;
}

GArray *stated_race_sizes(Terms *terms, const KernelRun *run, const Access *write,
                          const Access *other) {
    GArray *samples = g_array_new(FALSE, FALSE, sizeof(Valuation));
    if (write->offset == other->offset) {
        Valuation divisors = sample_divisors(terms, write);
        if (divisors.count && write->kind == ACCESS_WRITE && other->kind == ACCESS_READ &&
            other->order < write->order)
            g_array_append_val(samples, divisors);
        return samples;
    }
    Term *both = term_add_scaled(terms, write->offset, other->offset, LEAST_SIZE);
    g_autoptr(GPtrArray) sizes = term_symbols(terms, both, TRAITS_UNCERTAIN);
    bool are_stated = sizes->len && sizes->len <= MOST_SIZES;
    for (guint i = 0; i < sizes->len && are_stated; i++)
        are_stated = is_extent(terms, run, write, other, sizes->pdata[i], sizes->len == 1);
    // An unknown that is not sampled may be tied to one that is, and be what keeps the two apart.
    for (int slope = -1; slope <= 1 && are_stated; slope++) {
        Valuation values =
            valuation_sloped(terms, sizes, slope ? LEAST_SIZE : 4 * LEAST_SIZE, slope);
        for (int i = 0; i < 2; i++) {
            Term *guard = valuation_apply(&values, i ? write->guard : other->guard);
            for (int j = 0; j < term_conjunct_count(guard); j++)
                are_stated &= !(term_conjunct(guard, j)->traits & TRAIT_THREAD) ||
                              !(term_conjunct(guard, j)->traits & TRAITS_UNCERTAIN);
        }
        g_array_append_val(samples, values);
    }
    g_array_set_size(samples, are_stated ? samples->len : 0);
    return samples;
}
