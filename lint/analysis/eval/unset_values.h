// Follows values that nothing has set through the terms that are computed from them.
#pragma once

#include "lint/analysis/eval/place.h"
#include "lint/analysis/memory/unset_use.h"

// Of Unset, one for each source; NULL if the value is always set, as far as is known.
const GPtrArray *unset_sources(Walk *walk, Term *value);
// The model of a call says that its result is unset.
void mark_unset(Walk *walk, Term *result, Unset source);
// The host has allocated `object` for one `type`, and has not cleared it.
void leave_struct_unset(Walk *walk, const Object *object, const IrType *type);
Term *unset_member(Walk *walk, const IrField *field);
// Code that the walk does not follow has the local's address, and may set it at any time.
void expose_local(Walk *walk, const Object *object);
// So it may with a struct on the heap, once a pointer to that is kept outside the locals.
void expose_new_struct(Walk *walk, Term *pointer);

void note_unset_use(Walk *walk, Term *value, Sink sink, Span span);
// Checks the address, the stored value and the path condition of a kernel's access.
void note_unset_access(Walk *walk, const Access *access, bool stores_scalar);
// `old` is what the update at `address` has loaded.
void note_unset_update(Walk *walk, Term *address, Term *old, const IrExpr *update);
