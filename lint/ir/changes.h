// The places in which a function may change a member of a struct or a global variable.
#pragma once

#include "lint/ir/ir.h"

typedef struct {
    const IrExpr *place;
    const IrFunction *callee; // that is given its address; NULL for a store or unknown code
    int argument;
    bool is_registration; // the pointer stays, but the device can then reach what it points to
    const IrExpr *value;  // that a store puts there; else NULL
} IrChange;

// Appends to an array of IrChange. Storing zero, as when something is released, is no change.
void list_changes_of(const IrFunction *function, GArray *changes);

// Whether it stores an integer that is computed from a product of two variables.
bool stores_product(const IrChange *change);

// What holds a place: one of the structs around it, or at last a global.
typedef struct {
    const IrType *structure;
    const IrVariable *global;
    int64_t offset, size; // of the place within it
    const IrExpr *base;   // the expression for its address
} IrHolder;

// Start with `base` set to the place and the rest zero. Returns false past the outermost holder.
bool next_holder(IrHolder *holder);
// Equal in two units that mean the same struct or global. Interned.
const char *holder_key(const IrHolder *holder);
