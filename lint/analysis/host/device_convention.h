// Entry points that leave out the choice of a device which their siblings make.
#pragma once

#include "lint/analysis/memory/analysis.h"

// Siblings take a struct of the same type as `entry` does. If at least two of them select a device
// that they find through that struct, and most of those that launch do, returns one such call.
//   cudaSetDevice(context->device); starts the other functions that take a `context`.
const IrExpr *selection_by_siblings(Analysis *analysis, const IrFunction *entry);
// A copy may be queued in a stream of any device. `name` is the variable or member that holds it.
bool stream_carries_only_copies(Analysis *analysis, const IrUnit *unit, const char *name);
