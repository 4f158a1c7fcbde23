// The built-in operators.
#include "lint/front/lower/lowering.h"

#include <string.h>

static Type *promoted(Lowering *l, Type *type) {
    return is_integer(type) && type->ir.size < l->int_type->ir.size ? l->int_type
                                                                    : type->unqualified;
}

// The usual arithmetic conversions, for where clang has not spelled them out.
static Type *common_type(Lowering *l, Type *a, Type *b) {
    a = promoted(l, a);
    b = promoted(l, b);
    if (a->ir.kind != b->ir.kind)
        return a->ir.kind > b->ir.kind ? a : b;
    if (a->ir.size != b->ir.size)
        return a->ir.size > b->ir.size ? a : b;
    return a->ir.is_signed && !b->ir.is_signed ? b : a;
}

static bool is_pointer(const IrExpr *value) {
    return value->type->kind == TYPE_POINTER;
}

static bool may_fold(const Lowering *l, const IrExpr *value) {
    return value->kind == EXPR_INT && (l->body->folds_all || !value->is_sizeof);
}

static IrExpr *fold_operation(Lowering *l, CXCursor cursor) {
    int64_t value;
    Type *type = type_of(l, cursor);
    return is_integer(type) && evaluate_integer(cursor, &value) ? make_int(l, type, value) : NULL;
}

static IrExpr *make_update(Lowering *l, IrOperator op, Operand target, IrExpr *amount) {
    Type *type = target.type, *subject = promoted(l, type);
    bool is_shift = op == OP_SHL || op == OP_SHR;
    if (type->ir.kind != TYPE_POINTER && !is_shift) {
        subject = common_type(l, type, as_type(amount->type));
        amount = convert_to(l, as_value(amount), subject);
    }
    IrExpr *update = make_binary(l, EXPR_UPDATE, type, address_of(l, target), amount);
    update->op = op;
    update->subject = &subject->ir;
    if (type->ir.kind == TYPE_POINTER)
        update->integer = MAX(type->ir.element->size, 1);
    return update;
}

// An access is shown as the whole `*p`, not as `p`.
static Operand spanning(Lowering *l, Operand place) {
    place.expr->span = l->body->span;
    return place;
}

Operand lower_unary(Lowering *l, CXCursor cursor) {
    enum CXUnaryOperatorKind kind = clang_getCursorUnaryOperatorKind(cursor);
    Cursors parts = expressions_of(l->body->arena, cursor);
    if (parts.count != 1 || kind == CXUnaryOperator_Real || kind == CXUnaryOperator_Imag)
        return as_value(make_unsupported(l, "this operator", l->unknown_type));
    // An element whose address is taken must stay in its array.
    bool folds_all = l->body->folds_all;
    l->body->folds_all &= kind != CXUnaryOperator_AddrOf;
    Operand operand = lower_operand(l, parts.items[0]);
    l->body->folds_all = folds_all;
    switch (kind) {
    case CXUnaryOperator_PostInc ... CXUnaryOperator_PreDec: {
        bool is_up = kind == CXUnaryOperator_PostInc || kind == CXUnaryOperator_PreInc;
        IrExpr *one = make_int(l, l->int_type, 1);
        IrExpr *update = make_update(l, is_up ? OP_ADD : OP_SUB, operand, one);
        update->yields_old = kind <= CXUnaryOperator_PostDec;
        return as_value(update);
    }
    case CXUnaryOperator_AddrOf:
        if (is_function_type(type_of(l, parts.items[0])))
            return operand;
        if (clang_getCursorType(cursor).kind == CXType_MemberPointer)
            return as_value(convert_to(l, operand, type_of(l, cursor)));
        return as_value(
            convert_to(l, as_value(address_of(l, operand)), pointer_to(l, operand.type)));
    case CXUnaryOperator_Deref:
        return spanning(l, dereference(l, value_of(l, operand)));
    case CXUnaryOperator_Minus ... CXUnaryOperator_LNot: {
        bool is_not = kind == CXUnaryOperator_LNot;
        Type *type = is_not ? l->bool_type : promoted(l, operand.type);
        IrExpr *value = convert_to(l, operand, type);
        IrExpr *constant = may_fold(l, value) ? fold_operation(l, cursor) : NULL;
        IrOperator op = is_not ? OP_NOT : kind == CXUnaryOperator_Minus ? OP_NEGATE : OP_COMPLEMENT;
        return as_value(constant ? constant : make_operation(l, op, type, value, NULL));
    }
    default:
        return operand;
    }
}

