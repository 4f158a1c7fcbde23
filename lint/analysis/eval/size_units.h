// cudaMalloc(&doubles, n * sizeof(float)): the type whose size a count of bytes is made from.
#pragma once

#include "lint/analysis/eval/walk.h"

// Remembers the unit of a product, which is a sizeof among its factors, and that the other counts
// elements.
void note_size_unit(Walk *walk, const IrExpr *product, Calculation step);

// The unit of `bytes`, if it is too small for `element` and is no part of one; else 0.
int64_t foreign_unit(const Walk *walk, Term *bytes, const IrType *element);
