// Literals, and the folding of integer constants.
#include "lint/front/lower/lowering.h"

#include <string.h>

typedef struct {
    bool is_known;
    bool shows_arithmetic; // its initializer multiplies, divides or measures
    int64_t value;
} Constant;

bool evaluate_integer(CXCursor cursor, int64_t *value) {
    CXEvalResult result = clang_Cursor_Evaluate(cursor);
    if (!result)
        return false;
    bool is_known = clang_EvalResult_getKind(result) == CXEval_Int;
    if (is_known)
        *value = clang_EvalResult_getAsLongLong(result);
    clang_EvalResult_dispose(result);
    return is_known;
}

static bool is_effect(CXCursor cursor) {
    if (cursor.kind == CXCursor_UnaryOperator)
        return clang_getCursorUnaryOperatorKind(cursor) <= CXUnaryOperator_PreDec;
    return cursor.kind == CXCursor_CompoundAssignOperator || cursor.kind == CXCursor_StmtExpr ||
           (cursor.kind == CXCursor_BinaryOperator &&
            clang_getCursorBinaryOperatorKind(cursor) >= CXBinaryOperator_Assign);
}

// NULL unless clang can evaluate the expression; it does so even if that drops an effect.
IrExpr *fold(Lowering *l, CXCursor cursor) {
    Type *type = type_of(l, cursor);
    int64_t value;
    if (!is_integer(type) || !evaluate_integer(cursor, &value) || contains(cursor, is_effect))
        return NULL;
    return make_int(l, type, value);
}

static const Constant *constant_of(Lowering *l, CXCursor variable, int depth);

typedef struct {
    Lowering *lowering;
    int depth;
} ArithmeticSearch;

static enum CXChildVisitResult find_arithmetic(CXCursor cursor, CXCursor parent, void *data) {
    (void)parent;
    const ArithmeticSearch *search = data;
    if (cursor.kind == CXCursor_DeclRefExpr) {
        CXCursor variable = clang_getCursorReferenced(cursor);
        return variable.kind == CXCursor_VarDecl &&
                       constant_of(search->lowering, variable, search->depth + 1)->shows_arithmetic
                   ? CXChildVisit_Break
                   : CXChildVisit_Continue;
    }
    enum CXBinaryOperatorKind op = clang_getCursorBinaryOperatorKind(cursor);
    bool is_scaling = op >= CXBinaryOperator_Mul && op <= CXBinaryOperator_Rem;
    return is_scaling || cursor.kind == CXCursor_UnaryExpr ? CXChildVisit_Break
                                                           : CXChildVisit_Recurse;
}

static const Constant *constant_of(Lowering *l, CXCursor variable, int depth) {
    enum { LONGEST_CHAIN = 32 };
    Constant *constant = g_hash_table_lookup(l->constants, declaration_key(variable));
    if (constant)
        return constant;
    constant = ARENA_NEW(l->arena, Constant);
    g_hash_table_insert(l->constants, declaration_key(variable), constant);
    const Type *type = declared_type(l, variable);
    if (!is_integer(type) || !type->ir.is_const || type->ir.is_volatile)
        return constant;
    if (clang_Cursor_isNull(clang_Cursor_getVarDeclInitializer(variable)))
        variable = clang_getCursorDefinition(variable);
    CXCursor initializer = clang_Cursor_getVarDeclInitializer(variable);
    constant->is_known =
        !clang_Cursor_isNull(initializer) && evaluate_integer(initializer, &constant->value);
    if (!constant->is_known || is_in_library(variable) || depth > LONGEST_CHAIN)
        return constant;
    // Symbols keep their address, which host code passes to the runtime.
    if (has_child(variable, CXCursor_CUDAConstantAttr) ||
        has_child(variable, CXCursor_CUDADeviceAttr))
        constant->shows_arithmetic = true;
    ArithmeticSearch search = {l, depth};
    enum CXChildVisitResult top = find_arithmetic(initializer, variable, &search);
    constant->shows_arithmetic |=
        top == CXChildVisit_Break ||
        (top == CXChildVisit_Recurse && clang_visitChildren(initializer, find_arithmetic, &search));
    return constant;
}

static IrExpr *evaluate_float(Lowering *l, CXCursor cursor) {
    CXEvalResult result = clang_Cursor_Evaluate(cursor);
    if (!result)
        return NULL;
    IrExpr *expr = NULL;
    if (clang_EvalResult_getKind(result) == CXEval_Float) {
        expr = make_expr(l, EXPR_FLOAT, type_of(l, cursor)->unqualified, 0);
        expr->real = clang_EvalResult_getAsDouble(result);
    }
    clang_EvalResult_dispose(result);
    return expr;
}

IrExpr *fold_variable(Lowering *l, CXCursor variable) {
    if (variable.kind != CXCursor_VarDecl)
        return NULL;
    Type *type = type_of(l, variable);
    if (!type->ir.is_const)
        return NULL;
    if (type->ir.kind == TYPE_FLOAT && is_in_library(variable))
        return evaluate_float(l, variable);
    const Constant *constant = constant_of(l, variable, 0);
    if (!constant->is_known || (constant->shows_arithmetic && !l->body->folds_all))
        return NULL;
    return make_int(l, type, constant->value);
}

IrExpr *lower_float(Lowering *l, CXCursor cursor) {
    IrExpr *literal = evaluate_float(l, cursor);
    if (!literal)
        return make_unsupported(l, "this literal", type_of(l, cursor));
    size_t length;
    const char *text = text_of_extent(&l->source, cursor, &length);
    if (g_ascii_isdigit(*text) || *text == '.')
        literal->text = arena_printf(l->unit->arena, "%.*s", (int)length, text);
    literal->is_generic = literal->type->size > 4 && is_generic_text(l, cursor);
    return literal;
}
