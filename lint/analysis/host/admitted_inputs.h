// Inputs that an entry point fails to refuse, though its launch cannot take them.
#pragma once

#include "lint/analysis/memory/analysis.h"

typedef enum {
    ADMITS_EMPTY_GRID, // an extent of zero
    ADMITS_EMPTY_BLOCK,
    ADMITS_GRID, // more blocks along an axis than any GPU allows
    ADMITS_BLOCK,
    ADMITS_SHARED,
    ADMITS_NARROWED,     // a 64-bit size that is put into 32 bits
    ADMITS_WIDE_INDEX,   // a 32-bit product in the kernel
    ADMITS_WRAPPED_SIZE, // a 32-bit product on the host that is then widened
} AdmissionKind;

static inline bool admission_is_of_32_bits(AdmissionKind kind) {
    return kind >= ADMITS_NARROWED;
}

typedef struct {
    AdmissionKind kind;
    int axis;
    int cause; // WIDE_INDEX: equal for loaded indices, and for others that overflow at like sizes
    int64_t limit;
    const char *input;    // the smallest that fails: "n = 0"
    const char *quantity; // what the check should test: "rows * cols"; may be NULL
    Span span;            // of the product or the conversion; may be no place
} Admission;

// `takes_stored` admits what was read from a member or a variable, which may be a device's
// property.
bool is_input(const Analysis *analysis, const Term *symbol, bool takes_stored);
// The tests of the path on the quantity's inputs, and on the other inputs that those tests involve.
Term *conditions_around(Terms *terms, Term *path, Term *quantity);
// "rows = 46341, columns = 46341"
const char *inputs_text(Analysis *analysis, const Valuation *inputs);

// Each gives an Admission for every cause. The caller frees the array.
//   k<<<(n + 255) / 256, 256>>>(a); with n = 0.
GArray *find_empty_inputs(Analysis *analysis, const Launch *launch);
GArray *find_oversized_inputs(Analysis *analysis, const Launch *launch);
// In the size of an allocation, or else of a copy or a fill.
//   cudaMalloc(&a, rows * cols * sizeof(float)); where rows * cols is an int.
GArray *find_wrapped_bytes(Analysis *analysis, const Object *allocated, const Event *transfer);
