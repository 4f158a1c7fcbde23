#include "lint/analysis/kernel/doubles.h"
#include "lint/cuda/arch.h"
#include "rules/rule.h"
#include "rules/support/narrowing.h"

#include <string.h>

// What makes one expression double.
typedef struct {
    GPtrArray *causes; // literals and math calls
    bool widens_float, is_meant;
} Causes;

static void find_causes(const IrExpr *expr, Causes *causes) {
    if (!type_is_double(expr->type))
        return;
    if (expr->kind == EXPR_FLOAT ||
        (expr->function && expr->function->is_library && has_float_twin(expr->function->name)))
        g_ptr_array_add(causes->causes, (void *)expr);
    else if (expr->kind == EXPR_CAST && expr->is_implicit)
        causes->widens_float |= type_is_float(expr->operands[0]->type);
    else if (expr->kind != EXPR_BINARY && expr->kind != EXPR_UNARY && expr->kind != EXPR_CHOICE)
        causes->is_meant = true;
    for (int i = 0; i < expr->operand_count; i++) {
        causes->widens_float |= expr->function && type_is_float(expr->operands[i]->type);
        find_causes(expr->operands[i], causes);
    }
}

// Only if every cause is spelled out here and fits a float does the fix leave no double behind.
static void add_fix(RuleContext *context, Finding *finding, const GPtrArray *causes) {
    for (guint i = 0; i < causes->len; i++) {
        const IrExpr *cause = causes->pdata[i];
        double size = ABS(cause->real);
        if (!cause->function && (!cause->text || size > FLT_MAX || (size > 0 && size < FLT_MIN) ||
                                 !strchr("0123456789.", cause->text[strlen(cause->text) - 1])))
            return;
    }
    for (guint i = 0; i < causes->len; i++) {
        const IrExpr *cause = causes->pdata[i];
        const char *spelling = cause->function ? cause->function->name : cause->text;
        Span span = cause->span;
        span.end_line = span.line;
        span.end_column = span.column + (int)strlen(spelling);
        finding_add_edit(context->findings, finding,
                         (Edit){span, spelling, text(context, "%sf", spelling), NULL});
    }
}

// Only a literal tells whether the text around it serves other types too.
static bool serves_float_alone(const GPtrArray *causes) {
    bool has_literal = false;
    for (guint i = 0; i < causes->len; i++) {
        const IrExpr *cause = causes->pdata[i];
        if (cause->is_generic)
            return false;
        has_literal |= !cause->function;
    }
    return has_literal;
}

// Looks at each place where a double result is narrowed again, compared, or added to a float.
static bool check_expression(const IrExpr *expr, void *data) {
    RuleContext *context = data;
    bool is_update = expr->kind == EXPR_UPDATE && type_is_float(expr->type);
    bool is_test = expr->kind == EXPR_BINARY && op_is_comparison(expr->op);
    if (!is_update && !is_test && !(expr->kind == EXPR_CAST && type_is_float(expr->type)))
        return true;
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    Causes causes = {list, is_update, false};
    for (int i = 0; i < expr->operand_count; i++)
        find_causes(expr->operands[i], &causes);
    if (!causes.widens_float || causes.is_meant || list->len == 0)
        return true;
    const IrExpr *cause = list->pdata[0];
    Finding *finding =
        report(context, cause->span, NULL, "%s widens float arithmetic to double",
               cause->function ? text(context, "`%s`", cause->function->name) : "this literal");
    finding->help =
        "add an f to the literals and math functions: double is up to 64 times slower on most GPUs";
    add_fix(context, finding, list);
    finding->is_fix_unsure = !serves_float_alone(list) || !narrowing_is_safe(expr);
    return true;
}

static void check(RuleContext *context) {
    g_autoptr(GPtrArray) functions = device_functions(context->unit);
    for (guint i = 0; i < functions->len && arch_has_doubles(context->unit->arch); i++)
        visit_expressions(((const IrFunction *)functions->pdata[i])->body, check_expression,
                          context);
}

const Rule rule_double_promotion = {
    .name = "double-promotion",
    .summary = "Float code is widened to double by a literal or a call",
    .is_off_by_default = true,
    .check_unit = check,
};
