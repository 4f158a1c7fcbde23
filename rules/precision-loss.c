#include "lint/analysis/kernel/doubles.h"
#include "lint/cuda/arch.h"
#include "rules/rule.h"

// Half of the least positive half, so that anything up to it rounds to zero.
static const double half_underflow = 0x1p-25;

// One function's doubles on their way through floats.
typedef struct {
    const IrFunction *function;
    GHashTable *narrowed; // a float accumulator, to where a double is added to it
    const IrExpr *loss;   // the first narrowing whose result is kept as a double
    const IrExpr *zeroed; // the first constant that is zero as a half
} Flow;

static bool is_arithmetic(const IrExpr *expr) {
    return expr->kind == EXPR_BINARY || expr->kind == EXPR_UNARY || expr->kind == EXPR_CHOICE ||
           (expr->kind == EXPR_CALL && expr->function && expr->function->is_library);
}

// Whether a double has digits that a float has not, unlike a literal or a float that was widened.
static bool is_double_data(const IrExpr *expr) {
    if (!type_is_double(expr->type) || is_compile_time(expr) || expr->kind == EXPR_CAST)
        return false;
    for (int i = 0; i < expr->operand_count && is_arithmetic(expr); i++)
        if (is_double_data(expr->operands[i]))
            return true;
    return !is_arithmetic(expr);
}

// The implicit narrowing that a float expression's value has been through; NULL for none.
static const IrExpr *narrowing_in(const Flow *flow, const IrExpr *expr) {
    if (!type_is_float(expr->type))
        return NULL;
    if (expr->kind == EXPR_CAST)
        return expr->is_implicit && is_double_data(expr->operands[0]) ? expr : NULL;
    if (expr->kind == EXPR_LOAD)
        return g_hash_table_lookup(flow->narrowed, expr->operands[0]->variable);
    // An intrinsic such as __expf is chosen for its speed.
    if (expr->function && g_str_has_prefix(expr->function->name, "__"))
        return NULL;
    const IrExpr *found = NULL;
    for (int i = 0; i < expr->operand_count && is_arithmetic(expr) && !found; i++)
        found = narrowing_in(flow, expr->operands[i]);
    return found;
}

static void look_for_widening(Flow *flow, const IrExpr *expr) {
    if (!type_is_double(expr->type) || flow->loss)
        return;
    if (expr->kind == EXPR_CAST && expr->is_implicit)
        flow->loss = narrowing_in(flow, expr->operands[0]);
    for (int i = 0; i < expr->operand_count && is_arithmetic(expr); i++)
        look_for_widening(flow, expr->operands[i]);
}

static const IrExpr *constant_lost_as_half(const IrExpr *expr) {
    const IrExpr *given =
        expr->operand_count ? without_casts(expr->operands[expr->operand_count - 1]) : NULL;
    const IrType *type = expr->function && expr->function->is_constructor && given
                             ? expr->operands[0]->type->element
                             : expr->type;
    bool makes_half =
        (expr->kind == EXPR_CALL || expr->kind == EXPR_CAST) && type &&
        (g_str_equal(type->spelling, "__half") || g_str_equal(type->spelling, "c10::Half"));
    return makes_half && given && given->kind == EXPR_FLOAT && given->real > 0 &&
                   given->real <= half_underflow
               ? given
               : NULL;
}

static bool follow(const IrExpr *expr, void *data) {
    Flow *flow = data;
    flow->zeroed = flow->zeroed ? flow->zeroed : constant_lost_as_half(expr);
    if (expr->kind != EXPR_STORE && expr->kind != EXPR_UPDATE)
        return true;
    const IrExpr *value = expr->operands[1];
    const IrVariable *variable = expr->operands[0]->variable;
    if (type_is_double(expr->type))
        look_for_widening(flow, value);
    // Outside a template, a variable is float because its author chose so for this very type. In
    // one, a temporary loses no more than its inputs' last digits, but a sum loses with each term.
    if (type_is_float(expr->type) && variable && flow->function->is_instance &&
        expr->kind == EXPR_UPDATE && is_double_data(value))
        g_hash_table_insert(flow->narrowed, (void *)variable, (void *)expr);
    return true;
}

static void look_at_returns(Flow *flow, const IrStmt *stmt) {
    if (!stmt)
        return;
    if (stmt->kind == STMT_RETURN && stmt->expr)
        look_for_widening(flow, stmt->expr);
    look_at_returns(flow, stmt->body);
    look_at_returns(flow, stmt->otherwise);
    for (int i = 0; i < stmt->child_count; i++)
        look_at_returns(flow, stmt->children[i]);
}

static void check_function(RuleContext *context, const IrFunction *function) {
    g_autoptr(GHashTable) narrowed = g_hash_table_new(NULL, NULL);
    Flow flow = {.function = function, .narrowed = narrowed};
    visit_expressions(function->body, follow, &flow);
    look_at_returns(&flow, function->body);
    if (flow.loss) {
        Finding *finding = report(
            context, flow.loss->span, NULL,
            "`%s` rounds a double to float, and then uses the result as a double", function->name);
        finding->label = "this has about 7 significant digits from here on, not 16";
        finding->help = "keep it in double, with double variables and math functions with no f "
                        "suffix, or cast to float explicitly if "
                        "the loss is meant";
    }
    if (flow.zeroed) {
        Finding *finding = report(context, flow.zeroed->span, NULL,
                                  "`%s` turns %g into a half, in which it is zero", function->name,
                                  flow.zeroed->real);
        finding->label = "the smallest positive half is 6e-08";
        finding->help = "compute in float, or choose the constant by the type";
    }
}

static void check(RuleContext *context) {
    g_autoptr(GPtrArray) functions = device_functions(context->unit);
    for (guint i = 0; i < functions->len && arch_has_doubles(context->unit->arch); i++) {
        const IrFunction *function = functions->pdata[i];
        if (!function->is_vendored && !function->is_damaged)
            check_function(context, function);
    }
}

const Rule rule_precision_loss = {
    .name = "precision-loss",
    .summary = "Double data passes through a float, or a constant is zero as a half",
    .check_unit = check,
};
