#include "lint/analysis/driver/default_globals.h"

#include "lint/analysis/driver/state_changers.h"
#include "lint/analysis/eval/approximation.h"
#include "lint/analysis/eval/place.h"
#include "lint/ir/visit.h"

static bool restore_operand(const IrExpr *expr, void *walk) {
    if (expr->variable)
        restore_default(walk, expr->variable);
    return true;
}

void restore_default(Walk *walk, const IrVariable *global) {
    if (global->storage != STORAGE_GLOBAL || global->type->kind != TYPE_INT ||
        global->type->size < 4 || global->type->is_const || !global->identity ||
        !global->initializer || global->initializer_local_count || global->is_function_static ||
        is_constructed_before_main(global))
        return;
    Term *address = variable_address(walk, global);
    g_autoptr(GPtrArray) changers = changers_of(walk->analysis, &(IrHolder){.global = global});
    if (changers->len || memory_get(walk->state.memory, object_at(walk->analysis, address)))
        return;
    place_forget(walk, address, NULL, NULL);
    visit_expression(global->initializer, restore_operand, walk);
    evaluate(walk, global->initializer);
    const Term *value = place_load(walk, address, global->type, NULL);
    if (!term_is_constant(value) || value->value <= 0)
        place_forget(walk, address, NULL, NULL);
    else if (global->is_external)
        approximate(walk, PRESUMED_UNSEEN_CODE);
}
