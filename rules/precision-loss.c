#include "lint/analysis/kernel/doubles.h"
#include "lint/cuda/arch.h"
#include "rules/rule.h"

// Half of the least positive half, so that anything up to it rounds to zero.
static const double half_underflow = 0x1p-25;

// One function's doubles on their way through floats.
typedef struct {
    const IrFunction *function;
    const GPtrArray *functions; // all of the device's
    GHashTable *narrowed;       // a float accumulator, to where a double is added to it
    GHashTable *constants;      // a const local, to its initialiser
    const IrExpr *loss;         // the first narrowing whose result is kept as a double
    const IrExpr *zeroed;       // the first constant that is zero as a half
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

// The narrowing that a double expression's value has been through; NULL for none.
static const IrExpr *loss_in(const Flow *flow, const IrExpr *expr) {
    if (!type_is_double(expr->type))
        return NULL;
    if (expr->kind == EXPR_CAST && expr->is_implicit)
        return narrowing_in(flow, expr->operands[0]);
    const IrExpr *found = NULL;
    for (int i = 0;
         i < expr->operand_count && (is_arithmetic(expr) || expr->kind == EXPR_CALL) && !found; i++)
        found = loss_in(flow, expr->operands[i]);
    return found;
}

// The uses of a local variable, or of a function's result.
typedef struct {
    const void *subject;
    bool is_narrowed; // at the expression in hand
    int as_double, as_less;
} Uses;

static bool count_use(const IrExpr *expr, void *data) {
    Uses *uses = data;
    if (expr->kind == EXPR_STORE && expr->operands[0]->variable == uses->subject) {
        visit_expression(expr->operands[1], count_use, uses);
        return false;
    }
    if (expr->variable == uses->subject || expr->function == uses->subject)
        ++*(uses->is_narrowed ? &uses->as_less : &uses->as_double);
    if (uses->is_narrowed || expr->kind != EXPR_CAST || type_is_double(expr->type) ||
        !type_is_double(expr->operands[0]->type))
        return true;
    uses->is_narrowed = true;
    visit_expression(expr->operands[0], count_use, uses);
    uses->is_narrowed = false;
    return false;
}

// T y = sinf(x); floats[i] = y * y; With no `variable`, of the function's result.
static bool ends_as_float(const Flow *flow, const IrVariable *variable) {
    Uses uses = {.subject = variable ? (const void *)variable : flow->function};
    for (guint i = 0; i < flow->functions->len; i++) {
        const IrFunction *function = flow->functions->pdata[i];
        if (!variable || function == flow->function)
            visit_expressions(function->body, count_use, &uses);
    }
    return uses.as_less && !uses.as_double;
}

static const IrExpr *literal_of(const Flow *flow, const IrExpr *expr) {
    expr = without_casts(expr);
    if (expr->kind == EXPR_UNARY && expr->op == OP_NEGATE)
        return literal_of(flow, expr->operands[0]);
    if (expr->kind == EXPR_LOAD)
        return g_hash_table_lookup(flow->constants, expr->operands[0]->variable);
    return expr->kind == EXPR_FLOAT ? expr : NULL;
}

static const IrExpr *constant_lost_as_half(const Flow *flow, const IrExpr *expr) {
    static const char *const halves[] = {"__half", "__half2", "c10::Half", NULL};
    if ((expr->kind != EXPR_CALL && expr->kind != EXPR_CAST) || !expr->operand_count ||
        (expr->function && !expr->function->is_library))
        return NULL;
    const IrExpr *given = literal_of(flow, expr->operands[expr->operand_count - 1]);
    const IrType *type = !expr->function                  ? expr->type
                         : expr->function->is_constructor ? expr->operands[0]->type->element
                                                          : expr->function->result_type;
    return given && type && g_strv_contains(halves, type->spelling) && given->real != 0 &&
                   ABS(given->real) <= half_underflow
               ? given
               : NULL;
}

// sum += x, or sum = sum + x
static bool accumulates_double(const IrExpr *store) {
    const IrExpr *value = store->operands[1];
    if (store->kind == EXPR_UPDATE)
        return is_double_data(value);
    if (value->kind != EXPR_CAST || !value->is_implicit || !is_double_data(value->operands[0]))
        return false;
    value = value->operands[0];
    for (int i = 0; value->kind == EXPR_BINARY && i < value->operand_count; i++) {
        const IrExpr *term = without_casts(value->operands[i]);
        if (term->kind == EXPR_LOAD && term->operands[0]->variable == store->operands[0]->variable)
            return true;
    }
    return false;
}

static bool follow(const IrExpr *expr, void *data) {
    Flow *flow = data;
    flow->zeroed = flow->zeroed ? flow->zeroed : constant_lost_as_half(flow, expr);
    if (expr->kind != EXPR_STORE && expr->kind != EXPR_UPDATE)
        return true;
    const IrExpr *value = expr->operands[1];
    const IrVariable *variable = expr->operands[0]->variable;
    if (variable && variable->type->is_const)
        g_hash_table_insert(flow->constants, (void *)variable, (void *)literal_of(flow, value));
    const IrExpr *loss = type_is_double(expr->type) && !flow->loss ? loss_in(flow, value) : NULL;
    if (loss && !(variable && variable->storage == STORAGE_LOCAL && ends_as_float(flow, variable)))
        flow->loss = loss;
    // Outside a template, a variable is float because its author chose so for this very type. In
    // one, a temporary loses no more than its inputs' last digits, but a sum loses with each term.
    if (type_is_float(expr->type) && variable && flow->function->is_instance &&
        accumulates_double(expr))
        g_hash_table_insert(flow->narrowed, (void *)variable, (void *)expr);
    return true;
}

static void look_at_returns(Flow *flow, const IrStmt *stmt) {
    if (!stmt)
        return;
    const IrExpr *loss = stmt->kind == STMT_RETURN && stmt->expr ? loss_in(flow, stmt->expr) : NULL;
    if (loss && !flow->loss && !ends_as_float(flow, NULL))
        flow->loss = loss;
    look_at_returns(flow, stmt->body);
    look_at_returns(flow, stmt->otherwise);
    for (int i = 0; i < stmt->child_count; i++)
        look_at_returns(flow, stmt->children[i]);
}

static void check_function(RuleContext *context, const GPtrArray *functions,
                           const IrFunction *function) {
    g_autoptr(GHashTable) narrowed = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) constants = g_hash_table_new(NULL, NULL);
    Flow flow = {function, functions, narrowed, .constants = constants};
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
            check_function(context, functions, function);
    }
}

const Rule rule_precision_loss = {
    .name = "precision-loss",
    .summary = "Double data passes through a float, or a constant is zero as a half",
    .check_unit = check,
};