static IrOperator operator_of(enum CXBinaryOperatorKind kind) {
    static const IrOperator operators[CXBinaryOperator_Comma + 1] = {
        [CXBinaryOperator_Mul] = OP_MUL,     [CXBinaryOperator_MulAssign] = OP_MUL,
        [CXBinaryOperator_Div] = OP_DIV,     [CXBinaryOperator_DivAssign] = OP_DIV,
        [CXBinaryOperator_Rem] = OP_REM,     [CXBinaryOperator_RemAssign] = OP_REM,
        [CXBinaryOperator_Add] = OP_ADD,     [CXBinaryOperator_AddAssign] = OP_ADD,
        [CXBinaryOperator_Sub] = OP_SUB,     [CXBinaryOperator_SubAssign] = OP_SUB,
        [CXBinaryOperator_Shl] = OP_SHL,     [CXBinaryOperator_ShlAssign] = OP_SHL,
        [CXBinaryOperator_Shr] = OP_SHR,     [CXBinaryOperator_ShrAssign] = OP_SHR,
        [CXBinaryOperator_And] = OP_BIT_AND, [CXBinaryOperator_AndAssign] = OP_BIT_AND,
        [CXBinaryOperator_Xor] = OP_BIT_XOR, [CXBinaryOperator_XorAssign] = OP_BIT_XOR,
        [CXBinaryOperator_Or] = OP_BIT_OR,   [CXBinaryOperator_OrAssign] = OP_BIT_OR,
        [CXBinaryOperator_LT] = OP_LT,       [CXBinaryOperator_GT] = OP_GT,
        [CXBinaryOperator_LE] = OP_LE,       [CXBinaryOperator_GE] = OP_GE,
        [CXBinaryOperator_EQ] = OP_EQ,       [CXBinaryOperator_NE] = OP_NE,
    };
    return operators[kind];
}

static IrExpr *lower_pointer_arithmetic(Lowering *l, CXCursor cursor, IrOperator op, IrExpr *a,
                                        IrExpr *b) {
    if (is_pointer(a) && is_pointer(b)) {
        Type *type = type_of(l, cursor);
        int64_t size = a->type->element->size;
        IrExpr *bytes = make_operation(l, OP_SUB, type, a, b);
        return size > 1 ? make_operation(l, OP_DIV, type, bytes, make_int(l, type, size)) : bytes;
    }
    IrExpr *moved = is_pointer(a) ? make_index(l, a, b) : make_index(l, b, a);
    if (op == OP_SUB)
        moved->integer = -moved->integer;
    return moved;
}

static IrExpr *lower_arithmetic(Lowering *l, CXCursor cursor, IrOperator op, Cursors parts) {
    IrExpr *a = value_of(l, lower_operand(l, parts.items[0]));
    IrExpr *b = value_of(l, lower_operand(l, parts.items[1]));
    if ((op == OP_ADD || op == OP_SUB) && (is_pointer(a) || is_pointer(b)))
        return lower_pointer_arithmetic(l, cursor, op, a, b);
    bool is_scaling = op == OP_MUL || op == OP_DIV || op == OP_REM;
    if (may_fold(l, a) && may_fold(l, b) && (l->body->folds_all || !is_scaling)) {
        IrExpr *constant = fold_operation(l, cursor);
        if (constant)
            return constant;
    }
    if (op == OP_SHL || op == OP_SHR) {
        Type *type = promoted(l, as_type(a->type));
        return make_operation(l, op, type, convert_to(l, as_value(a), type), b);
    }
    Type *type = common_type(l, as_type(a->type), as_type(b->type));
    return make_operation(l, op, op_is_comparison(op) ? l->bool_type : type,
                          convert_to(l, as_value(a), type), convert_to(l, as_value(b), type));
}

