// Whether double arithmetic gives the same result in float, but for rounding.
#pragma once

#include "lint/ir/ir.h"

// `expr` narrows its double operands to float, compares them, or updates a float with one.
bool narrowing_is_safe(const IrExpr *expr);
