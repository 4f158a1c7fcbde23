// The numbers in attributes.
#pragma once

#include "lint/front/lower/lowering.h"

// As IrVariable's `alignment`.
int declared_alignment(Lowering *l, CXCursor variable);
// Reads what the prelude makes of __cluster_dims__ and __block_size__, and ignores the rest.
void read_kernel_shape(Lowering *l, CXCursor kernel, CXCursor annotation, IrFunction *function);