// Temporaries of an operand that may not run are left alive, since a destructor must not run
// without its constructor.
static Operand lower_branch(Lowering *l, CXCursor cursor, IrExpr *destination) {
    guint first = l->body->temporaries->len;
    Operand operand = lower_at(l, cursor, destination);
    g_ptr_array_set_size(l->body->temporaries, (int)first);
    return operand;
}

static IrExpr *lower_logical(Lowering *l, bool is_and, Cursors parts) {
    IrExpr *a = lower_as(l, parts.items[0], l->bool_type);
    if (a->kind == EXPR_INT && (a->integer != 0) != is_and)
        return a;
    IrExpr *b = convert_to(l, lower_branch(l, parts.items[1], NULL), l->bool_type);
    return a->kind == EXPR_INT ? b
                               : make_binary(l, is_and ? EXPR_AND : EXPR_OR, l->bool_type, a, b);
}

static Operand lower_assignment(Lowering *l, Cursors parts) {
    Operand target = lower_operand(l, parts.items[0]);
    Operand source = lower_operand(l, parts.items[1]);
    IrExpr *place = address_of(l, target);
    if (is_aggregate(target.type))
        return as_place(make_copy(l, place, address_of(l, source), target.type), target.type);
    return as_value(make_store(l, place, target.type, convert_to(l, source, target.type)));
}

static Operand lower_binary_of(Lowering *l, CXCursor cursor, enum CXBinaryOperatorKind kind,
                               Cursors parts, IrExpr *destination) {
    switch (kind) {
    case CXBinaryOperator_LAnd:
    case CXBinaryOperator_LOr:
        return as_value(lower_logical(l, kind == CXBinaryOperator_LAnd, parts));
    case CXBinaryOperator_Assign:
        return lower_assignment(l, parts);
    case CXBinaryOperator_MulAssign ... CXBinaryOperator_OrAssign: {
        Operand target = lower_operand(l, parts.items[0]);
        IrExpr *amount = value_of(l, lower_operand(l, parts.items[1]));
        return as_value(make_update(l, operator_of(kind), target, amount));
    }
    case CXBinaryOperator_Comma: {
        IrExpr *first = lower_effect(l, parts.items[0]);
        Operand second = lower_at(l, parts.items[1], destination);
        second.expr = then(l, first, second.expr);
        return second;
    }
    default:
        return as_value(lower_arithmetic(l, cursor, operator_of(kind), parts));
    }
}

// In a template, an operator on a dependent type is a call of its overloads. Its operands are
// presumed to be numbers. False if `name` is no such operator.
bool lower_dependent_operator(Lowering *l, CXCursor cursor, const char *name, Cursors operands,
                              Operand *result) {
    if (!g_str_has_prefix(name, "operator"))
        return false;
    name += strlen("operator");
    if (operands.count == 1 && g_str_equal(name, "-")) {
        IrExpr *value = value_of(l, lower_operand(l, operands.items[0]));
        *result = as_value(make_operation(l, OP_NEGATE, as_type(value->type), value, NULL));
        return true;
    }
    for (int kind = CXBinaryOperator_Mul; kind <= CXBinaryOperator_OrAssign && operands.count == 2;
         kind++) {
        if (kind != CXBinaryOperator_Cmp &&
            g_str_equal(name,
                        take_string(l->body->arena, clang_getBinaryOperatorKindSpelling(kind)))) {
            *result = lower_binary_of(l, cursor, kind, operands, NULL);
            return true;
        }
    }
    return false;
}

