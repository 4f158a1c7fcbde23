// Loops.
#include "lint/front/lower/lowering.h"

// Opens the block that one pass of a loop runs.
static Block open_iteration(Lowering *l, Breakable *loop) {
    enter_breakable(l, loop, true);
    return open_block(l, l->body->span);
}

static void close_iteration(Lowering *l, IrStmt *loop, Block outer, CXCursor body) {
    lower_inside(l, body);
    loop->body = close_block(l, outer);
    l->body->breakable = l->body->breakable->outer;
    emit(l, loop);
}

// `variable` is that of `while (T name = value)`. Each part may be NULL.
static void lower_loop(Lowering *l, const CXCursor *variable, const CXCursor *test,
                       const CXCursor *step, CXCursor body) {
    IrStmt *loop = make_stmt(l, STMT_LOOP, NULL);
    if (test && !variable)
        loop->expr = lower_full(l, *test, l->bool_type);
    Breakable breakable;
    Block outer = open_iteration(l, &breakable);
    if (test && variable) {
        lower_declaration(l, *variable);
        IrExpr *fails =
            make_operation(l, OP_NOT, l->bool_type, lower_full(l, *test, l->bool_type), NULL);
        IrStmt *exit = make_stmt(l, STMT_IF, fails);
        Block around = open_block(l, l->body->span);
        lower_break(l, false);
        exit->body = close_block(l, around);
        emit(l, exit);
    }
    if (step)
        loop->step = lower_full(l, *step, l->void_type);
    close_iteration(l, loop, outer, body);
}

static void emit_unsupported(Lowering *l) {
    emit_effect(l, make_unsupported(l, "this loop", l->void_type));
}

void lower_while(Lowering *l, CXCursor cursor) {
    Cursors parts = children_of(l->body->arena, cursor);
    if (parts.count < 2)
        emit_unsupported(l);
    else
        lower_loop(l, parts.count > 2 ? &parts.items[0] : NULL, &parts.items[parts.count - 2], NULL,
                   parts.items[parts.count - 1]);
}

void lower_do(Lowering *l, CXCursor cursor) {
    Cursors parts = children_of(l->body->arena, cursor);
    if (parts.count != 2) {
        emit_unsupported(l);
        return;
    }
    IrStmt *loop = make_stmt(l, STMT_LOOP, lower_full(l, parts.items[1], l->bool_type));
    loop->tests_last = true;
    Breakable breakable;
    Block outer = open_iteration(l, &breakable);
    if (loop->expr->kind != EXPR_INT || loop->expr->integer) {
        close_iteration(l, loop, outer, parts.items[0]);
        return;
    }
    breakable.break_label = ++l->body->label_count;
    lower_inside(l, parts.items[0]);
    if (breakable.is_left)
        emit_label(l, breakable.break_label);
    l->body->breakable = breakable.outer;
    emit(l, close_block(l, outer));
}

// libclang leaves out the parts of a `for` that are empty, without saying which they are.
static void find_for_parts(Lowering *l, CXCursor cursor, bool *has_init, bool *has_test) {
    Tokens tokens = tokens_from(&l->source, l->body->arena, cursor);
    tokens_advance(&tokens);
    tokens_advance(&tokens);
    *has_init = !tokens_at(&tokens, ";");
    while (*tokens.text && !tokens_at(&tokens, ";") && !tokens_at(&tokens, ")"))
        tokens_skip(&tokens);
    tokens_advance(&tokens);
    *has_test = !tokens_at(&tokens, ";");
}

void lower_for(Lowering *l, CXCursor cursor) {
    Cursors parts = children_of(l->body->arena, cursor);
    if (!parts.count) {
        emit_unsupported(l);
        return;
    }
    const CXCursor *variable = NULL, *header[3];
    int count = 0, next = 0;
    for (int i = 0; i < parts.count - 1; i++) {
        if (parts.items[i].kind == CXCursor_VarDecl)
            variable = &parts.items[i];
        else if (count < (int)G_N_ELEMENTS(header))
            header[count++] = &parts.items[i];
    }
    bool has_init = true, has_test = true;
    if (count > 0 && count < (int)G_N_ELEMENTS(header))
        find_for_parts(l, cursor, &has_init, &has_test);
    Block outer = open_block(l, l->body->span);
    if (has_init && next < count)
        lower_statement(l, *header[next++]);
    const CXCursor *test = has_test && next < count ? header[next++] : NULL;
    lower_loop(l, variable, test, next < count ? header[next] : NULL, parts.items[parts.count - 1]);
    emit_block(l, outer);
}

static IrVariable *keep(Lowering *l, Type *type, Operand value) {
    IrVariable *variable = new_local(l, NULL, type);
    emit_effect(l, initialize_from(l, make_address(l, variable), type, value));
    return variable;
}

// Clang's own `*__begin`, under the conversions that make the loop's variable of it.
static CXCursor find_dereference(Lowering *l, CXCursor initializer) {
    while (initializer.kind != CXCursor_UnaryOperator &&
           !(initializer.kind == CXCursor_CallExpr && is_named(initializer, "operator*"))) {
        Cursors parts = expressions_of(l->body->arena, initializer);
        if (!parts.count)
            return clang_getNullCursor();
        initializer = parts.items[0];
    }
    return initializer;
}

