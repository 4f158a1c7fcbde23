// Expressions by kind, with names and member accesses.
#include "lint/front/lower/lowering.h"

#include <string.h>

static Operand of_type(IrExpr *expr, Type *type) {
    return is_aggregate(type) ? as_place(expr, type) : as_value(expr);
}

static Operand unsupported(Lowering *l, CXCursor cursor, const char *what) {
    Type *type = type_of(l, cursor);
    return of_type(make_unsupported(l, what, type), type);
}

static Operand folded_or_unsupported(Lowering *l, CXCursor cursor) {
    int64_t value;
    if (evaluate_integer(cursor, &value))
        return as_value(make_int(l, type_of(l, cursor), value));
    const char *kind = take_string(l->body->arena, clang_getCursorKindSpelling(cursor.kind));
    return unsupported(l, cursor, arena_printf(l->body->arena, "this expression (%s)", kind));
}

// What the program cannot know until it runs, or a template until it has arguments.
static Operand unknown(Lowering *l, Type *type) {
    IrVariable *unset = new_local(l, NULL, type->ir.kind == TYPE_VOID ? l->unknown_type : type);
    return variable_place(l, unset);
}

static bool find_builtin(CXCursor variable, IrBuiltin *builtin) {
    static const char *const names[] = {[BUILTIN_THREAD_IDX] = "threadIdx",
                                        [BUILTIN_BLOCK_IDX] = "blockIdx",
                                        [BUILTIN_BLOCK_DIM] = "blockDim",
                                        [BUILTIN_GRID_DIM] = "gridDim"};
    if (variable.kind != CXCursor_VarDecl || clang_Cursor_getStorageClass(variable) != CX_SC_Extern)
        return false;
    for (*builtin = 0; *builtin < G_N_ELEMENTS(names); ++*builtin)
        if (is_named(variable, names[*builtin]))
            return true;
    return false;
}

static IrExpr *make_builtin(Lowering *l, IrBuiltin builtin, const Member *axis) {
    IrExpr *expr = make_expr(l, EXPR_BUILTIN, axis->type->unqualified, 0);
    expr->builtin = builtin;
    expr->integer = axis->name[0] - 'x';
    return expr;
}

static Operand lower_whole_builtin(Lowering *l, IrBuiltin builtin, Type *type) {
    const Record *record = record_of(l, type);
    IrExpr *place = place_for(l, NULL, type->unqualified), *stores = NULL;
    for (int i = 0; i < record->member_count; i++) {
        const Member *axis = &record->members[i];
        stores = then(l, stores,
                      make_store(l, member_place(l, duplicate(l, place), axis).expr, axis->type,
                                 make_builtin(l, builtin, axis)));
    }
    return finish_object(l, stores, place, NULL);
}

static Operand lower_name(Lowering *l, CXCursor cursor, CXCursor declaration) {
    IrBuiltin builtin;
    switch (declaration.kind) {
    case CXCursor_VarDecl:
        if (find_builtin(declaration, &builtin))
            return lower_whole_builtin(l, builtin, type_of(l, declaration));
        return lower_variable(l, declaration);
    case CXCursor_UnexposedDecl: { // a structured binding, or an instance such as `is_same_v<T, U>`
        IrExpr *constant = clang_Cursor_hasVarDeclGlobalStorage(declaration) == 1 &&
                                   type_of(l, declaration)->ir.is_const
                               ? fold(l, cursor)
                               : NULL;
        return constant ? as_value(constant) : lower_variable(l, declaration);
    }
    case CXCursor_ParmDecl:
    case CXCursor_NonTypeTemplateParameter:
        return lower_variable(l, declaration);
    case CXCursor_EnumConstantDecl:
        if (!is_integer(type_of(l, cursor)))
            return unknown(l, l->int_type);
        return folded_or_unsupported(l, cursor);
    case CXCursor_FieldDecl:
        return unknown(l, l->unknown_type);
    default:
        break;
    }
    if (is_function(declaration))
        return as_value(make_function(l, declaration));
    // A template's parameter stands above its argument.
    Cursors argument = expressions_of(l->body->arena, cursor);
    if (clang_isInvalid(declaration.kind) && argument.count == 1 &&
        type_of(l, cursor) != l->unknown_type) {
        Span span = l->body->span;
        IrExpr *constant = fold(l, cursor);
        Operand operand = constant ? as_value(constant) : lower_operand(l, argument.items[0]);
        operand.expr->span = span;
        return operand;
    }
    if (l->body->is_pattern && clang_isInvalid(declaration.kind))
        return dependent_constant(l, cursor);
    // Kernel table[] = {fill<1>, fill<2>}; libclang shows a list as it is written, so not which
    // instance was chosen. Each is checked on its own.
    if (!l->body->is_pattern && l->body->errors->len == 0 &&
        declaration.kind == CXCursor_OverloadedDeclRef)
        return as_value(make_call(
            l, library_function(l, "an overloaded name", l->unknown_type, NULL), NULL, 0));
    return unsupported(l, cursor, "a name that depends on a template argument");
}

