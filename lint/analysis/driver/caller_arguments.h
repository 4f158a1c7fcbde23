// What the callers that are in sight, but that no walk came through, give to a function.
#pragma once

#include "lint/analysis/memory/analysis.h"

// The traits of the unknown that stands for a parameter: a free size unless callers restrict it.
unsigned argument_traits(Analysis *analysis, const IrFunction *function, int index);
// The functions of the unit that name the callee; NULL if there is none.
const GPtrArray *callers_in(Analysis *analysis, const IrUnit *unit, const IrFunction *callee);
// Whether nothing in sight names the function, except to offer it to Python.
bool is_called_by_python_alone(Analysis *analysis, const IrFunction *function);
// For a function that sets up lasting state. Its callers have often checked what they pass long
// before.
unsigned setter_argument_traits(Analysis *analysis, const IrFunction *function, int index);
