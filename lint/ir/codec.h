// The IR as bytes, so that one process can hand a unit to another of the same build.
#pragma once

#include "lint/ir/ir.h"

// Includes the unit's host pass.
GBytes *ir_encode(const IrUnit *unit);
// NULL if the bytes are cut short or are no encoded unit.
IrUnit *ir_decode(GBytes *bytes);
