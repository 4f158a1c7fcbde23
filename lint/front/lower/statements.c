// Statements by kind, with blocks and branches.
#include "lint/front/lower/lowering.h"

#include <string.h>

void emit(Lowering *l, IrStmt *statement) {
    g_ptr_array_add(l->body->statements, statement);
}

void emit_effect(Lowering *l, IrExpr *effect) {
    effect = without_result(effect);
    if (!effect)
        return;
    if (effect->kind == EXPR_STATEMENTS && !effect->operand_count) {
        emit(l, effect->statements);
        return;
    }
    if (effect->kind != EXPR_SEQUENCE) {
        emit(l, make_stmt(l, STMT_EXPR, effect));
        return;
    }
    for (int i = 0; i < effect->operand_count; i++)
        emit_effect(l, effect->operands[i]);
}

Block open_block(Lowering *l, Span scope) {
    Body *body = l->body;
    Block outer = {body->statements, body->scope, body->cleanups->len};
    body->statements = g_ptr_array_new();
    body->scope = scope;
    return outer;
}

IrStmt *close_block(Lowering *l, Block outer) {
    Body *body = l->body;
    end_scope(l, outer.first_cleanup);
    IrStmt *block = make_block(l, body->statements);
    block->span = body->scope;
    g_ptr_array_unref(body->statements);
    body->statements = outer.statements;
    body->scope = outer.scope;
    return block;
}

// A block that only holds what the language would let stand alone is left out.
void emit_block(Lowering *l, Block outer) {
    IrStmt *block = close_block(l, outer);
    if (block->child_count)
        emit(l, block->child_count == 1 && block->children[0]->kind != STMT_DECLARE
                    ? block->children[0]
                    : block);
}

IrExpr *lower_full(Lowering *l, CXCursor cursor, Type *type) {
    guint first = l->body->temporaries->len;
    if (l->body->errors->len) {
        Span span = span_of_extent(&l->source, cursor);
        if (error_within(l->body->errors, span) && !is_launch(l, unwrapped(l->body->arena, cursor)))
            return make_damaged(l, span, type);
    }
    if (type->ir.kind == TYPE_VOID) {
        IrExpr *effect = lower_effect(l, cursor);
        bool has_temporaries = l->body->temporaries->len > first;
        return end_full_expression(l, first,
                                   has_temporaries ? then(l, effect, make_nothing(l)) : effect);
    }
    return end_full_expression(l, first, lower_as(l, cursor, type));
}

// Clang drops a statement that it cannot parse, and mostly leaves an error between its neighbours.
static void emit_dropped(Lowering *l, Span before, Span after) {
    Span between = {before.file, before.end_line, before.end_column, after.line, after.column - 1};
    if (before.file == after.file &&
        (error_within(l->body->errors, between) || holds_dropped_code(l, between)))
        emit_effect(l, make_damaged(l, without_padding(&l->source, between), l->void_type));
}

bool has_left(const Lowering *l) {
    const GPtrArray *statements = l->body->statements;
    const IrStmt *last = statements->len ? statements->pdata[statements->len - 1] : NULL;
    while (last && last->kind == STMT_BLOCK)
        last = last->child_count ? last->children[last->child_count - 1] : NULL;
    return last && (last->kind == STMT_RETURN || last->kind == STMT_BREAK ||
                    last->kind == STMT_CONTINUE || last->kind == STMT_GOTO);
}

static bool has_label_from(Cursors statements, int first) {
    for (int i = first; i < statements.count; i++)
        if (contains(statements.items[i], is_label))
            return true;
    return false;
}

static void lower_children(Lowering *l, CXCursor block, Cursors children) {
    bool has_errors = l->errors->len;
    Span whole = span_of_extent(&l->source, block);
    Span previous = {whole.file, whole.line, whole.column, whole.line, whole.column};
    for (int i = 0; i < children.count; i++) {
        if (l->body->folds_all && has_left(l) && !has_label_from(children, i))
            return;
        if (has_errors) {
            Span span = span_of_extent(&l->source, children.items[i]);
            if (span.file == whole.file) {
                emit_dropped(l, previous, span);
                previous = span;
            }
        }
        lower_statement(l, children.items[i]);
    }
    if (has_errors)
        emit_dropped(l, previous, (Span){whole.file, whole.end_line, whole.end_column, 0, 0});
}

