// Constructors of IR nodes.
#include "lint/front/lower/lowering.h"

IrExpr *make_expr(Lowering *l, IrExprKind kind, Type *type, int operand_count) {
    IrExpr *expr = ARENA_NEW(l->unit->arena, IrExpr);
    expr->kind = kind;
    expr->type = &type->ir;
    expr->span = l->body->span;
    expr->operand_count = operand_count;
    if (operand_count)
        expr->operands = ARENA_ARRAY(l->unit->arena, IrExpr *, operand_count);
    return expr;
}

IrExpr *make_unary(Lowering *l, IrExprKind kind, Type *type, IrExpr *a) {
    IrExpr *expr = make_expr(l, kind, type, 1);
    expr->operands[0] = a;
    return expr;
}

IrExpr *make_binary(Lowering *l, IrExprKind kind, Type *type, IrExpr *a, IrExpr *b) {
    IrExpr *expr = make_expr(l, kind, type, 2);
    expr->operands[0] = a;
    expr->operands[1] = b;
    return expr;
}

IrExpr *make_operation(Lowering *l, IrOperator op, Type *type, IrExpr *a, IrExpr *b) {
    IrExpr *expr = b ? make_binary(l, EXPR_BINARY, type, a, b) : make_unary(l, EXPR_UNARY, type, a);
    expr->op = op;
    return expr;
}

IrExpr *make_choice(Lowering *l, Type *type, IrExpr *test, IrExpr *yes, IrExpr *no) {
    IrExpr *expr = make_expr(l, EXPR_CHOICE, type, 3);
    expr->operands[0] = test;
    expr->operands[1] = yes ? yes : make_nothing(l);
    expr->operands[2] = no ? no : make_nothing(l);
    return expr;
}

IrExpr *make_int(Lowering *l, Type *type, int64_t value) {
    IrExpr *expr = make_expr(l, EXPR_INT, type->unqualified, 0);
    expr->integer = value;
    return expr;
}

IrExpr *make_zero(Lowering *l, Type *type) {
    if (type->ir.kind == TYPE_FLOAT)
        return make_expr(l, EXPR_FLOAT, type->unqualified, 0);
    return convert_to(l, as_value(make_int(l, l->int_type, 0)), type);
}

IrExpr *make_nothing(Lowering *l) {
    return make_int(l, l->void_type, 0);
}

IrExpr *make_address(Lowering *l, IrVariable *variable) {
    IrExpr *expr = make_expr(l, EXPR_VARIABLE, pointer_to(l, as_type(variable->type)), 0);
    expr->variable = variable;
    return expr;
}

IrExpr *make_read(Lowering *l, IrVariable *variable) {
    return make_unary(l, EXPR_LOAD, as_type(variable->type), make_address(l, variable));
}

IrExpr *make_field(Lowering *l, IrExpr *object, int64_t offset, const char *name, Type *type) {
    IrExpr *expr = make_unary(l, EXPR_FIELD, pointer_to(l, type), object);
    expr->integer = offset;
    expr->text = name;
    return expr;
}

// Rows of a length that is not known are kept well apart.
static int64_t stride_of(const IrType *type) {
    enum { UNKNOWN_LENGTH = 4096 };
    if (type->kind != TYPE_ARRAY || type->size > 0)
        return MAX(type->size, 1);
    int64_t length =
        as_type(type)->clang.kind == CXType_ConstantArray ? type->count : UNKNOWN_LENGTH;
    return MAX(MIN(stride_of(type->element), INT32_MAX) * MIN(length, INT32_MAX), 1);
}

IrExpr *make_index(Lowering *l, IrExpr *pointer, IrExpr *index) {
    Type *element = as_type(pointer->type->element);
    IrExpr *expr = make_binary(l, EXPR_INDEX, pointer_to(l, element), pointer, index);
    expr->integer = stride_of(&element->ir);
    return expr;
}

IrExpr *make_store(Lowering *l, IrExpr *place, Type *type, IrExpr *value) {
    return make_binary(l, EXPR_STORE, type, place, value);
}

IrExpr *make_copy(Lowering *l, IrExpr *to, IrExpr *from, Type *type) {
    if (is_empty_struct(l, type))
        return then(l, without_result(from), to);
    IrExpr *expr = make_binary(l, EXPR_COPY, pointer_to(l, type), to, from);
    expr->subject = &type->ir;
    return expr;
}

IrExpr *make_clear(Lowering *l, IrExpr *place, Type *type) {
    if (!is_aggregate(type))
        return make_store(l, place, type, make_zero(l, type));
    if (is_empty_struct(l, type))
        return place;
    IrExpr *expr = make_unary(l, EXPR_ZERO, pointer_to(l, type), place);
    expr->subject = &type->ir;
    return expr;
}

