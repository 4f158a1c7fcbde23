#include "lint/analysis/driver/static_constructors.h"

#include "lint/analysis/eval/walk.h"

GPtrArray *static_constructors(Analysis *analysis, const IrUnit *unit) {
    Arena *arena = analysis->arena;
    GPtrArray *functions = arena_list(arena);
    for (guint i = 0; i < unit->globals->len; i++) {
        const IrVariable *variable = unit->globals->pdata[i];
        if (!is_constructed_before_main(variable))
            continue;
        IrStmt body = {.kind = STMT_EXPR, .span = variable->span, .expr = variable->initializer};
        IrFunction function = {.name = variable->name ? variable->name : "an initialiser",
                               .span = variable->span,
                               .unit = unit,
                               .is_host = true,
                               .result_type = type_pointer.element,
                               .local_count = variable->initializer_local_count,
                               .body = arena_copy(arena, &body, sizeof body)};
        g_ptr_array_add(functions, arena_copy(arena, &function, sizeof function));
    }
    return functions;
}
