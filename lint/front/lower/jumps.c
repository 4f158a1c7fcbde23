// Switches, labels and the statements that jump, with the destructors that they pass.
#include "lint/front/lower/lowering.h"

typedef struct {
    int number;
    IrStmt *statement; // once it has been emitted
    guint cleanup_count;
} Label;

void enter_breakable(Lowering *l, Breakable *breakable, bool is_loop) {
    *breakable = (Breakable){
        .outer = l->body->breakable, .is_loop = is_loop, .first_cleanup = l->body->cleanups->len};
    l->body->breakable = breakable;
}

static IrStmt *make_labelled(Lowering *l, IrStmtKind kind, int label) {
    IrStmt *statement = make_stmt(l, kind, NULL);
    statement->label = label;
    return statement;
}

IrStmt *emit_label(Lowering *l, int label) {
    IrStmt *statement = make_labelled(l, STMT_LABEL, label);
    emit(l, statement);
    return statement;
}

static bool is_named_label(CXCursor cursor) {
    return cursor.kind == CXCursor_LabelStmt;
}

// The statement at which a switch on `value` starts, or -1 if that is not plain to see.
static int find_start(Lowering *l, Cursors statements, int64_t value) {
    int otherwise = statements.count;
    for (int i = 0; i < statements.count; i++) {
        CXCursor statement = statements.items[i];
        while (is_label(statement)) {
            Cursors parts = children_of(l->body->arena, statement);
            int64_t expected;
            if (statement.kind == CXCursor_DefaultStmt && parts.count == 1)
                otherwise = i;
            else if (parts.count != 2 || !evaluate_integer(parts.items[0], &expected))
                return -1;
            else if (expected == value)
                return i;
            statement = parts.items[parts.count - 1];
        }
        if (statement.kind == CXCursor_DeclStmt || contains(statement, is_label))
            return -1;
    }
    return otherwise;
}

// Templates switch on their arguments, and the other cases would bring in all that they call.
static bool lower_constant_switch(Lowering *l, CXCursor body, const IrExpr *value) {
    if (value->kind != EXPR_INT || !l->body->folds_all || l->body->errors->len ||
        body.kind != CXCursor_CompoundStmt || contains(body, is_named_label))
        return false;
    Cursors statements = children_of(l->body->arena, body);
    int start = find_start(l, statements, value->integer);
    if (start < 0)
        return false;
    for (int i = start; i < statements.count && !has_left(l); i++)
        lower_statement(l, statements.items[i]);
    return true;
}

// The tests go before the body, in the same block as its labels.
static void lower_cases(Lowering *l, Breakable *cases, CXCursor body, IrExpr *value, Type *type) {
    cases->selector = new_local(l, NULL, type);
    emit_effect(l, make_store(l, make_address(l, cases->selector), type, value));
    cases->tests = l->body->statements;
    l->body->statements = g_ptr_array_new();
    lower_inside(l, body);
    g_ptr_array_add(cases->tests, make_labelled(l, STMT_GOTO, cases->default_label));
    g_ptr_array_extend_and_steal(cases->tests, l->body->statements);
    l->body->statements = cases->tests;
}

void lower_switch(Lowering *l, CXCursor cursor) {
    Cursors parts = children_of(l->body->arena, cursor);
    if (parts.count < 2) {
        emit_effect(l, make_unsupported(l, "this `switch`", l->void_type));
        return;
    }
    Block around = open_block(l, l->body->span);
    for (int i = 0; i < parts.count - 2; i++) {
        if (clang_isDeclaration(parts.items[i].kind))
            lower_declaration(l, parts.items[i]);
        else
            lower_statement(l, parts.items[i]);
    }
    CXCursor selector = parts.items[parts.count - 2];
    Type *type = is_integer(type_of(l, selector)) ? type_of(l, selector)->unqualified : l->int_type;
    IrExpr *value = lower_full(l, selector, type);
    Breakable cases;
    enter_breakable(l, &cases, false);
    cases.break_label = cases.default_label = ++l->body->label_count;
    if (!lower_constant_switch(l, parts.items[parts.count - 1], value))
        lower_cases(l, &cases, parts.items[parts.count - 1], value, type);
    end_scope(l, cases.first_cleanup);
    if (cases.selector || cases.is_left)
        emit_label(l, cases.break_label);
    l->body->breakable = cases.outer;
    emit(l, close_block(l, around));
}

static IrExpr *compare_case(Lowering *l, IrOperator op, IrVariable *selector, CXCursor bound) {
    Type *type = as_type(selector->type);
    int64_t value;
    IrExpr *expected =
        evaluate_integer(bound, &value) ? make_int(l, type, value) : lower_as(l, bound, type);
    return make_operation(l, op, l->bool_type, make_read(l, selector), expected);
}

// `parts` is the value or the two ends of a range, then the statement.
static void lower_case(Lowering *l, Cursors parts) {
    Breakable *cases = l->body->breakable;
    while (cases && cases->is_loop)
        cases = cases->outer;
    if (!cases || !cases->selector)
        return;
    int label = emit_label(l, ++l->body->label_count)->label;
    if (parts.count < 2) {
        cases->default_label = label;
        return;
    }
    IrExpr *test =
        compare_case(l, parts.count > 2 ? OP_GE : OP_EQ, cases->selector, parts.items[0]);
    if (parts.count > 2)
        test = make_binary(l, EXPR_AND, l->bool_type, test,
                           compare_case(l, OP_LE, cases->selector, parts.items[1]));
    IrStmt *branch = make_stmt(l, STMT_IF, test);
    branch->body = make_labelled(l, STMT_GOTO, label);
    g_ptr_array_add(cases->tests, branch);
}

