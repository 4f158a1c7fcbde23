// Searches through the expressions of a function.
#pragma once

#include "lint/ir/ir.h"

// Calls `visit` on every expression in `stmt`, outer ones first, and within one only if it says so.
typedef bool (*Visitor)(const IrExpr *expr, void *data);
void visit_expressions(const IrStmt *stmt, Visitor visit, void *data);
void visit_expression(const IrExpr *expr, Visitor visit, void *data);

// The function and all that it calls or names, each once. The caller frees the list.
GPtrArray *function_closure(const IrFunction *function);

// The functions that the unit's code calls or names. The caller frees the set.
GHashTable *functions_named_in(const IrUnit *unit);

bool function_names_variable(const IrFunction *function, const IrVariable *variable);

const IrExpr *without_casts(const IrExpr *expr);
