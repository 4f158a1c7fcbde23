#include "lint/analysis/host/opt_ins.h"

#include "lint/analysis/eval/function_summary.h"

#include <string.h>

typedef struct {
    Analysis *analysis;
    const IrFunction *kernel;
    KernelAttribute attribute;
    const IrFunction *function; // being searched
    bool is_set;                // by name
    bool escapes;               // into a variable or a call
    bool has_blind_setter;      // some code may set the attribute of a kernel that it is handed
} OptInScan;

static const IrFunction *function_named(const IrExpr *expr) {
    expr = without_casts(expr);
    return expr->kind == EXPR_FUNCTION ? expr->function : NULL;
}

static bool is_the_kernel(const OptInScan *search, const IrFunction *function) {
    return function && g_strcmp0(function->identity, search->kernel->identity) == 0;
}

static bool sets_attribute(const OptInScan *search, const IrExpr *call) {
    if (!strstr(call->function->name, "SetAttribute") || call->operand_count < 3)
        return false;
    const IrExpr *attribute = call->operands[1];
    return !g_str_equal(call->function->name, "cudaFuncSetAttribute") ||
           attribute->kind != EXPR_INT || attribute->integer == search->attribute;
}

static bool search_expression(const IrExpr *expr, void *data) {
    OptInScan *search = data;
    bool is_library = expr->kind == EXPR_CALL && expr->function && expr->function->is_library;
    if (expr->kind == EXPR_FUNCTION && is_the_kernel(search, expr->function)) {
        search->escapes = true;
        search->has_blind_setter |=
            !search->function || function_reach(search->analysis, search->function)->calls_unseen;
    }
    if (is_library && sets_attribute(search, expr)) {
        const IrFunction *named = function_named(expr->operands[0]);
        search->is_set |= is_the_kernel(search, named);
        search->has_blind_setter |= !named;
    }
    // Launching a kernel, or asking about it, does not hand it on.
    if (expr->kind != EXPR_LAUNCH &&
        (!is_library || !g_str_has_prefix(expr->function->name, "cuda") ||
         g_str_has_prefix(expr->function->name, "cudaGet")))
        return true;
    for (int i = 0; i < expr->operand_count; i++)
        if (!function_named(expr->operands[i]))
            visit_expression(expr->operands[i], search_expression, data);
    return false;
}

static void search_unit(OptInScan *search, const IrUnit *unit) {
    for (guint i = 0; i < unit->functions->len; i++) {
        search->function = unit->functions->pdata[i];
        visit_expressions(search->function->body, search_expression, search);
    }
    search->function = NULL;
    for (guint i = 0; i < unit->globals->len; i++)
        visit_expression(((const IrVariable *)unit->globals->pdata[i])->initializer,
                         search_expression, search);
}

bool may_opt_in_elsewhere(Analysis *analysis, const IrFunction *kernel, KernelAttribute attribute) {
    const AnalysisOptions *options = analysis->options;
    const IrUnit *unit = analysis->unit;
    // Only a file that declares the kernel can name it.
    g_autoptr(GPtrArray) users = g_ptr_array_new();
    bool is_named_unseen = kernel->is_external && options->find_callers &&
                           !options->find_callers(options->context, kernel->identity, users);
    if (kernel->unit != unit || users->len || is_named_unseen)
        return true;
    OptInScan search = {.analysis = analysis, .kernel = kernel, .attribute = attribute};
    search_unit(&search, unit->host_pass ? unit->host_pass : unit);
    return search.is_set || (search.escapes && search.has_blind_setter);
}
