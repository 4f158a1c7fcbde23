// The bodies of functions, with what constructors and destructors do for their members.
#include "lint/front/lower/lowering.h"

void begin_body(Lowering *l, Body *body, Function *function) {
    Arena *arena = arena_new();
    *body = (Body){
        .arena = arena,
        .function = function,
        .locals = arena_table(arena),
        .named = arena_list(arena),
        .labels = g_hash_table_new(g_str_hash, g_str_equal),
        .statements = arena_list(arena),
        .cleanups = g_array_new(FALSE, FALSE, sizeof(Cleanup)),
        .temporaries = arena_list(arena),
        .errors = arena_list(arena),
    };
    l->body = body;
}

void end_body(Lowering *l) {
    g_hash_table_unref(l->body->labels);
    g_array_unref(l->body->cleanups);
    arena_free(l->body->arena);
    l->body = NULL;
}

static void emit_initializer(Lowering *l, Operand target, CXCursor initializer) {
    Span outer = l->body->span, span = span_of_extent(&l->source, initializer);
    l->body->span = span.file ? span : outer;
    emit_effect(l, end_full_expression(l, 0, initialize(l, target.expr, target.type, initializer)));
    l->body->span = outer;
}

// A constructor's children hold its written initializers: a field's follows the field's name, and
// a base's has the base's type.
static const Member *initialized_member(Lowering *l, const Record *record, Cursors parts, int at) {
    if (at > 0 && parts.items[at - 1].kind == CXCursor_MemberRef)
        return find_member(record, clang_getCursorReferenced(parts.items[at - 1]));
    for (int i = 0; i < record->member_count && record->members[i].is_base; i++)
        if (record->members[i].type->unqualified == type_of(l, parts.items[at])->unqualified)
            return &record->members[i];
    return NULL;
}

static void initialize_members(Lowering *l, Record *record, Cursors parts) {
    const CXCursor **written = ARENA_ARRAY(l->body->arena, const CXCursor *, record->member_count);
    for (int i = 0; i < parts.count; i++) {
        if (!clang_isExpression(parts.items[i].kind))
            continue;
        Operand self = dereference(l, lower_this(l));
        const Member *member = initialized_member(l, record, parts, i);
        Type *type = type_of(l, parts.items[i]);
        if (member) {
            written[member - record->members] = &parts.items[i];
        } else if (i > 0 && parts.items[i - 1].kind == CXCursor_MemberRef) {
            CXCursor field = clang_getCursorReferenced(parts.items[i - 1]);
            emit_initializer(l, field_place(l, self, field), parts.items[i]);
        } else if (type->ir.kind == TYPE_STRUCT) {
            emit_initializer(l, base_place(l, self, type), parts.items[i]);
            if (type->unqualified == record->type)
                return;
        }
    }
    for (int i = 0; i < record->member_count; i++) {
        const Member *member = &record->members[i];
        if (written[i])
            emit_initializer(l, member_place(l, lower_this(l), member), *written[i]);
        else if (!record->is_union || !clang_Cursor_isNull(default_initializer(l, member)))
            emit_effect(l,
                        end_full_expression(l, 0, initialize_by_default(l, lower_this(l), member)));
    }
}

static void synthesize(Lowering *l, Function *function) {
    IrFunction *ir = &function->ir;
    if (function->synthesis == SPECIAL_CONSTRUCT) {
        initialize_members(l, function->owner, (Cursors){0});
        return;
    }
    IrVariable *source = ir->parameter_count > 1 ? ir->parameters[1] : NULL;
    emit_effect(l, apply_to_members(l, function->synthesis, function->owner, source));
    if (ir->result_type->is_reference)
        emit(l, make_stmt(l, STMT_RETURN, lower_this(l)));
}

static bool has_same_parameters(Lowering *l, CXCursor a, CXCursor b) {
    for (int i = 0; i < clang_Cursor_getNumArguments(a); i++)
        if (type_of(l, clang_Cursor_getArgument(a, i)) !=
            type_of(l, clang_Cursor_getArgument(b, i)))
            return false;
    return true;
}

