#include "lint/ir/ir.h"

IrUnit *ir_unit_new(const char *file, int arch) {
    Arena *arena = arena_new();
    IrUnit *unit = ARENA_NEW(arena, IrUnit);
    unit->arena = arena;
    unit->file = g_intern_string(file);
    unit->arch = arch;
    unit->functions = arena_list(arena);
    unit->globals = arena_list(arena);
    unit->gaps = arena_list(arena);
    unit->warnings = arena_list(arena);
    unit->trials = arena_list(arena);
    return unit;
}

void ir_unit_free(IrUnit *unit) {
    if (!unit)
        return;
    ir_unit_free(unit->host_pass);
    arena_free(unit->arena);
}
