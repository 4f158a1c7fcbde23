#include "lint/ir/visit.h"

void visit_expression(const IrExpr *expr, Visitor visit, void *data) {
    if (!expr || !visit(expr, data))
        return;
    visit_expressions(expr->statements, visit, data);
    visit_expression(expr->destination, visit, data);
    for (int i = 0; i < expr->operand_count; i++)
        visit_expression(expr->operands[i], visit, data);
}

void visit_expressions(const IrStmt *stmt, Visitor visit, void *data) {
    if (!stmt)
        return;
    visit_expression(stmt->expr, visit, data);
    visit_expression(stmt->step, visit, data);
    visit_expressions(stmt->body, visit, data);
    visit_expressions(stmt->otherwise, visit, data);
    for (int i = 0; i < stmt->child_count; i++)
        visit_expressions(stmt->children[i], visit, data);
}

typedef struct {
    GPtrArray *list;
    GHashTable *set;
} Closure;

static bool add_callee(const IrExpr *expr, void *data) {
    Closure *closure = data;
    if (expr->function && expr->function->body && g_hash_table_add(closure->set, expr->function))
        g_ptr_array_add(closure->list, expr->function);
    return true;
}

GPtrArray *function_closure(const IrFunction *function) {
    g_autoptr(GHashTable) set = g_hash_table_new(NULL, NULL);
    Closure closure = {g_ptr_array_new(), set};
    g_hash_table_add(set, (void *)function);
    g_ptr_array_add(closure.list, (void *)function);
    for (guint i = 0; i < closure.list->len; i++)
        visit_expressions(((const IrFunction *)closure.list->pdata[i])->body, add_callee, &closure);
    return closure.list;
}

static bool add_named(const IrExpr *expr, void *functions) {
    if (expr->function)
        g_hash_table_add(functions, expr->function);
    return true;
}

GHashTable *functions_named_in(const IrUnit *unit) {
    GHashTable *functions = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < unit->functions->len; i++)
        visit_expressions(((const IrFunction *)unit->functions->pdata[i])->body, add_named,
                          functions);
    return functions;
}

const IrExpr *without_casts(const IrExpr *expr) {
    while (expr->kind == EXPR_CAST)
        expr = expr->operands[0];
    return expr;
}

static bool cross_off_variable(const IrExpr *expr, void *data) {
    const IrVariable **wanted = data;
    if (expr->variable == *wanted)
        *wanted = NULL;
    return *wanted;
}

bool function_names_variable(const IrFunction *function, const IrVariable *variable) {
    visit_expressions(function->body, cross_off_variable, &variable);
    return !variable;
}