// `using Base::Base;` makes constructors that have their base's name and no written initializers.
static bool inherit_constructor(Lowering *l, Function *function) {
    Record *record = function->owner;
    for (int b = 0; b < record->member_count && record->members[b].is_base; b++) {
        Cursors methods = methods_of(l, record_of(l, record->members[b].type));
        const char *name = take_string(l->body->arena, clang_getCursorSpelling(function->cursor));
        for (int m = 0; m < methods.count; m++) {
            CXCursor method = methods.items[m];
            if (method.kind != CXCursor_Constructor || !is_named(method, name) ||
                clang_Cursor_getNumArguments(method) != function->ir.parameter_count - 1 ||
                !has_same_parameters(l, method, function->cursor))
                continue;
            Operand *operands = ARENA_ARRAY(l->body->arena, Operand, function->ir.parameter_count);
            operands[0] = member_place(l, lower_this(l), &record->members[b]);
            for (int i = 1; i < function->ir.parameter_count; i++)
                operands[i] = variable_place(l, function->ir.parameters[i]);
            for (int i = 0; i < record->member_count; i++)
                emit_effect(l, i == b
                                   ? call_with(l, function_for(l, method), operands,
                                               function->ir.parameter_count)
                                         .expr
                                   : initialize_by_default(l, lower_this(l), &record->members[i]));
            return true;
        }
    }
    return false;
}

void emit_member_destructors(Lowering *l) {
    Function *function = l->body->function;
    if (function && function->owner && function->cursor.kind == CXCursor_Destructor)
        emit_effect(l, apply_to_members(l, SPECIAL_DESTROY, function->owner, NULL));
}

// False if clang kept no body.
static bool lower_written_body(Lowering *l, Function *function) {
    IrFunction *ir = &function->ir;
    Body *body = l->body;
    body->scope = span_of_extent(&l->source, function->cursor);
    for (guint i = 0; i < l->errors->len; i++)
        if (starts_within(((IrGap *)l->errors->pdata[i])->span, body->scope))
            g_ptr_array_add(body->errors, l->errors->pdata[i]);
    Cursors parameters = parameters_of(l, function->cursor);
    for (int i = 0; i < parameters.count; i++) {
        IrVariable *parameter = ir->parameters[ir->is_method + i];
        g_hash_table_insert(body->locals, declaration_key(parameters.items[i]), parameter);
        g_ptr_array_add(body->named, parameter);
    }
    if (clang_isInvalidDeclaration(function->cursor))
        note_damage(l, body->scope);
    Cursors parts = children_of(body->arena, function->cursor);
    if (!parts.count || !clang_isStatement(parts.items[parts.count - 1].kind))
        return false;
    if (ir->is_constructor && function->owner && !inherit_constructor(l, function))
        initialize_members(l, function->owner, parts);
    lower_inside(l, parts.items[parts.count - 1]);
    // Clang may have recovered by leaving out a part that no statement shows, such as an
    // initializer.
    for (guint i = 0; i < body->errors->len; i++)
        if (((const ParseError *)body->errors->pdata[i])->kind == ERROR_SYNTAX)
            note_damage(l, body->scope);
    emit_member_destructors(l);
    return true;
}

// A lambda without attributes runs where the function that makes it does.
static void inherit_side(Function *function) {
    const Function *maker = function->owner ? function->owner->maker : NULL;
    if (maker && function->has_no_side) {
        function->ir.is_device = maker->ir.is_device;
        function->ir.is_host = maker->ir.is_host;
    }
}

void lower_body(Lowering *l, Function *function) {
    IrFunction *ir = &function->ir;
    inherit_side(function);
    Body body;
    begin_body(l, &body, function);
    body.span = body.scope = ir->span;
    body.folds_all = !ir->is_host || (ir->is_vendored && ir->is_device);
    body.is_pattern = function->is_pattern;
    body.local_count = ir->local_count;
    if (ir->is_method) {
        body.self = make_read(l, ir->parameters[0]);
        body.closure =
            function->owner && function->owner->is_closure && function->synthesis == SPECIAL_NONE
                ? function->owner
                : NULL;
    }
    if (ir_is_aggregate(ir->result_type))
        ir->result = new_local(l, NULL, pointer_to(l, as_type(ir->result_type)));
    if (function->owner && clang_CXXMethod_isDefaulted(function->cursor))
        function->synthesis = special_of(function->cursor);
    bool is_supplied = function->owner && function->synthesis != SPECIAL_NONE;
    if (is_supplied)
        synthesize(l, function);
    if (is_supplied || lower_written_body(l, function)) {
        ir->body = make_block(l, body.statements);
        ir->body->span = body.scope;
    } else {
        ir->result = NULL;
    }
    ir->local_count = body.local_count;
    end_body(l);
}
