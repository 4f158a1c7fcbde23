// A library's bodies are skipped, so nothing instantiates the call operator or the constructor of a
// class template that only the library calls. Text at the end of the file does.
#pragma once

#include "lint/front/parse/pass.h"
#include "lint/ir/ir.h"

// If `unit`, which is lowered from `pass`, lacks such members, reads the file again with them and
// changes the plan to match. Else returns NULL.
Pass *library_instances_pass(Arena *arena, const IrUnit *unit, const Pass *pass, Plan *plan);
