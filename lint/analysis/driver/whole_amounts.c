#include "lint/analysis/driver/whole_amounts.h"

#include "lint/analysis/kernel/rounding.h"

enum { MOST_INGREDIENTS = 3, SIZE_TRAITS = TRAITS_FREE | TRAIT_OPAQUE | TRAIT_FIXED };

// Nothing in it makes it a multiple, or caps it.
static bool takes_every_value(Term *amount) {
    if (amount->kind == TERM_SYMBOL)
        return !(amount->traits & TRAIT_FIXED) || amount->count > 0;
    if (amount->kind == TERM_DIV)
        return !term_is_constant(amount->args[1]) || takes_every_value(amount->args[0]);
    if (amount->kind == TERM_SUM && term_common_factor(amount) > 1)
        return false;
    bool is_plain = amount->kind == TERM_SUM || amount->kind == TERM_PRODUCT ||
                    amount->kind == TERM_WRAP || amount->kind == TERM_CHOICE;
    for (int i = amount->kind == TERM_CHOICE; is_plain && i < amount->count; i++)
        is_plain = takes_every_value(amount->args[i]);
    return is_plain;
}

// By a remainder or by a number, as opposed to a comparison with another size.
static bool is_restricted(Terms *terms, Term *path, const Term *ingredient) {
    g_autoptr(GPtrArray) pieces = term_pieces(terms, path, SIZE_TRAITS);
    for (guint i = 0; i < pieces->len; i++) {
        Term *piece = pieces->pdata[i];
        bool is_limit = piece->kind == TERM_AT_MOST_ZERO && term_part_count(piece->args[0]) == 1 &&
                        term_factor_of(piece->args[0], ingredient) > 0 &&
                        term_has_conjunct(path, piece);
        if (is_limit || ((piece->kind == TERM_MOD || piece->kind == TERM_BIT_AND) &&
                         term_contains(terms, piece, ingredient)))
            return true;
    }
    return false;
}

static bool is_in_other_axis(Terms *terms, Term *const *extents, int axis, const Term *ingredient) {
    return term_contains(terms, extents[(axis + 1) % 3], ingredient) ||
           term_contains(terms, extents[(axis + 2) % 3], ingredient);
}

Term *whole_amount(Terms *terms, Term *const *extents, int axis, Term *path) {
    Term *size, *divisor;
    if (!extent_rounds_up(terms, extent_without_limits(terms, extents[axis], NULL), &size,
                          &divisor) ||
        term_part_count(size) != 1 || (size->traits & ~SIZE_TRAITS))
        return NULL;
    Term *amount = term_part(size, 0);
    g_autoptr(GPtrArray) ingredients = term_symbols(terms, amount, SIZE_TRAITS);
    if ((!(amount->traits & TRAIT_FIXED) && ingredients->len <= MOST_INGREDIENTS) ||
        !takes_every_value(amount))
        return NULL;
    for (guint i = 0; i < ingredients->len; i++)
        if (is_restricted(terms, path, ingredients->pdata[i]) ||
            is_in_other_axis(terms, extents, axis, ingredients->pdata[i]))
            return NULL;
    return amount;
}