// Lowers a statement into the current block, without a block of its own.
void lower_inside(Lowering *l, CXCursor cursor) {
    guint first_cleanup = l->body->cleanups->len;
    if (cursor.kind == CXCursor_CompoundStmt)
        lower_children(l, cursor, children_of(l->body->arena, cursor));
    else
        lower_statement(l, cursor);
    end_scope(l, first_cleanup);
}

IrStmt *lower_scoped(Lowering *l, CXCursor cursor) {
    Block outer = open_block(l, span_of_extent(&l->source, cursor));
    lower_inside(l, cursor);
    return close_block(l, outer);
}

Operand lower_statement_expression(Lowering *l, CXCursor cursor) {
    Type *type = decayed(l, type_of(l, cursor));
    Cursors outside = children_of(l->body->arena, cursor);
    if (!outside.count)
        return as_value(make_nothing(l));
    Cursors children = children_of(l->body->arena, outside.items[0]);
    bool has_value = type->ir.kind != TYPE_VOID && children.count &&
                     clang_isExpression(children.items[children.count - 1].kind);
    IrVariable *result = has_value ? new_local(l, NULL, type) : NULL;
    Block outer = open_block(l, l->body->span);
    if (result) {
        for (int i = 0; i < children.count - 1; i++)
            lower_statement(l, children.items[i]);
        guint first = l->body->temporaries->len;
        IrExpr *effect =
            initialize(l, make_address(l, result), type, children.items[children.count - 1]);
        emit_effect(l, end_full_expression(l, first, effect));
    } else {
        lower_inside(l, outside.items[0]);
    }
    Operand value = result ? variable_place(l, result) : as_value(make_nothing(l));
    IrExpr *last = value_of(l, value);
    IrExpr *expr = result ? make_unary(l, EXPR_STATEMENTS, as_type(last->type), last)
                          : make_expr(l, EXPR_STATEMENTS, l->void_type, 0);
    expr->statements = close_block(l, outer);
    return result && is_aggregate(type) ? as_place(expr, type) : as_value(expr);
}

static bool is_test(Lowering *l, CXCursor cursor) {
    return clang_isExpression(cursor.kind) && type_of(l, cursor) == l->bool_type;
}

// The children of `if (init; T name = value)` come as: the variable, init, the test, the branches.
static Cursors lower_if_header(Lowering *l, Cursors parts) {
    int first = parts.count && parts.items[0].kind == CXCursor_VarDecl;
    CXCursor *rest = parts.items + first;
    int count = parts.count - first;
    bool has_init =
        count > 3 ||
        (count == 3 && (!clang_isExpression(rest[0].kind) ||
                        (!l->is_c && !l->body->is_pattern && !is_test(l, rest[0]) &&
                         type_of(l, rest[0])->ir.kind != TYPE_OTHER && is_test(l, rest[1]))));
    if (has_init)
        lower_statement(l, rest[0]);
    if (first)
        lower_declaration(l, parts.items[0]);
    return (Cursors){rest + has_init, count - has_init};
}

static bool is_constexpr_if(Lowering *l, CXCursor cursor) {
    size_t length;
    const char *text = text_of_extent(&l->source, cursor, &length);
    if (g_str_has_prefix(text, "if (") || g_str_has_prefix(text, "if("))
        return false;
    Tokens tokens = tokens_from(&l->source, l->body->arena, cursor);
    tokens_advance(&tokens);
    return !tokens_at(&tokens, "(");
}

static void lower_if(Lowering *l, CXCursor cursor) {
    Block outer = open_block(l, l->body->span);
    Cursors parts = lower_if_header(l, children_of(l->body->arena, cursor));
    if (parts.count < 2 || !clang_isExpression(parts.items[0].kind)) {
        emit_effect(l, make_unsupported(l, "this `if`", l->void_type));
        emit_block(l, outer);
        return;
    }
    int64_t value;
    bool is_decided = !l->body->is_pattern && is_constexpr_if(l, cursor) &&
                      evaluate_integer(parts.items[0], &value);
    IrExpr *test = is_decided ? make_int(l, l->bool_type, value != 0)
                              : lower_full(l, parts.items[0], l->bool_type);
    const CXCursor *yes = &parts.items[1], *no = parts.count > 2 ? &parts.items[2] : NULL;
    const CXCursor *live = test->integer ? yes : no, *dead = test->integer ? no : yes;
    if (test->kind == EXPR_INT &&
        (l->body->folds_all || (is_decided && !(dead && contains(*dead, starts_launch)))) &&
        !(dead && contains(*dead, is_label))) {
        if (live)
            emit(l, lower_scoped(l, *live));
    } else {
        IrStmt *branch = make_stmt(l, STMT_IF, test);
        branch->body = lower_scoped(l, *yes);
        branch->otherwise = no ? lower_scoped(l, *no) : NULL;
        emit(l, branch);
    }
    emit_block(l, outer);
}

