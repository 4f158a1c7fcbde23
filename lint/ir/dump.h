// The IR as text, for people and for snapshots.
#pragma once

#include "lint/ir/ir.h"

void ir_dump_unit(GString *out, const IrUnit *unit);
void ir_dump_function(GString *out, const IrFunction *function);