Operand lower_binary(Lowering *l, CXCursor cursor, IrExpr *destination) {
    enum CXBinaryOperatorKind kind = clang_getCursorBinaryOperatorKind(cursor);
    Cursors parts = expressions_of(l->body->arena, cursor);
    // C++20 rewrites `a != b` as `!(a == b)`.
    if (parts.count == 1)
        return lower_at(l, parts.items[0], destination);
    if (parts.count != 2 || kind < CXBinaryOperator_Mul || kind == CXBinaryOperator_Cmp) {
        Type *type = type_of(l, cursor);
        const char *what = kind == CXBinaryOperator_Cmp ? "`<=>`" : "a pointer to a member";
        return dereference(l, make_unsupported(l, what, pointer_to(l, type)));
    }
    return lower_binary_of(l, cursor, kind, parts, destination);
}

Operand lower_subscript(Lowering *l, CXCursor cursor) {
    Cursors parts = expressions_of(l->body->arena, cursor);
    if (parts.count != 2)
        return as_value(make_unsupported(l, "this subscript", l->unknown_type));
    IrExpr *a = value_of(l, lower_operand(l, parts.items[0]));
    IrExpr *b = value_of(l, lower_operand(l, parts.items[1]));
    if (is_pointer(b))
        return dereference(l, make_index(l, b, a));
    return dereference(l, make_index(l, dereference(l, a).expr, b));
}

static IrExpr *built_in(Lowering *l, Operand operand, IrExpr *destination, Type *type) {
    return operand.is_built || operand.type->ir.kind == TYPE_VOID
               ? without_result(operand.expr)
               : initialize_from(l, destination, type, operand);
}

Operand lower_conditional(Lowering *l, CXCursor cursor, IrExpr *destination) {
    Cursors parts = expressions_of(l->body->arena, cursor);
    Type *type = type_of(l, cursor);
    if (parts.count != 3)
        return as_value(make_unsupported(l, "this operator", l->unknown_type));
    IrExpr *test = lower_as(l, parts.items[0], l->bool_type);
    if (test->kind == EXPR_INT)
        return lower_at(l, parts.items[test->integer ? 1 : 2], destination);
    Operand yes = lower_branch(l, parts.items[1], destination);
    Operand no = lower_branch(l, parts.items[2], destination);
    if (type->ir.kind == TYPE_VOID)
        return as_value(make_choice(l, type, test, yes.expr, no.expr));
    if (yes.is_built || no.is_built) {
        IrExpr *effect = make_choice(l, l->void_type, test, built_in(l, yes, destination, type),
                                     built_in(l, no, destination, type));
        return finish_object(l, effect, destination, destination);
    }
    if (type->ir.kind == TYPE_STRUCT ||
        (yes.is_place && no.is_place && yes.type->unqualified == no.type->unqualified)) {
        type = yes.is_place ? yes.type : type;
        return as_place(
            make_choice(l, pointer_to(l, type), test, address_of(l, yes), address_of(l, no)), type);
    }
    type = type == l->unknown_type ? common_type(l, decayed(l, yes.type), decayed(l, no.type))
                                   : decayed(l, type);
    return as_value(make_choice(l, type, test, convert_to(l, yes, type), convert_to(l, no, type)));
}

// GNU's `a ?: b`
Operand lower_elvis(Lowering *l, CXCursor cursor, Cursors parts) {
    Type *type = decayed(l, type_of(l, cursor));
    IrVariable *first = new_local(l, NULL, type);
    IrExpr *store = make_store(l, make_address(l, first), type, lower_as(l, parts.items[0], type));
    IrExpr *second = convert_to(l, lower_branch(l, parts.items[parts.count - 1], NULL), type);
    IrExpr *test = convert_to(l, as_value(store), l->bool_type);
    return as_value(make_choice(l, type, test, make_read(l, first), second));
}
