// Terms cannot tell n * sizeof(float) from the 4 * n of a float4, so this reads the expressions.
#include "rules/support/bytes_as_count.h"

#include "lint/ir/visit.h"

typedef struct {
    Analysis *analysis;
    const IrVariable *count, *bytes; // the helper's parameter, and the local that holds it scaled
    const IrExpr *transfer;
    bool is_changed;
} HelperScan;

// Whether a product has a factor that is `variable`, or with none, the size of a wide type.
static bool has_factor(const IrExpr *expr, const IrVariable *variable) {
    expr = without_casts(expr);
    if (expr->kind == EXPR_BINARY && expr->op == OP_MUL)
        return has_factor(expr->operands[0], variable) || has_factor(expr->operands[1], variable);
    return variable ? expr->kind == EXPR_LOAD && expr->operands[0]->variable == variable
                    : expr->is_sizeof && expr->integer > 1;
}

static bool is_scaled_count(const HelperScan *scan, const IrExpr *expr) {
    return (has_factor(expr, scan->count) && has_factor(expr, NULL)) ||
           (scan->bytes && has_factor(expr, scan->bytes));
}

static bool find_transfer(const IrExpr *expr, void *data) {
    enum { BYTES_ARGUMENT = 2 };
    HelperScan *scan = data;
    if (expr->kind == EXPR_STORE || expr->kind == EXPR_UPDATE) {
        scan->is_changed |= expr->operands[0]->variable == scan->count;
        if (expr->kind == EXPR_STORE && is_scaled_count(scan, expr->operands[1]))
            scan->bytes = expr->operands[0]->variable;
    }
    const CallModel *model = expr->kind == EXPR_CALL && expr->function
                                 ? function_model(scan->analysis, expr->function)
                                 : NULL;
    if (model && (model->effect == CALL_COPY || model->effect == CALL_FILL) &&
        expr->operand_count > BYTES_ARGUMENT &&
        is_scaled_count(scan, expr->operands[BYTES_ARGUMENT]))
        scan->transfer = expr;
    return true;
}

static bool check_call(const IrExpr *call, void *data) {
    RuleContext *context = data;
    if (call->kind != EXPR_CALL || !call->function || call->function->is_library)
        return true;
    for (int i = 0; i < MIN(call->operand_count, call->function->parameter_count); i++) {
        const IrExpr *given = call->operands[i];
        if (without_casts(given)->kind != EXPR_BINARY || !has_factor(given, NULL))
            continue;
        const IrFunction *helper = function_definition(context->analysis, call->function, false);
        HelperScan scan = {context->analysis, .count = helper->parameters[i]};
        visit_expressions(helper->body, find_transfer, &scan);
        if (!scan.transfer || scan.is_changed || is_reported(context, given->span, NULL))
            continue;
        Finding *finding =
            report(context, given->span, NULL,
                   "`%s` is given a number of bytes, but counts elements", helper->name);
        finding->help = "leave out the sizeof: the function multiplies by it";
        note(context, finding, scan.transfer->span, "%s gets the count times a sizeof here",
             scan.transfer->function->name);
    }
    return true;
}

void report_bytes_as_counts(RuleContext *context) {
    const IrUnit *unit = context->unit->host_pass ? context->unit->host_pass : context->unit;
    for (guint i = 0; i < unit->functions->len; i++) {
        const IrFunction *function = unit->functions->pdata[i];
        if (function->is_host && !function->is_vendored)
            visit_expressions(function->body, check_call, context);
    }
}
