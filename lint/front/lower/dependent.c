// Names in a template that has no instance. A call names all the functions that it might mean.
#include "lint/front/lower/lowering.h"

static CXCursor overloads_of(Lowering *l, CXCursor name) {
    return clang_getCursorReferenced(unwrapped(l->body->arena, name));
}

static bool is_stand_in(const Lowering *l, const Type *type) {
    while (type->ir.element)
        type = as_type(type->ir.element);
    return type->unqualified == l->unknown_type;
}

// A helper's type parameters have stand-ins too, so they may be given only the caller's.
static bool accepts(Lowering *l, CXCursor function, const Operand *operands, int count) {
    CXType type = clang_getCursorType(function);
    if ((function.kind != CXCursor_FunctionDecl && function.kind != CXCursor_FunctionTemplate) ||
        is_struct(clang_getCursorSemanticParent(function)) || clang_getNumArgTypes(type) != count)
        return false;
    for (int i = 0; i < count; i++) {
        Type *parameter =
            lower_type(l, clang_getNonReferenceType(clang_getArgType(type, (unsigned)i)));
        Type *given = decayed(l, operands[i].type);
        if (is_stand_in(l, parameter)
                ? !is_stand_in(l, given) || parameter->ir.kind != given->ir.kind
                : is_aggregate(parameter) && parameter->unqualified != given->unqualified)
            return false;
    }
    return true;
}

static Function *choose_callee(Lowering *l, CXCursor overloads, const Operand *operands,
                               int count) {
    for (unsigned i = 0; i < clang_getNumOverloadedDecls(overloads); i++) {
        CXCursor function = clang_getOverloadedDecl(overloads, i);
        if (is_in_library(function))
            return library_function(l, qualified_name(l->body->arena, function), l->unknown_type,
                                    NULL);
        if (accepts(l, function, operands, count))
            return function_for(l, function);
    }
    return NULL;
}

Operand lower_unresolved_call(Lowering *l, CXCursor cursor, Cursors parts, Cursors arguments) {
    Operand result;
    // An operator's name comes after its first operand.
    if (parts.count == arguments.count + 1 && arguments.count > 0 && l->body->is_pattern) {
        CXCursor overloads = overloads_of(l, parts.items[1]);
        if (overloads.kind == CXCursor_OverloadedDeclRef &&
            lower_dependent_operator(
                l, cursor, take_string(l->body->arena, clang_getCursorSpelling(overloads)),
                arguments, &result))
            return result;
    }
    CXCursor overloads = overloads_of(l, parts.items[0]);
    Operand *operands = ARENA_ARRAY(l->body->arena, Operand, arguments.count);
    for (int i = 0; i < arguments.count; i++)
        operands[i] = lower_operand(l, arguments.items[i]);
    Function *callee = choose_callee(l, overloads, operands, arguments.count);
    return callee ? call_with(l, callee, operands, arguments.count)
                  : as_value(make_unsupported(l, "a call that depends on a template argument",
                                              l->unknown_type));
}

// `Traits<T>::WIDTH` is, like a template's own parameter, one unknown value for all threads.
Operand dependent_constant(Lowering *l, CXCursor name) {
    size_t length;
    const char *start = text_of_extent(&l->source, name, &length);
    char *text = arena_printf(l->unit->arena, "%.*s", (int)length, start);
    IrVariable *constant = length ? g_hash_table_lookup(l->dependent_constants, text) : NULL;
    if (!constant) {
        constant = ARENA_NEW(l->unit->arena, IrVariable);
        *constant = (IrVariable){.name = text,
                                 .type = &qualified_copy(l, l->int_type, true, false)->ir,
                                 .span = l->body->span,
                                 .storage = STORAGE_GLOBAL,
                                 .identity = arena_printf(l->unit->arena, "%s:%s#%u", l->unit->file,
                                                          text, l->unit->globals->len)};
        g_ptr_array_add(l->unit->globals, constant);
        g_hash_table_insert(l->dependent_constants, text, constant);
    }
    return variable_place(l, constant);
}
