#include "rules/support/narrowing.h"

#include <float.h>
#include <math.h>

// How a value that is computed in float stands to the one that is computed in double.
typedef enum { EXACT, ROUNDED, CHANGED } Drift;

// A factor beyond this may take a product that is not yet the result out of float's range.
#define LARGEST_INNER_FACTOR 1e6

typedef struct {
    double wide;
    float narrow;
} Constant;

static double apply(IrOperator op, double a, double b) {
    return op == OP_ADD ? a + b : op == OP_SUB ? a - b : op == OP_MUL ? a * b : a / b;
}

static bool evaluate(const IrExpr *expr, Constant *value) {
    Constant a, b;
    if (expr->kind == EXPR_FLOAT || expr->kind == EXPR_INT) {
        value->wide = expr->kind == EXPR_FLOAT ? expr->real : (double)expr->integer;
        value->narrow = (float)value->wide;
    } else if (expr->type->kind == TYPE_FLOAT && expr->kind == EXPR_CAST) {
        return evaluate(expr->operands[0], value);
    } else if (expr->kind == EXPR_UNARY && expr->op == OP_NEGATE &&
               evaluate(expr->operands[0], &a)) {
        *value = (Constant){-a.wide, -a.narrow};
    } else if (expr->type->kind == TYPE_FLOAT && expr->kind == EXPR_BINARY &&
               evaluate(expr->operands[0], &a) && evaluate(expr->operands[1], &b)) {
        *value =
            (Constant){apply(expr->op, a.wide, b.wide), (float)apply(expr->op, a.narrow, b.narrow)};
    } else {
        return false;
    }
    return true;
}

// One that only just misses a whole number, as 0.99999999 does, is meant to miss it.
static Drift constant_drift(Constant value, bool is_inner) {
    double size = fabs(value.wide);
    if (is_inner && size > 0 && (size > LARGEST_INNER_FACTOR || size < 1 / LARGEST_INNER_FACTOR))
        return CHANGED;
    if (value.narrow == value.wide)
        return EXACT;
    bool is_close = fabs(value.narrow - value.wide) <= 2 * FLT_EPSILON * size;
    return is_close && value.narrow != rintf(value.narrow) ? ROUNDED : CHANGED;
}

// A sum magnifies the rounding of its terms, and a comparison or a function may turn on it.
static Drift combine(IrOperator op, Drift operands, bool is_last) {
    bool bears_rounding = op == OP_MUL || op == OP_DIV || (is_last && !op_is_comparison(op));
    return operands == EXACT || (operands == ROUNDED && bears_rounding) ? ROUNDED : CHANGED;
}

// `depth` counts the double operations that take the value further.
static Drift drift_of(const IrExpr *expr, int depth) {
    Constant value;
    if (evaluate(expr, &value))
        return constant_drift(value, depth > 1);
    if (expr->type->kind != TYPE_FLOAT || expr->type->size == 4)
        return expr->type->kind == TYPE_FLOAT ? EXACT : ROUNDED;
    bool computes = expr->kind == EXPR_BINARY || expr->kind == EXPR_CALL;
    Drift operands = EXACT;
    for (int i = expr->kind == EXPR_CHOICE; i < expr->operand_count; i++) {
        Drift drift = drift_of(expr->operands[i], depth + computes);
        operands = MAX(operands, drift);
    }
    if (!computes)
        return operands;
    return combine(expr->kind == EXPR_CALL ? OP_EQ : expr->op, operands, depth == 0);
}

bool narrowing_is_safe(const IrExpr *expr) {
    if (expr->kind == EXPR_CAST)
        return drift_of(expr->operands[0], 0) != CHANGED;
    Drift left = expr->kind == EXPR_UPDATE ? EXACT : drift_of(expr->operands[0], 1);
    Drift right = drift_of(expr->operands[1], 1);
    return combine(expr->op, MAX(left, right), true) != CHANGED;
}
