// Where device code computes in double, and where doubles cross to it from the host.
#pragma once

#include "lint/analysis/eval/function_summary.h"

bool type_is_float(const IrType *type);
bool type_is_double(const IrType *type);
// Whether the expression is worked out by the compiler, from literals and constants alone.
bool is_compile_time(const IrExpr *expr);

// The first expression of the function that yields a double at run time; NULL if there is none.
//   y[i] = x[i] * 0.5;
const IrExpr *first_double(const IrFunction *function);

typedef struct {
    const IrVariable *variable; // a parameter or a symbol; NULL if nothing crosses
    Span span;
} Crossing;

// The first way in which a double that the kernel uses comes from the host or goes to it.
//   __global__ void k(double2 centre)
Crossing kernel_double_crossing(const IrFunction *kernel);

// The kernels, the device-only functions, and all that they call. The caller frees the list.
GPtrArray *device_functions(const IrUnit *unit);
