// What a function and its callees do, read off their text without walking them.
#pragma once

#include "lint/analysis/world.h"

typedef struct {
    bool uses_cuda;           // launches a kernel or calls the runtime
    bool calls_unseen;        // calls a function of the project whose body is in no file at hand
    bool allocates;           // host memory
    bool stores_pointers;     // into memory other than its own variables
    unsigned own_thread_axes; // those of threadIdx that its own body reads
    unsigned axes[4];         // for each IrBuiltin, a bit for each axis that is read
} Reach;

const Reach *function_reach(Analysis *analysis, const IrFunction *function);

// Calls `visit` on every expression in `stmt`, outer ones first, and within one only if it says so.
typedef bool (*Visitor)(const IrExpr *expr, void *data);
void visit_expressions(const IrStmt *stmt, Visitor visit, void *data);
void visit_expression(const IrExpr *expr, Visitor visit, void *data);

// The function and all that it calls or names, each once. The caller frees the list.
GPtrArray *function_closure(const IrFunction *function);