static bool is_constant_object(const IrExpr *place) {
    while (place->kind == EXPR_FIELD || place->kind == EXPR_CAST || place->kind == EXPR_INDEX)
        place = place->operands[0];
    return place->destination || (place->kind == EXPR_VARIABLE && place->variable->type->is_const);
}

static Operand fold_constant_part(Lowering *l, CXCursor cursor, Operand part) {
    if (!l->body->folds_all || !part.is_place || !is_constant_object(part.expr))
        return part;
    IrExpr *constant = fold(l, cursor);
    return constant ? as_value(constant) : part;
}

static Operand lower_member(Lowering *l, CXCursor cursor) {
    CXCursor field = clang_getCursorReferenced(cursor);
    if (field.kind != CXCursor_FieldDecl) {
        if (clang_isDeclaration(field.kind))
            return lower_name(l, cursor, field);
        return unsupported(l, cursor, "a member that depends on a template argument");
    }
    Cursors base = expressions_of(l->body->arena, cursor);
    IrBuiltin builtin;
    if (base.count && base.items[0].kind == CXCursor_DeclRefExpr &&
        find_builtin(clang_getCursorReferenced(base.items[0]), &builtin)) {
        const Member *axis = find_member(record_of(l, type_of(l, base.items[0])), field);
        if (axis)
            return as_value(make_builtin(l, builtin, axis));
    }
    Operand object = base.count ? lower_operand(l, base.items[0]) : as_value(lower_this(l));
    if (object.type->ir.kind != TYPE_STRUCT)
        object = dereference(l, value_of(l, object));
    Operand member = field_place(l, object, field);
    if (member.type->ir.is_reference)
        return dereference(l, value_of(l, member));
    Type *seen = type_of(l, cursor);
    if (seen->unqualified == member.type->unqualified)
        member.type = seen;
    return fold_constant_part(l, cursor, member);
}

static Operand lower_string(Lowering *l, CXCursor cursor) {
    Type *type = type_of(l, cursor);
    IrExpr *string = make_expr(l, EXPR_STRING, pointer_to(l, type), 0);
    string->integer = type->ir.size;
    return as_place(string, type);
}

// Clang makes up a size for a type that failed to parse.
static bool is_broken_type(CXType type) {
    return hides_unknown_type(type) ||
           clang_isInvalidDeclaration(clang_getTypeDeclaration(clang_getCanonicalType(type)));
}

static bool has_broken_type(CXCursor cursor) {
    return is_broken_type(clang_getCursorType(cursor));
}

// In an instance, libclang does not show the type that `sizeof(T)` is taken of.
static bool has_broken_argument(const Function *function) {
    bool is_broken = false;
    for (int i = 0; function && i < clang_Cursor_getNumTemplateArguments(function->cursor); i++)
        is_broken |= is_broken_type(clang_Cursor_getTemplateArgumentType(function->cursor, i));
    CXType owner = function ? clang_getCursorType(clang_getCursorSemanticParent(function->cursor))
                            : (CXType){0};
    for (int i = 0; i < clang_Type_getNumTemplateArguments(owner); i++)
        is_broken |= is_broken_type(clang_Type_getTemplateArgumentAsType(owner, i));
    return is_broken;
}

