#include "lint/analysis/kernel/doubles.h"

bool type_is_float(const IrType *type) {
    return type->kind == TYPE_FLOAT && type->size == 4;
}

bool type_is_double(const IrType *type) {
    return type->kind == TYPE_FLOAT && type->size >= 8;
}

bool is_compile_time(const IrExpr *expr) {
    if (expr->kind == EXPR_LOAD) {
        const IrVariable *variable = expr->operands[0]->variable;
        return variable && variable->storage == STORAGE_GLOBAL && variable->type->is_const;
    }
    if (expr->kind != EXPR_UNARY && expr->kind != EXPR_BINARY && expr->kind != EXPR_CAST)
        return expr->kind == EXPR_FLOAT || expr->kind == EXPR_INT;
    for (int i = 0; i < expr->operand_count; i++)
        if (!is_compile_time(expr->operands[i]))
            return false;
    return true;
}

static bool comes_before(Span a, Span b) {
    return a.line < b.line || (a.line == b.line && a.column < b.column);
}

static bool find_double(const IrExpr *expr, void *data) {
    const IrExpr **first = data;
    // C widens the floats that it passes to printf.
    if (expr->function && g_str_has_suffix(expr->function->name, "printf"))
        return false;
    bool is_double = type_is_double(expr->type) ||
                     (expr->kind == EXPR_UPDATE && expr->subject && type_is_double(expr->subject));
    // A choice between literals is as constant as they are.
    if (expr->kind == EXPR_CHOICE && is_compile_time(expr->operands[1]) &&
        is_compile_time(expr->operands[2]))
        is_double = false;
    if (is_double && is_compile_time(expr))
        return false;
    if (is_double && (!*first || comes_before(expr->span, (*first)->span)))
        *first = expr;
    return true;
}

const IrExpr *first_double(const IrFunction *function) {
    const IrExpr *first = NULL;
    visit_expressions(function->body, find_double, &first);
    return first;
}

static bool holds_double(const IrType *type, GHashTable *seen) {
    if (!type || !g_hash_table_add(seen, (void *)type))
        return false;
    for (int i = 0; i < type->field_count; i++)
        if (holds_double(type->fields[i].type, seen))
            return true;
    return type_is_double(type) || holds_double(type->element, seen);
}

static bool leads_to_double(const IrType *type) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    return holds_double(type, seen);
}

typedef struct {
    Crossing symbol;
    bool casts_to_double; // makes a pointer to doubles of one to something else
    bool touches_memory;  // loads or stores a double that is not a plain variable of its own
} Scan;

static bool scan_crossing(const IrExpr *expr, void *data) {
    Scan *scan = data;
    const IrVariable *variable = expr->variable;
    if (variable && !scan->symbol.variable && storage_is_device_symbol(variable->storage) &&
        !variable->initializer && leads_to_double(variable->type))
        scan->symbol = (Crossing){variable, expr->span};
    scan->casts_to_double |= expr->kind == EXPR_CAST && expr->type->kind == TYPE_POINTER &&
                             leads_to_double(expr->type) &&
                             !leads_to_double(expr->operands[0]->type);
    bool is_access =
        expr->kind == EXPR_LOAD || expr->kind == EXPR_STORE || expr->kind == EXPR_UPDATE;
    if (is_access && type_is_double(expr->type) &&
        !(expr->operands[0]->variable && expr->operands[0]->variable->storage != STORAGE_CONSTANT &&
          expr->operands[0]->variable->storage != STORAGE_DEVICE))
        scan->touches_memory = true;
    scan->touches_memory |= expr->kind == EXPR_COPY && leads_to_double(expr->subject);
    return true;
}

Crossing kernel_double_crossing(const IrFunction *kernel) {
    g_autoptr(GPtrArray) functions = function_closure(kernel);
    Scan scan = {0};
    for (guint i = 0; i < functions->len; i++)
        visit_expressions(((const IrFunction *)functions->pdata[i])->body, scan_crossing, &scan);
    for (int i = 0; i < kernel->parameter_count; i++) {
        const IrVariable *parameter = kernel->parameters[i];
        if (type_is_double(parameter->type) ||
            (scan.touches_memory &&
             (leads_to_double(parameter->type) ||
              (scan.casts_to_double && parameter->type->kind == TYPE_POINTER &&
               parameter->type->element->kind == TYPE_VOID))))
            return (Crossing){parameter, parameter->span};
    }
    return scan.touches_memory ? scan.symbol : (Crossing){0};
}

GPtrArray *device_functions(const IrUnit *unit) {
    GPtrArray *all = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < unit->functions->len; i++) {
        const IrFunction *function = unit->functions->pdata[i];
        if (!function->body || !function->is_device || function->is_host ||
            g_hash_table_contains(seen, function))
            continue;
        g_autoptr(GPtrArray) reached = function_closure(function);
        for (guint j = 0; j < reached->len; j++)
            if (g_hash_table_add(seen, reached->pdata[j]))
                g_ptr_array_add(all, reached->pdata[j]);
    }
    return all;
}
