// Checks a unit against the rules that lint/ir/ir.h states.
#pragma once

#include "lint/ir/ir.h"

// One line for each breach; empty if there is none.
char *ir_check(const IrUnit *unit);
