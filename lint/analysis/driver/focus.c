#include "lint/analysis/driver/focus.h"

#include "lint/ir/visit.h"

static Memo reaches_memo; // a function, to whether it reaches the focus

typedef struct {
    Analysis *analysis;
    GPtrArray *functions; // each once, as they are met
    GHashTable *met;
    bool is_reached;
} FocusScan;

static void meet(FocusScan *scan, const IrFunction *function) {
    void *reaches = NULL;
    if (g_hash_table_lookup_extended(analysis_memo(scan->analysis, &reaches_memo), function, NULL,
                                     &reaches))
        scan->is_reached |= reaches != NULL;
    else if (!function->is_library && g_hash_table_add(scan->met, (void *)function))
        g_ptr_array_add(scan->functions, (void *)function);
}

// An #include may stand inside a function, so each expression's place counts.
static bool scan_expression(const IrExpr *expr, void *data) {
    FocusScan *scan = data;
    GHashTable *focus = scan->analysis->options->focus;
    scan->is_reached |= g_hash_table_contains(focus, expr->span.file) ||
                        (expr->variable && g_hash_table_contains(focus, expr->variable->span.file));
    if (expr->function)
        meet(scan, expr->function);
    return !scan->is_reached;
}

bool focus_is_reached_by(Analysis *analysis, const IrFunction *function) {
    if (!analysis->options->focus || function->is_library)
        return true;
    g_autoptr(GPtrArray) functions = g_ptr_array_new();
    g_autoptr(GHashTable) met = g_hash_table_new(NULL, NULL);
    FocusScan scan = {analysis, functions, met, false};
    meet(&scan, function);
    for (guint i = 0; i < functions->len && !scan.is_reached; i++) {
        const IrFunction *each = functions->pdata[i];
        each = function_definition(analysis, each, !each->is_host);
        scan.is_reached = g_hash_table_contains(analysis->options->focus, each->span.file);
        visit_expressions(each->body, scan_expression, &scan);
    }
    for (guint i = 0; i < (scan.is_reached ? MIN(functions->len, 1) : functions->len); i++)
        g_hash_table_insert(analysis_memo(analysis, &reaches_memo), functions->pdata[i],
                            GINT_TO_POINTER(scan.is_reached));
    return scan.is_reached;
}

bool focus_holds(Analysis *analysis, const Launch *launch) {
    return focus_is_reached_by(analysis, launch->kernel) ||
           g_hash_table_contains(analysis->options->focus, launch->span.file);
}
