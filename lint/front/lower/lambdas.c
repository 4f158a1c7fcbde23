// Lambdas and their captures. libclang does not list implicit captures, but each field of a closure
// lies where its variable is named: in the capture list, or at its first use.
#include "lint/front/lower/lowering.h"

typedef struct {
    Record *closure;
    CXCursor *variables; // by member
} CaptureSearch;

static bool is_variable(CXCursor declaration) {
    return declaration.kind == CXCursor_VarDecl || declaration.kind == CXCursor_ParmDecl ||
           declaration.kind == CXCursor_UnexposedDecl;
}

static enum CXChildVisitResult match_capture(CXCursor use, CXCursor parent, void *data) {
    (void)parent;
    if (use.kind != CXCursor_DeclRefExpr && use.kind != CXCursor_VariableRef)
        return CXChildVisit_Recurse;
    CaptureSearch *search = data;
    CXCursor variable = clang_getCursorReferenced(use);
    if (!is_variable(variable))
        return CXChildVisit_Continue;
    int free_member = -1;
    for (int i = search->closure->member_count; i-- > 0;) {
        const Member *member = &search->closure->members[i];
        if (member->capture == declaration_key(variable))
            return CXChildVisit_Continue;
        if (!member->capture && clang_equalLocations(clang_getCursorLocation(member->cursor),
                                                     clang_getCursorLocation(use)))
            free_member = i;
    }
    if (free_member >= 0) {
        search->closure->members[free_member].capture = declaration_key(variable);
        search->variables[free_member] = variable;
    }
    return CXChildVisit_Continue;
}

static IrExpr *initialize_capture(Lowering *l, IrExpr *closure, Member *member, CXCursor variable) {
    member->name =
        member->capture ? take_string(l->unit->arena, clang_getCursorSpelling(variable)) : "this";
    if (variable.kind == CXCursor_ParmDecl)
        member->type = decayed(l, member->type);
    IrExpr *place = member_place(l, duplicate(l, closure), member).expr;
    if (!member->capture) {
        IrExpr *self = lower_this(l);
        return initialize_from(l, place, member->type,
                               is_aggregate(member->type) ? dereference(l, self) : as_value(self));
    }
    // `[name = value]` declares its variable in the capture list.
    CXCursor initializer = clang_Cursor_getVarDeclInitializer(variable);
    if (!clang_Cursor_isNull(initializer) &&
        clang_equalLocations(clang_getCursorLocation(variable),
                             clang_getCursorLocation(member->cursor)))
        return initialize(l, place, member->type, initializer);
    return initialize_from(l, place, member->type, lower_variable(l, variable));
}

// For a generic lambda this is a template, whose instances are found where they are called.
CXCursor call_operator_of(Record *closure) {
    for (int i = 0; i < closure->declarations.count; i++)
        if (is_named(closure->declarations.items[i], "operator()"))
            return closure->declarations.items[i];
    return clang_getNullCursor();
}

static enum CXChildVisitResult note_called_instance(CXCursor cursor, CXCursor parent, void *l) {
    (void)parent;
    CXCursor callee = cursor.kind == CXCursor_CallExpr ? clang_getCursorReferenced(cursor) : cursor;
    if (callee.kind == CXCursor_CXXMethod && is_named(callee, "operator()") &&
        !is_in_library(callee) && !clang_Cursor_isNull(clang_getSpecializedCursorTemplate(callee)))
        add_instance_method(l, clang_getCursorSemanticParent(callee), callee);
    return CXChildVisit_Recurse;
}

// std::visit([](auto x) { ... }, v) makes an instance for each type. libclang does not list one
// that a `decltype` asked for first, so it is looked for in the library's instances.
void take_generic_instances(Lowering *l, const Record *closure) {
    for (guint i = 0; i < l->library_instances->len; i++)
        clang_visitChildren(g_array_index(l->library_instances, CXCursor, i), note_called_instance,
                            l);
    g_array_set_size(l->library_instances, 0);
    const GArray *instances =
        g_hash_table_lookup(l->instance_methods, declaration_key(closure->cursor));
    l->account->wants_library_bodies |=
        !instances && contains(call_operator_of((Record *)closure), starts_launch);
    for (guint i = 0; instances && i < instances->len; i++) {
        Function *instance = function_for(l, g_array_index(instances, CXCursor, i));
        if (instances->len == 1)
            closure->type->ir.call_operator = &instance->ir;
    }
}

Operand lower_lambda(Lowering *l, CXCursor cursor, IrExpr *destination) {
    Type *type = type_of(l, cursor);
    if (type->ir.kind != TYPE_STRUCT || l->body->is_pattern)
        return as_value(make_unsupported(l, "a lambda in a template", l->unknown_type));
    Record *closure = record_of(l, type);
    CaptureSearch search = {closure, ARENA_ARRAY(l->body->arena, CXCursor, closure->member_count)};
    for (int i = 0; i < closure->member_count; i++)
        closure->members[i].capture = NULL;
    if (closure->member_count)
        clang_visitChildren(cursor, match_capture, &search);
    closure->has_captures = true;
    closure->maker = l->body->function;

    IrExpr *place = place_for(l, destination, type);
    g_autoptr(GPtrArray) steps = g_ptr_array_new();
    for (int i = 0; i < closure->member_count; i++)
        g_ptr_array_add(steps,
                        initialize_capture(l, place, &closure->members[i], search.variables[i]));
    // A library may be its only caller.
    if (is_function(call_operator_of(closure)))
        type->unqualified->ir.call_operator = &function_for(l, call_operator_of(closure))->ir;
    return finish_object(l, make_sequence(l, steps), place, destination);
}

static IrExpr *own_this(Lowering *l) {
    IrExpr *self = duplicate(l, l->body->self);
    self->span = l->body->span;
    return self;
}

// The key of `this` is NULL.
bool find_capture(Lowering *l, const void *key, Operand *found) {
    const Record *closure = l->body->closure;
    for (int i = 0; closure && closure->has_captures && i < closure->member_count; i++) {
        const Member *member = &closure->members[i];
        if (member->capture != key)
            continue;
        *found = member_place(l, own_this(l), member);
        if (member->type->ir.is_reference)
            *found = dereference(l, value_of(l, *found));
        return true;
    }
    return false;
}

IrExpr *lower_this(Lowering *l) {
    Operand captured;
    if (find_capture(l, NULL, &captured))
        return is_aggregate(captured.type) ? captured.expr : value_of(l, captured);
    if (l->body->self && !l->body->closure)
        return own_this(l);
    l->body->reads_foreign_local = true;
    return make_read(l, new_local(l, NULL, pointer_to(l, l->unknown_type)));
}