static Operand call_method(Lowering *l, const char *name, const Operand *operands, int count) {
    CXCursor method = find_method(l, operands[0].type, name, count - 1);
    if (!is_function(method))
        method = find_free_operator(l, name, count, operands[0].type);
    if (is_function(method))
        return call_with(l, function_for(l, method), operands, count);
    return as_value(make_unsupported(l, "the range of this loop", l->unknown_type));
}

// A user's own range, by its iterators. Returns the element.
static Operand iterate(Lowering *l, IrStmt *loop, IrVariable *range) {
    Operand whole = variable_place(l, range);
    Operand first = call_method(l, "begin", &whole, 1);
    IrVariable *position = keep(l, first.type->unqualified, first);
    whole = variable_place(l, range);
    Operand last = call_method(l, "end", &whole, 1);
    IrVariable *end = keep(l, last.type->unqualified, last);
    if (position->type->kind != TYPE_STRUCT) {
        loop->expr = make_operation(l, OP_NE, l->bool_type, make_read(l, position),
                                    convert_to(l, variable_place(l, end), as_type(position->type)));
        loop->step = make_increment(l, position);
        return dereference(l, make_read(l, position));
    }
    Operand both[] = {variable_place(l, position), variable_place(l, end)};
    loop->expr = convert_to(l, call_method(l, "operator!=", both, 2), l->bool_type);
    loop->step = call_method(l, "operator++", (Operand[]){variable_place(l, position)}, 1).expr;
    return call_method(l, "operator*", (Operand[]){variable_place(l, position)}, 1);
}

static Operand call_library(Lowering *l, IrVariable *range, const char *method, Type *result,
                            IrExpr *argument) {
    Operand operands[2] = {variable_place(l, range)};
    if (argument)
        operands[1] = as_value(argument);
    Type *type = as_type(range->type->element)->unqualified;
    const char *name = arena_printf(l->body->arena, "%s::%s", type->ir.library_name, method);
    return call_with(l, library_function(l, name, result, type), operands, argument ? 2 : 1);
}

// An array or a library's container, by index. Returns the element.
static Operand count_through(Lowering *l, IrStmt *loop, IrVariable *range, Type *element) {
    IrVariable *index = keep(l, l->size_type, as_value(make_int(l, l->size_type, 0)));
    Operand whole = variable_place(l, range);
    IrExpr *count, *item;
    if (whole.type->ir.kind == TYPE_ARRAY) {
        count = make_int(l, l->size_type, whole.type->ir.count);
        item = make_index(l, value_of(l, whole), make_read(l, index));
    } else if (is_library_type(whole.type, "std::initializer_list")) {
        Type *pointer = pointer_to(l, element);
        IrExpr *size =
            make_field(l, duplicate(l, whole.expr), pointer->ir.size, "size", l->size_type);
        IrExpr *first = make_field(l, whole.expr, 0, "begin", pointer);
        count = value_of(l, as_place(size, l->size_type));
        item = make_index(l, value_of(l, as_place(first, pointer)), make_read(l, index));
    } else {
        count = call_library(l, range, "size", l->size_type, NULL).expr;
        item = call_library(l, range, "operator[]", reference_to(l, element), make_read(l, index))
                   .expr;
    }
    loop->expr = make_operation(l, OP_LT, l->bool_type, make_read(l, index), count);
    loop->step = make_increment(l, index);
    return dereference(l, item);
}

void lower_range_for(Lowering *l, CXCursor cursor) {
    Cursors parts = children_of(l->body->arena, cursor);
    if (parts.count < 3 || !clang_isDeclaration(parts.items[parts.count - 3].kind)) {
        emit_unsupported(l);
        return;
    }
    const CXCursor *part = &parts.items[parts.count - 3];
    Block around = open_block(l, l->body->span);
    guint first = l->body->temporaries->len;
    Operand whole = lower_operand(l, part[1]);
    IrVariable *range = keep(l, reference_to(l, whole.type), whole);
    Type *type = declared_type(l, part[0]);
    CXCursor source = find_dereference(l, clang_Cursor_getVarDeclInitializer(part[0]));

    IrStmt *loop = make_stmt(l, STMT_LOOP, NULL);
    Operand element;
    if (clang_Cursor_isNull(source) || !is_aggregate(whole.type)) {
        loop->expr = make_unsupported(l, "the range of this loop", l->bool_type);
        element = variable_place(l, new_local(l, NULL, type));
    } else if (whole.type->ir.kind == TYPE_STRUCT && !whole.type->ir.library_name) {
        guint kept = l->body->temporaries->len;
        element = iterate(l, loop, range);
        g_ptr_array_set_size(l->body->temporaries, (int)kept);
    } else {
        element = count_through(l, loop, range, type_of(l, source));
    }
    extend_temporaries(l, first);

    Breakable breakable;
    Block outer = open_iteration(l, &breakable);
    IrVariable *variable = declare_local(l, part[0], type);
    emit_effect(l, initialize_from(l, make_address(l, variable), type, element));
    destroy_at_scope_exit(l, variable);
    bind_names(l, part[0], variable);
    close_iteration(l, loop, outer, part[2]);
    emit_block(l, around);
}
