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

static bool add_callee(const IrExpr *expr, void *data) {
    if (expr->function && expr->function->body && !g_ptr_array_find(data, expr->function, NULL))
        g_ptr_array_add(data, expr->function);
    return true;
}

GPtrArray *function_closure(const IrFunction *function) {
    GPtrArray *functions = g_ptr_array_new();
    g_ptr_array_add(functions, (void *)function);
    for (guint i = 0; i < functions->len; i++)
        visit_expressions(((const IrFunction *)functions->pdata[i])->body, add_callee, functions);
    return functions;
}