// A macro can declare a local label of one name many times.
static Label *label_for(Lowering *l, CXCursor statement) {
    Arena *arena = l->body->arena;
    Span span = span_of_extent(&l->source, statement);
    char *key =
        arena_printf(arena, "%s:%d:%d", take_string(arena, clang_getCursorSpelling(statement)),
                     span.line, span.column);
    Label *label = g_hash_table_lookup(l->body->labels, key);
    if (!label) {
        label = ARENA_NEW(arena, Label);
        label->number = ++l->body->label_count;
        g_hash_table_insert(l->body->labels, key, label);
    }
    return label;
}

// Returns the statement that the label stands before.
CXCursor lower_label(Lowering *l, CXCursor cursor) {
    Cursors parts = children_of(l->body->arena, cursor);
    if (cursor.kind == CXCursor_LabelStmt) {
        Label *label = label_for(l, cursor);
        label->statement = emit_label(l, label->number);
        label->cleanup_count = l->body->cleanups->len;
    } else {
        lower_case(l, parts);
    }
    return parts.count ? parts.items[parts.count - 1] : clang_getNullCursor();
}

void lower_goto(Lowering *l, CXCursor cursor) {
    CXCursor target = clang_getCursorReferenced(cursor);
    if (target.kind != CXCursor_LabelStmt) {
        emit_effect(l, make_damaged(l, l->body->span, l->void_type));
        return;
    }
    Label *label = label_for(l, target);
    GArray *cleanups = l->body->cleanups;
    Span span = span_of_extent(&l->source, target);
    guint kept = 0;
    while (kept < cleanups->len &&
           starts_within(span, g_array_index(cleanups, Cleanup, kept).scope))
        kept++;
    if (label->statement) {
        label->statement->is_loop_head = true;
        kept = MIN(kept, label->cleanup_count);
    }
    emit_destructors(l, kept, NULL);
    emit(l, make_labelled(l, STMT_GOTO, label->number));
}

void lower_break(Lowering *l, bool is_continue) {
    Breakable *target = l->body->breakable;
    while (target && is_continue && !target->is_loop)
        target = target->outer;
    if (!target)
        return;
    target->is_left = true;
    emit_destructors(l, target->first_cleanup, NULL);
    IrStmtKind own = is_continue ? STMT_CONTINUE : STMT_BREAK;
    emit(l, make_labelled(l, target->break_label ? STMT_GOTO : own, target->break_label));
}

// The local of `return name;`, which is built in the result rather than copied to it.
static IrVariable *returned_local(Lowering *l, CXCursor value, const Type *type) {
    Arena *arena = l->body->arena;
    value = unwrapped(arena, value);
    if (value.kind == CXCursor_CallExpr && clang_Cursor_getNumArguments(value) == 1 &&
        clang_getCursorReferenced(value).kind == CXCursor_Constructor)
        value = unwrapped(arena, clang_Cursor_getArgument(value, 0));
    CXCursor declaration = clang_getCursorReferenced(value);
    if (value.kind != CXCursor_DeclRefExpr || declaration.kind != CXCursor_VarDecl)
        return NULL;
    IrVariable *local = g_hash_table_lookup(l->body->locals, declaration_key(declaration));
    return local && as_type(local->type)->unqualified == type->unqualified ? local : NULL;
}

// Returns the local that has become the result, if any.
static IrVariable *emit_record_result(Lowering *l, CXCursor value, Type *type) {
    IrExpr *result = make_read(l, l->body->function->ir.result);
    IrVariable *local = returned_local(l, value, type);
    guint first = l->body->temporaries->len;
    IrExpr *effect = local ? make_copy(l, result, make_address(l, local), type)
                           : initialize(l, result, type, value);
    emit_effect(l, end_full_expression(l, first, effect));
    return local;
}

static IrExpr *lower_scalar_result(Lowering *l, CXCursor value, Type *type) {
    guint first = l->body->temporaries->len;
    IrExpr *result =
        type->ir.is_reference
            ? end_full_expression(l, first, bind_reference(l, lower_operand(l, value), type))
            : lower_full(l, value, type);
    if (!l->body->cleanups->len || result->kind == EXPR_INT)
        return result;
    IrVariable *kept = new_local(l, NULL, type);
    emit_effect(l, make_store(l, make_address(l, kept), type, result));
    return make_read(l, kept);
}

void lower_return(Lowering *l, CXCursor cursor) {
    if (!l->body->function)
        return;
    Type *type = as_type(l->body->function->ir.result_type);
    Cursors value = expressions_of(l->body->arena, cursor);
    IrExpr *result = NULL;
    IrVariable *spared = NULL;
    if (value.count && is_aggregate(type))
        spared = emit_record_result(l, value.items[0], type);
    else if (value.count && type->ir.kind == TYPE_VOID)
        emit_effect(l, lower_full(l, value.items[0], type));
    else if (value.count)
        result = lower_scalar_result(l, value.items[0], type);
    emit_destructors(l, 0, spared);
    emit_member_destructors(l);
    emit(l, make_stmt(l, STMT_RETURN, result));
}
