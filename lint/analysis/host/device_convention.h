// Entry points that leave out the choice of a device which their siblings make.
#pragma once

#include "lint/analysis/memory/analysis.h"

// Siblings take a record of the same type as `entry` does. If at least two of them select a device
// that they find through that record, and most of those that launch do, returns one such call.
const IrExpr *selection_by_siblings(Analysis *analysis, const IrFunction *entry);
