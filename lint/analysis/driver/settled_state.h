// Forgets what the setters of lasting state left, as far as it may not hold later.
#pragma once

#include "lint/analysis/eval/walk.h"

typedef struct {
    const IrType *type;
    Term *address;
} LastingStruct;

// The project's own struct that a type is or points to; NULL if there is none.
const IrType *struct_behind(const IrType *type);
// The pointer on the paths where it was allocated, which are assumed; NULL if it is no one object.
Term *assume_allocated(Walk *walk, Term *pointer);

// A maker that allocates nothing gives defaults, which code out of sight is likely to change. Any
// maker leaves a count at zero for a setter to give.
void forget_defaults(Walk *walk, Term *structure, bool only_zeros);
// `run` holds the identities of the functions whose changes are accounted for.
void forget_numbers_set_later(Walk *walk, Term *structure, const GPtrArray *changers,
                              GHashTable *run);
bool has_stored_into(Walk *walk, Term *structure, State before);
typedef enum { REPLACED_ALIKE = 1, REPLACED_IN_OTHER_SPACE = 2 } Replacement;
// Two setters that put a pointer into different kinds of memory may come in either order. Returns
// each Replacement of an allocation since `before`.
unsigned forget_changed_spaces(Walk *walk, State before);
void settle_state(Walk *walk, const GArray *structures, GHashTable *run);
