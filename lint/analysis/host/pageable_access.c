#include "lint/analysis/host/pageable_access.h"

#include "lint/ir/visit.h"

// cudaDevAttrPageableMemoryAccess and cudaDevAttrPageableMemoryAccessUsesHostPageTables. The driver
// API numbers them alike.
enum { PAGEABLE_MEMORY_ACCESS = 88, USES_HOST_PAGE_TABLES = 100 };

static bool is_query(const IrExpr *expr) {
    if (expr->kind == EXPR_FIELD)
        return expr->text && g_str_has_prefix(expr->text, "pageableMemoryAccess");
    if (!expr->function || !g_str_has_suffix(expr->function->name, "DeviceGetAttribute") ||
        expr->operand_count < 2)
        return false;
    int64_t attribute = expr->operands[1]->integer;
    return attribute == PAGEABLE_MEMORY_ACCESS || attribute == USES_HOST_PAGE_TABLES;
}

static bool find_query(const IrExpr *expr, void *data) {
    *(bool *)data |= is_query(expr);
    return true;
}

bool relies_on_pageable_access(Analysis *analysis, const HostWalk *walk, Span span) {
    g_autoptr(GPtrArray) functions = function_closure(walk->root);
    bool asks = false;
    for (guint i = 0; i < functions->len; i++)
        visit_expressions(((const IrFunction *)functions->pdata[i])->body, find_query, &asks);
    return asks && presume(analysis, PRESUMED_PAGEABLE_ACCESS, span);
}
