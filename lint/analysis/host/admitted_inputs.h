// Inputs that an entry point fails to refuse, though its launch cannot take them.
#pragma once

#include "lint/analysis/memory/analysis.h"

typedef enum {
    ADMITS_NOTHING,
    ADMITS_EMPTY, // an extent of zero
    ADMITS_GRID,  // more blocks along an axis than any GPU allows
    ADMITS_BLOCK,
    ADMITS_SHARED,
    ADMITS_NARROWED,     // a 64-bit size that is put into 32 bits
    ADMITS_WIDE_INDEX,   // a 32-bit product in the kernel
    ADMITS_WRAPPED_SIZE, // a 32-bit product that sizes an allocation
} AdmissionKind;

static inline bool admission_is_of_32_bits(AdmissionKind kind) {
    return kind >= ADMITS_NARROWED;
}

typedef struct {
    AdmissionKind kind;
    int axis;
    int64_t limit;
    const char *input;    // the smallest that fails: "n = 0"
    const char *quantity; // what the check should test: "rows * cols"; may be NULL
    Span span;            // of the product; may be no place
} Admission;

Admission find_empty_input(Analysis *analysis, const Launch *launch);
Admission find_oversized_input(Analysis *analysis, const Launch *launch);

Admission find_wrapped_allocation(Analysis *analysis, const Object *object);