IrExpr *make_increment(Lowering *l, IrVariable *variable) {
    Type *type = as_type(variable->type);
    bool is_pointer = type->ir.kind == TYPE_POINTER;
    IrExpr *expr = make_binary(l, EXPR_UPDATE, type, make_address(l, variable),
                               make_int(l, is_pointer ? l->int_type : type, 1));
    expr->op = OP_ADD;
    expr->subject = &type->ir;
    expr->integer = is_pointer ? MAX(type->ir.element->size, 1) : 0;
    return expr;
}

IrExpr *make_call(Lowering *l, Function *callee, IrExpr *const *arguments, int count) {
    IrExpr *call = make_expr(l, EXPR_CALL, as_type(callee->ir.result_type), count);
    call->function = &callee->ir;
    for (int i = 0; i < count; i++)
        call->operands[i] = arguments[i];
    if (l->body->function)
        g_ptr_array_add(l->body->function->callees, callee);
    return call;
}

IrExpr *make_function(Lowering *l, CXCursor declaration) {
    Function *function = function_for(l, declaration);
    IrExpr *expr = make_expr(l, EXPR_FUNCTION, pointer_to(l, type_of(l, declaration)), 0);
    expr->function = &function->ir;
    if (l->body->function)
        g_ptr_array_add(l->body->function->callees, function);
    return expr;
}

IrExpr *make_sequence(Lowering *l, const GPtrArray *steps) {
    IrExpr *sequence = make_expr(l, EXPR_SEQUENCE, l->void_type, (int)steps->len);
    int count = 0;
    for (guint i = 0; i < steps->len; i++)
        if (steps->pdata[i])
            sequence->operands[count++] = steps->pdata[i];
    if (count <= 1)
        return count ? sequence->operands[0] : NULL;
    sequence->operand_count = count;
    sequence->type = sequence->operands[count - 1]->type;
    return sequence;
}

IrExpr *then(Lowering *l, IrExpr *first, IrExpr *second) {
    if (!first || !second)
        return first ? first : second;
    return make_binary(l, EXPR_SEQUENCE, as_type(second->type), first, second);
}

IrExpr *duplicate(Lowering *l, const IrExpr *expr) {
    IrExpr *copy = arena_copy(l->unit->arena, expr, sizeof(IrExpr));
    if (expr->operand_count)
        copy->operands = ARENA_ARRAY(l->unit->arena, IrExpr *, expr->operand_count);
    for (int i = 0; i < expr->operand_count; i++)
        copy->operands[i] = duplicate(l, expr->operands[i]);
    return copy;
}

static bool is_inert(const IrExpr *expr) {
    switch (expr->kind) {
    case EXPR_INT:
    case EXPR_FLOAT:
    case EXPR_STRING:
    case EXPR_VARIABLE:
    case EXPR_FUNCTION:
    case EXPR_BUILTIN:
        return true;
    case EXPR_LOAD:
        return expr->operands[0]->kind == EXPR_VARIABLE &&
               expr->operands[0]->variable->storage == STORAGE_LOCAL;
    case EXPR_FIELD:
    case EXPR_CAST:
        return is_inert(expr->operands[0]);
    case EXPR_INDEX:
        return is_inert(expr->operands[0]) && is_inert(expr->operands[1]);
    default:
        return false;
    }
}

IrExpr *without_result(IrExpr *expr) {
    if (!expr || is_inert(expr))
        return NULL;
    if (expr->kind == EXPR_SEQUENCE && expr->operand_count == 2 && is_inert(expr->operands[1]))
        return without_result(expr->operands[0]);
    return expr;
}

IrStmt *make_stmt(Lowering *l, IrStmtKind kind, IrExpr *expr) {
    IrStmt *statement = ARENA_NEW(l->unit->arena, IrStmt);
    statement->kind = kind;
    statement->span = l->body->span;
    statement->expr = expr;
    return statement;
}

IrStmt *make_block(Lowering *l, const GPtrArray *statements) {
    IrStmt *block = make_stmt(l, STMT_BLOCK, NULL);
    block->children =
        arena_copy(l->unit->arena, statements->pdata, sizeof(IrStmt *) * statements->len);
    block->child_count = (int)statements->len;
    return block;
}

// for (counter = 0; counter < count; counter++) step;
IrExpr *make_counted_loop(Lowering *l, IrVariable *counter, IrExpr *count, IrExpr *step) {
    if (!step)
        return NULL;
    Type *type = as_type(counter->type);
    IrExpr *test = make_operation(l, OP_LT, l->bool_type, make_read(l, counter),
                                  convert_to(l, as_value(count), type));
    IrExpr *loop = make_expr(l, EXPR_STATEMENTS, l->void_type, 0);
    loop->statements = make_stmt(l, STMT_LOOP, test);
    loop->statements->body = make_stmt(l, STMT_EXPR, step);
    loop->statements->step = make_increment(l, counter);
    return then(l, make_clear(l, make_address(l, counter), type), loop);
}
