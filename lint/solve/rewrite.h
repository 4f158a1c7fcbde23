// Searching terms and replacing their pieces.
#pragma once

#include "lint/solve/term.h"

// A set of replacements. It remembers its results, so bind everything before the first use.
typedef struct {
    Terms *terms;
    // By open addressing on a term's id. Most substitutions are small, and never leave
    // `first_slots`.
    struct Substituted {
        Term *from, *to;
    } *slots, first_slots[32];
    unsigned slot_count, used;
    unsigned traits; // a term with none of these is left alone
    unsigned oldest; // and so is one that was made before every term that is bound
} Substitution;

Substitution *substitution_new(Terms *terms);
void substitution_free(Substitution *substitution);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Substitution, substitution_free)

void substitution_bind(Substitution *substitution, Term *from, Term *to);
// Drops what they were bound to, or came to. To bind a term anew, forget all that contain it.
void substitution_forget(Substitution *substitution, const GPtrArray *terms);
Term *substitute(Substitution *substitution, Term *term);
Term *term_replace(Terms *terms, Term *term, Term *from, Term *to);

// Every distinct piece of `term` with one of `traits`, outermost first. The caller frees the list.
GPtrArray *term_pieces(Terms *terms, Term *term, unsigned traits);
// As above, but only the symbols whose own traits match, and not what lies in their arguments.
GPtrArray *term_symbols(Terms *terms, Term *term, unsigned traits);
// The pieces of several terms, each after its own. The caller frees the list.
GPtrArray *terms_innermost_first(Terms *terms, const GPtrArray *roots, unsigned traits);
// Those of such a list that are or contain `piece`. The caller frees the list.
GPtrArray *terms_containing(Terms *terms, const GPtrArray *pieces, const Term *piece);
bool term_contains(Terms *terms, Term *term, const Term *piece);
// Whether `term` holds any of the symbols of `other` that have one of `traits`.
bool term_shares_symbol(Terms *terms, Term *term, Term *other, unsigned traits);
// The conjuncts of `condition` that have none of `traits`.
Term *term_conjuncts_without(Terms *terms, Term *condition, unsigned traits);

// A condition on certain values under which `a` equals `b` whatever the uncertain ones are.
Term *term_surely_equal(Terms *terms, Term *a, Term *b);
// The part of a sum that has none of `traits`.
Term *term_parts_without(Terms *terms, Term *sum, unsigned traits);
