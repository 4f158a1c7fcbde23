// What rules need to know of memory that is a tensor's.
#pragma once

#include "lint/base/span.h"
#include "lint/solve/term.h"

typedef struct TensorMemory {
    const char *shape; // "shape [rows, 3]" or "the shape of `x`"; NULL when unknown
    Term *count;       // of elements; NULL when unknown
    Term *least_count; // if it has no dimension but those that the code asks for
    // Of the first bare pointer that was taken with no sign that the tensor is contiguous.
    Term *is_contiguous; // NULL if there is none
    const char *strided_name;
    const char *strided_by; // the call that gave it its strides; NULL for a caller's
    Span pointer_span;
} TensorMemory;