static void lower_by_kind(Lowering *l, CXCursor cursor) {
    switch (cursor.kind) {
    case CXCursor_CompoundStmt:
        emit(l, lower_scoped(l, cursor));
        break;
    case CXCursor_DeclStmt: {
        Cursors declarations = children_of(l->body->arena, cursor);
        for (int i = 0; i < declarations.count; i++)
            lower_declaration(l, declarations.items[i]);
        break;
    }
    case CXCursor_IfStmt:
        lower_if(l, cursor);
        break;
    case CXCursor_SwitchStmt:
        lower_switch(l, cursor);
        break;
    case CXCursor_WhileStmt:
        lower_while(l, cursor);
        break;
    case CXCursor_DoStmt:
        lower_do(l, cursor);
        break;
    case CXCursor_ForStmt:
        lower_for(l, cursor);
        break;
    case CXCursor_CXXForRangeStmt:
        lower_range_for(l, cursor);
        break;
    case CXCursor_GotoStmt:
        lower_goto(l, cursor);
        break;
    case CXCursor_BreakStmt:
    case CXCursor_ContinueStmt:
        lower_break(l, cursor.kind == CXCursor_ContinueStmt);
        break;
    case CXCursor_ReturnStmt:
        lower_return(l, cursor);
        break;
    case CXCursor_GCCAsmStmt:
        emit_effect(l, lower_assembly(l, cursor));
        break;
    case CXCursor_NullStmt:
        if (error_within(l->body->errors, l->body->span))
            emit_effect(l, make_damaged(l, l->body->span, l->void_type));
        break;
    case CXCursor_CXXTryStmt:
        lower_try(l, cursor);
        break;
    case CXCursor_UnexposedStmt: { // a statement under an attribute, such as `#pragma unroll`
        Cursors parts = children_of(l->body->arena, cursor);
        if (parts.count)
            lower_statement(l, parts.items[parts.count - 1]);
        break;
    }
    default:
        if (clang_isExpression(cursor.kind))
            emit_effect(l, lower_full(l, cursor, l->void_type));
        else
            emit_effect(l, make_unsupported(l, "this statement", l->void_type));
    }
}

// Another compiler moves such a statement to the GPU. Clang drops the pragma before it.
static bool is_offloaded(Lowering *l, CXCursor cursor) {
    if (cursor.kind != CXCursor_ForStmt && cursor.kind != CXCursor_CompoundStmt)
        return false;
    size_t length;
    const char *end = text_of_extent(&l->source, cursor, &length), *start = end;
    const char *top = length ? text_around(&l->source, cursor) : start;
    while (start > top && !strchr(";{}", start[-1]))
        start--;
    const char *pragma = g_strstr_len(start, end - start, "pragma");
    g_autofree char *text = pragma ? g_strndup(pragma, (gsize)(end - pragma)) : NULL;
    return text && g_regex_match_simple("pragma\\s+(acc\\s+(parallel|kernels|serial)|omp\\s+target("
                                        "?!\\s+(data|enter|exit|update)))",
                                        text, G_REGEX_RAW, 0);
}

void lower_statement(Lowering *l, CXCursor cursor) {
    Body *body = l->body;
    if (body->depth >= LOWER_NESTING_LIMIT) {
        emit_effect(l, make_too_deep(l, l->void_type));
        return;
    }
    while (is_label(cursor))
        cursor = lower_label(l, cursor);
    if (clang_Cursor_isNull(cursor))
        return;
    Span outer = body->span, span = span_of_extent(&l->source, cursor);
    body->span = span.file ? span : outer;
    body->depth++;
    if (is_offloaded(l, cursor))
        emit_effect(l, make_unsupported(l, "an OpenACC or OpenMP region", l->void_type));
    else
        lower_by_kind(l, cursor);
    body->depth--;
    body->span = outer;
}