static Operand lower_size(Lowering *l, CXCursor cursor) {
    int64_t value;
    if (!evaluate_integer(cursor, &value) ||
        (l->errors->len && (contains(cursor, has_broken_type) ||
                            (value == 1 && has_broken_argument(l->body->function)))))
        return unknown(l, type_of(l, cursor));
    IrExpr *size = make_int(l, type_of(l, cursor), value);
    Tokens tokens = tokens_from(&l->source, l->body->arena, cursor);
    size->is_sizeof = tokens_at(&tokens, "sizeof");
    return as_value(size);
}

static Operand lower_braces(Lowering *l, CXCursor list, Type *type, IrExpr *destination) {
    if (!is_aggregate(type)) {
        Cursors items = expressions_of(l->body->arena, list);
        if (items.count > 1)
            return unsupported(l, list, "this list");
        return items.count ? lower_operand(l, items.items[0]) : as_value(make_zero(l, type));
    }
    IrExpr *place = place_for(l, destination, type);
    return finish_object(l, lower_list(l, list, place, type), place, destination);
}

// What is left: offsetof, type traits, `T()` of a scalar, va_arg and the atomic builtins.
static Operand lower_rare(Lowering *l, CXCursor cursor, Cursors parts, IrExpr *destination) {
    Type *type = type_of(l, cursor);
    IrExpr *constant = fold(l, cursor);
    if (constant)
        return as_value(constant);
    if (!parts.count && type->ir.kind == TYPE_VOID)
        return as_value(make_nothing(l));
    if (!parts.count && is_aggregate(type)) {
        IrExpr *place = place_for(l, destination, type);
        return finish_object(l, make_clear(l, duplicate(l, place), type), place, destination);
    }
    // The zero of a constructor's `member()` has no place in the source.
    bool is_zero = has_empty_brackets(l, cursor) || !span_of_extent(&l->source, cursor).file;
    if (!parts.count)
        return is_zero && type->ir.kind != TYPE_OTHER ? as_value(make_zero(l, type))
                                                      : unknown(l, type);
    Tokens tokens = tokens_from(&l->source, l->body->arena, cursor);
    if (!g_str_has_prefix(tokens.text, "__"))
        return folded_or_unsupported(l, cursor);
    Operand *operands = ARENA_ARRAY(l->body->arena, Operand, parts.count);
    for (int i = 0; i < parts.count; i++)
        operands[i] = lower_operand(l, parts.items[i]);
    return call_with(l, library_function(l, tokens.text, type, NULL), operands, parts.count);
}

static bool wraps(CXCursor cursor, CXCursor inner) {
    return clang_equalLocations(clang_getCursorLocation(cursor), clang_getCursorLocation(inner)) ||
           clang_equalRanges(clang_getCursorExtent(cursor), clang_getCursorExtent(inner));
}

static Operand lower_unexposed(Lowering *l, CXCursor cursor, IrExpr *destination) {
    enum { ELVIS_PARTS = 4 };
    Cursors parts = expressions_of(l->body->arena, cursor);
    if (parts.count == 1 && wraps(cursor, parts.items[0]))
        return lower_implicit_cast(l, cursor, parts.items[0], destination);
    Span span = span_of_extent(&l->source, cursor);
    if (span.file)
        l->body->span = span;
    if (parts.count == ELVIS_PARTS && clang_equalRanges(clang_getCursorExtent(parts.items[0]),
                                                        clang_getCursorExtent(parts.items[1])))
        return lower_elvis(l, cursor, parts);
    // A condition that uses a broken declaration is replaced by a bare `bool`, with no error.
    bool is_lost_test = l->errors->len && !parts.count && span.file &&
                        type_of(l, cursor) == l->bool_type && !fold(l, cursor);
    if (is_lost_test || (parts.count && l->errors->len && error_within(l->errors, l->body->span)))
        return of_type(make_damaged(l, l->body->span, type_of(l, cursor)), type_of(l, cursor));
    return lower_rare(l, cursor, parts, destination);
}

static Operand lower_throw(Lowering *l) {
    IrExpr *expr = make_expr(l, EXPR_STATEMENTS, l->void_type, 0);
    expr->statements = make_stmt(l, STMT_THROW, NULL);
    return as_value(expr);
}

static Operand lower_last_child(Lowering *l, CXCursor cursor, IrExpr *destination) {
    Cursors parts = expressions_of(l->body->arena, cursor);
    if (!parts.count)
        return folded_or_unsupported(l, cursor);
    return lower_at(l, parts.items[parts.count - 1], destination);
}

