// A file that is checked only for another's sake is checked only where it leads to that one.
#pragma once

#include "lint/analysis/memory/analysis.h"

// Whether the function, or one that it calls, has code in a file of the options' `focus`. True of
// all if there is no focus.
bool focus_is_reached_by(Analysis *analysis, const IrFunction *function);
// Whether the launch stands in such a file, or its kernel reaches one.
bool focus_holds(Analysis *analysis, const Launch *launch);
