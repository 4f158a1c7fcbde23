// Pieces of memory, and pointers into them.
#pragma once

#include "lint/cuda/calls.h"
#include "lint/ir/ir.h"
#include "lint/solve/term.h"

typedef struct Contents Contents;

// The chain of calls that led somewhere, innermost first.
typedef struct CallSite {
    Span span;
    const IrFunction *caller, *callee;
    const struct CallSite *outer;
} CallSite;

// A piece of memory. A pointer is the term `base` plus a number of bytes.
typedef struct Object {
    int id;
    Space space;
    Term *base;
    Term *size;         // in bytes; NULL when unknown
    const char *name;   // may be NULL
    const char *origin; // "malloc", "cudaMallocPitch", "std::vector"; NULL for a variable
    Span span;
    const CallSite *calls;
    const IrVariable *variable;
    int64_t element_size; // of the type that it was first held as; 0 when unknown
    // Pitched memory: `pitch` is a multiple of a symbol that this object owns.
    Term *pitch, *row_bytes, *rows;
    bool starts_unset;    // holds garbage until it is written
    int name_depth;       // of the call that named it; an outer caller has the better name
    int64_t foreign_unit; // the sizeof that `size` is made from, if it is not that of its elements
    bool has_default;     // a global that keeps its first value, though it is not const
    bool is_size_scaled;  // `size` was computed from the size of a type
    Term *device;         // that its memory is on; NULL when unknown
    const struct TensorMemory *tensor; // NULL unless it is a tensor's
    bool is_frameworks;                // a tensor's, which is to be used on its own device only
    bool is_optional; // set up only under a condition, which the entry point no longer knows
    bool is_indirect; // stands for all that a table of unknown pointers points to
    // Host code that names a device variable gets a host stand-in, which points here to the real
    // one.
    struct Object *on_device;
    const Contents *initial;
} Object;

// A temporary may stand for something that did not parse, and a broken type has a made-up size.
static inline bool object_has_true_size(const Object *object) {
    const IrVariable *variable = object->variable;
    return !variable || (variable->name && variable->type->kind != TYPE_OTHER);
}

// An array that is declared outside any function, in device or constant memory.
static inline bool object_is_device_table(const Object *object) {
    return object->variable && (object->space == SPACE_DEVICE || object->space == SPACE_CONSTANT);
}

typedef struct {
    Object *object; // NULL when it is not one known object
    Term *offset;
    const char *name; // as the source calls it there; may be NULL
} Pointer;