static Operand lower_by_kind(Lowering *l, CXCursor cursor, IrExpr *destination) {
    switch (cursor.kind) {
    case CXCursor_UnexposedExpr:
        return lower_unexposed(l, cursor, destination);
    case CXCursor_DeclRefExpr:
        return lower_name(l, cursor, clang_getCursorReferenced(cursor));
    case CXCursor_MemberRefExpr:
        return lower_member(l, cursor);
    case CXCursor_CallExpr:
        return lower_call(l, cursor, destination);
    case CXCursor_FloatingLiteral:
        return as_value(lower_float(l, cursor));
    case CXCursor_StringLiteral:
        return lower_string(l, cursor);
    case CXCursor_GNUNullExpr:
    case CXCursor_CXXNullPtrLiteralExpr:
        return as_value(make_int(l, type_of(l, cursor), 0));
    case CXCursor_ParenExpr:
    case CXCursor_CompoundLiteralExpr:
        return lower_last_child(l, cursor, destination);
    case CXCursor_UnaryOperator:
        return lower_unary(l, cursor);
    case CXCursor_BinaryOperator:
    case CXCursor_CompoundAssignOperator:
        return lower_binary(l, cursor, destination);
    case CXCursor_ArraySubscriptExpr:
        return fold_constant_part(l, cursor, lower_subscript(l, cursor));
    case CXCursor_ConditionalOperator:
        return lower_conditional(l, cursor, destination);
    case CXCursor_CStyleCastExpr:
    case CXCursor_CXXStaticCastExpr ... CXCursor_CXXFunctionalCastExpr:
    case CXCursor_BuiltinBitCastExpr:
        return lower_explicit_cast(l, cursor, destination);
    case CXCursor_InitListExpr:
    case CXCursor_CXXParenListInitExpr:
        return lower_braces(l, cursor, type_of(l, cursor), destination);
    case CXCursor_StmtExpr:
        return lower_statement_expression(l, cursor);
    case CXCursor_CXXThisExpr:
        return as_value(lower_this(l));
    case CXCursor_CXXThrowExpr:
        return lower_throw(l);
    case CXCursor_CXXNewExpr:
        return lower_new(l, cursor);
    case CXCursor_CXXDeleteExpr:
        return lower_delete(l, cursor);
    case CXCursor_UnaryExpr:
        return lower_size(l, cursor);
    case CXCursor_LambdaExpr:
        return lower_lambda(l, cursor, destination);
    case CXCursor_CXXTypeidExpr:
        return unknown(l, type_of(l, cursor));
    default:
        return folded_or_unsupported(l, cursor);
    }
}

// Outside templates, only what clang made up to recover from an error has a dependent type.
static bool is_recovery(Lowering *l, CXCursor cursor) {
    return !l->body->is_pattern && clang_getCursorType(cursor).kind == CXType_Dependent &&
           !is_launch(l, cursor);
}

Operand lower_at(Lowering *l, CXCursor cursor, IrExpr *destination) {
    Body *body = l->body;
    if (body->depth >= LOWER_NESTING_LIMIT)
        return as_value(make_too_deep(l, l->unknown_type));
    Span outer = body->span;
    bool is_broken = is_recovery(l, cursor);
    // Implicit conversions are most of the tree, and take the span of what they convert.
    if (cursor.kind != CXCursor_UnexposedExpr || is_broken) {
        Span span = span_of_extent(&l->source, cursor);
        if (span.file && !body->keeps_span)
            body->span = span;
    }
    body->depth++;
    Operand operand = is_broken ? as_value(make_damaged(l, body->span, l->unknown_type))
                                : lower_by_kind(l, cursor, destination);
    body->depth--;
    body->span = outer;
    return operand;
}

Operand lower_operand(Lowering *l, CXCursor cursor) {
    return lower_at(l, cursor, NULL);
}

IrExpr *lower_as(Lowering *l, CXCursor cursor, Type *type) {
    return convert_to(l, lower_operand(l, cursor), type);
}

IrExpr *lower_effect(Lowering *l, CXCursor cursor) {
    return without_result(lower_operand(l, cursor).expr);
}
