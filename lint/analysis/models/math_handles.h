// A call of cuBLAS, cuFFT or cuRAND with its row, and the state of the handle that it is given.
#pragma once

#include "lint/analysis/models/library_work.h"
#include "lint/cuda/math_libraries.h"

typedef struct {
    const Call *call;
    const MathCall *row;
} Math;

// A handle points to these, each a cell of its own. They are unknown in one made out of sight.
typedef enum { HANDLE_STREAM, HANDLE_MODE, HANDLE_KIND, HANDLE_INPUTS, HANDLE_OUTPUTS } HandleCell;

// The argument named `prefix` and `name` together; -1 or NULL if the call has none.
int math_index(const Math *math, const char *prefix, const char *name);
Term *math_argument(const Math *math, const char *prefix, const char *name);

Term *handle_cell(const Math *math, HandleCell cell);
// For the calls that create, plan and configure.
void handle_update(const Math *math);
