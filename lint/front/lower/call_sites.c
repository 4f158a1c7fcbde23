// Calls and launches.
#include "lint/front/lower/lowering.h"

#include "lint/front/scan/lexer.h"

#include <string.h>

static Cursors arguments_of(Lowering *l, CXCursor call) {
    Cursors arguments = {.count = MAX(clang_Cursor_getNumArguments(call), 0)};
    arguments.items = ARENA_ARRAY(l->body->arena, CXCursor, arguments.count);
    for (int i = 0; i < arguments.count; i++)
        arguments.items[i] = clang_Cursor_getArgument(call, i);
    return arguments;
}

static IrExpr *pass_operand(Lowering *l, Operand operand, Type *parameter) {
    if (!parameter)
        parameter = decayed(l, operand.type);
    if (parameter->ir.is_reference)
        return bind_reference(l, operand, parameter);
    if (!is_aggregate(parameter))
        return convert_to(l, operand, parameter);
    IrExpr *place = place_for(l, NULL, parameter);
    return finish_object(l, initialize_from(l, place, parameter, operand), place, NULL).expr;
}

// `parameter` is NULL for the variadic part.
static IrExpr *pass(Lowering *l, CXCursor argument, Type *parameter) {
    bool is_list = argument.kind == CXCursor_InitListExpr && type_of(l, argument) == l->void_type;
    Type *built =
        parameter && parameter->ir.is_reference && is_list ? element_of(parameter) : parameter;
    if (!built || !is_aggregate(built))
        return pass_operand(l, lower_operand(l, argument), parameter);
    Span outer = l->body->span, span = span_of_extent(&l->source, argument);
    if (span.file && !l->body->keeps_span)
        l->body->span = span;
    IrExpr *place = place_for(l, NULL, built);
    IrExpr *passed = finish_object(l, initialize(l, place, built, argument), place, NULL).expr;
    l->body->span = outer;
    return passed;
}

static bool is_omitted(CXCursor argument) {
    return argument.kind == CXCursor_UnexposedExpr &&
           clang_equalLocations(clang_getCursorLocation(argument), clang_getNullLocation()) &&
           !has_child(argument, CXCursor_UnexposedExpr);
}

static IrExpr *pass_default(Lowering *l, CXCursor declaration, int index, Type *parameter) {
    CXCursor value =
        clang_Cursor_getVarDeclInitializer(clang_Cursor_getArgument(declaration, index));
    if (clang_Cursor_isNull(value))
        return pass_operand(l, variable_place(l, new_local(l, NULL, parameter)), parameter);
    bool kept_span = l->body->keeps_span;
    l->body->keeps_span = true;
    IrExpr *passed = pass(l, value, parameter);
    l->body->keeps_span = kept_span;
    return passed;
}

// Appends to `passed`. `declaration` has the default arguments, and may be null.
static void pass_all(Lowering *l, GPtrArray *passed, Cursors arguments, CXType signature,
                     CXCursor declaration) {
    signature = clang_getCanonicalType(signature);
    int fixed = clang_getNumArgTypes(signature);
    for (int i = 0; i < MAX(arguments.count, fixed); i++) {
        Type *parameter = i < fixed ? lower_type(l, clang_getArgType(signature, i)) : NULL;
        bool is_default = parameter && (i >= arguments.count || is_omitted(arguments.items[i]));
        g_ptr_array_add(passed, is_default ? pass_default(l, declaration, i, parameter)
                                           : pass(l, arguments.items[i], parameter));
    }
}

static Operand result_of(Lowering *l, IrExpr *call, IrExpr *destination) {
    Type *type = as_type(call->type);
    if (type->ir.is_reference)
        return dereference(l, call);
    if (!is_aggregate(type))
        return as_value(call);
    IrExpr *place = place_for(l, destination, type);
    call->type = &pointer_to(l, type)->ir;
    call->destination = duplicate(l, place);
    Operand result = finish_object(l, NULL, place, destination);
    result.expr = call;
    return result;
}

static IrExpr *make_call_of(Lowering *l, Function *callee, const GPtrArray *passed) {
    return make_call(l, callee, (IrExpr **)passed->pdata, (int)passed->len);
}

Operand call_with(Lowering *l, Function *callee, const Operand *operands, int count) {
    g_autoptr(GPtrArray) passed = g_ptr_array_new();
    for (int i = 0; i < count; i++) {
        Type *parameter =
            i < callee->ir.parameter_count ? as_type(callee->ir.parameters[i]->type) : NULL;
        bool is_object = i == 0 && callee->ir.is_method;
        g_ptr_array_add(passed, is_object ? bind_reference(l, operands[i], parameter)
                                          : pass_operand(l, operands[i], parameter));
    }
    return result_of(l, make_call_of(l, callee, passed), NULL);
}

IrExpr *call_constructor(Lowering *l, CXCursor constructor, IrExpr *place, Cursors arguments) {
    g_autoptr(GPtrArray) passed = g_ptr_array_new();
    g_ptr_array_add(passed, duplicate(l, place));
    pass_all(l, passed, arguments, clang_getCursorType(constructor), constructor);
    return make_call_of(l, function_for(l, constructor), passed);
}

static bool is_configuration(CXCursor cursor) {
    return cursor.kind == CXCursor_CallExpr &&
           (is_named(cursor, "__cudaPushCallConfiguration") ||
            is_named(cursor, "cudaConfigureCall") || is_named(cursor, "cudaLaunchDevice"));
}

bool starts_launch(CXCursor cursor) {
    if (cursor.kind != CXCursor_CallExpr && cursor.kind != CXCursor_OverloadedDeclRef)
        return false;
    CXString name = clang_getCursorSpelling(cursor);
    const char *text = clang_getCString(name);
    bool is_call = text && token_launches((Token){text, strlen(text)});
    clang_disposeString(name);
    return is_call || is_configuration(cursor);
}

static bool has_configuration(Cursors parts) {
    return parts.count >= 2 && is_configuration(parts.items[1]);
}

bool is_launch(Lowering *l, CXCursor cursor) {
    return cursor.kind == CXCursor_CallExpr &&
           has_configuration(expressions_of(l->body->arena, cursor));
}

// A call that clang left unresolved still has a callee if its name has but one meaning.
static CXCursor sole_candidate(CXCursor name) {
    CXCursor overloads = clang_getCursorReferenced(name);
    if (overloads.kind != CXCursor_OverloadedDeclRef)
        return overloads;
    return clang_getNumOverloadedDecls(overloads) == 1 ? clang_getOverloadedDecl(overloads, 0)
                                                       : clang_getNullCursor();
}

static CXType signature_of(const IrExpr *callee) {
    const IrType *type = callee->type;
    return type->kind == TYPE_POINTER ? as_type(type->element)->clang : (CXType){0};
}

static Operand lower_launch(Lowering *l, CXCursor cursor, Cursors parts) {
    CXCursor name = unwrapped(l->body->arena, parts.items[0]);
    CXCursor kernel = name.kind == CXCursor_DeclRefExpr ? sole_candidate(name) : name;
    bool is_broken = clang_getCursorType(cursor).kind == CXType_Dependent;
    if (is_broken && (!is_function(kernel) || clang_isInvalidDeclaration(kernel)))
        return as_value(make_damaged(l, l->body->span, l->void_type));
    if (is_broken || error_within(l->body->errors, l->body->span))
        note_lost_launch(l, l->body->span);
    if (l->body->function)
        l->body->function->does_gpu_work = true;
    g_autoptr(GPtrArray) passed = g_ptr_array_new();
    IrExpr *callee =
        is_broken ? make_function(l, kernel) : value_of(l, lower_operand(l, parts.items[0]));
    g_ptr_array_add(passed, callee);
    CXCursor configure = clang_getCursorReferenced(parts.items[1]);
    pass_all(l, passed, arguments_of(l, parts.items[1]), clang_getCursorType(configure), configure);
    // From version 22, clang starts a launch that the device may make with two null pointers.
    if (passed->len == LAUNCH_ARGUMENTS + 2)
        g_ptr_array_remove_range(passed, LAUNCH_GRID, 2);
    if (passed->len != LAUNCH_ARGUMENTS)
        return as_value(make_damaged(l, l->body->span, l->void_type));
    pass_all(l, passed, arguments_of(l, cursor), signature_of(callee), kernel);
    IrExpr *launch = make_expr(l, EXPR_LAUNCH, l->void_type, (int)passed->len);
    for (guint i = 0; i < passed->len; i++)
        launch->operands[i] = passed->pdata[i];
    note_lowered_launch(l, parts.items[1]);
    launch->in_macro = place_in_macro(l, parts.items[1]);
    return as_value(launch);
}

static Operand lower_indirect_call(Lowering *l, CXCursor cursor, CXCursor target,
                                   IrExpr *destination) {
    g_autoptr(GPtrArray) passed = g_ptr_array_new();
    IrExpr *callee = value_of(l, lower_operand(l, target));
    CXType signature = signature_of(callee);
    g_ptr_array_add(passed, callee);
    pass_all(l, passed, arguments_of(l, cursor), signature, clang_getNullCursor());
    CXType result = clang_getResultType(signature);
    Type *type = result.kind == CXType_Invalid ? type_of(l, cursor) : lower_type(l, result);
    IrExpr *call = make_expr(l, EXPR_CALL, type, (int)passed->len);
    for (guint i = 0; i < passed->len; i++)
        call->operands[i] = passed->pdata[i];
    return result_of(l, call, destination);
}

static Operand lower_object(Lowering *l, const CXCursor *cursor) {
    Operand object = cursor ? lower_operand(l, *cursor) : as_value(lower_this(l));
    return object.type->ir.kind == TYPE_STRUCT ? object : dereference(l, value_of(l, object));
}

// NULL for an implicit `this`, where the first child may be a template argument.
static const CXCursor *written_object(Arena *arena, CXCursor member) {
    Cursors parts = expressions_of(arena, member);
    CXSourceRange first =
        parts.count ? clang_getCursorExtent(parts.items[0]) : clang_getNullRange();
    bool is_object = clang_Range_isNull(first) ||
                     clang_equalLocations(clang_getRangeStart(first),
                                          clang_getRangeStart(clang_getCursorExtent(member)));
    return is_object ? parts.items : NULL;
}

static bool is_whole_variable(const IrExpr *place) {
    while (place->kind == EXPR_FIELD && !place->text)
        place = place->operands[0];
    return place->kind == EXPR_VARIABLE || place->kind == EXPR_FIELD;
}

static Operand lower_method_call(Lowering *l, CXCursor cursor, CXCursor method, Operand object,
                                 Cursors arguments, IrExpr *destination) {
    Type *owner = type_of(l, clang_getCursorSemanticParent(method));
    object = base_place(l, object, owner);
    Special special = special_of(method);
    if (special != SPECIAL_NONE && clang_CXXMethod_isDefaulted(method)) {
        IrExpr *source =
            arguments.count ? address_of(l, lower_operand(l, arguments.items[0])) : NULL;
        IrExpr *effect = apply_special(l, special, owner, object.expr, source);
        return source ? as_place(effect, owner) : as_value(then(l, effect, make_nothing(l)));
    }
    if (method.kind == CXCursor_ConversionFunction && record_of(l, owner)->is_closure) {
        IrExpr *pointer = make_expr(l, EXPR_FUNCTION, type_of(l, cursor), 0);
        CXCursor body = call_operator_of(record_of(l, owner));
        if (!is_function(body))
            return as_value(
                make_unsupported(l, "a pointer to a generic lambda", type_of(l, cursor)));
        pointer->function = &as_free_function(l, record_of(l, owner))->ir;
        return as_value(pointer);
    }
    g_autoptr(GPtrArray) passed = g_ptr_array_new();
    g_ptr_array_add(passed, object.expr);
    pass_all(l, passed, arguments, clang_getCursorType(method), method);
    bool is_dynamic = clang_Cursor_isDynamicCall(cursor) && !is_whole_variable(object.expr);
    Function *callee = is_dynamic ? dispatch(l, method) : function_for(l, method);
    return result_of(l, make_call_of(l, callee, passed), destination);
}

static Operand lower_free_call(Lowering *l, CXCursor function, Cursors arguments,
                               IrExpr *destination) {
    if (arguments.count == 2 && is_named(function, "__builtin_expect"))
        return lower_operand(l, arguments.items[0]);
    g_autoptr(GPtrArray) passed = g_ptr_array_new();
    pass_all(l, passed, arguments, clang_getCursorType(function), function);
    return result_of(l, make_call_of(l, function_for(l, function), passed), destination);
}

static bool names(CXCursor name, CXCursor function) {
    return (name.kind == CXCursor_DeclRefExpr || name.kind == CXCursor_MemberRefExpr) &&
           clang_equalCursors(clang_getCursorReferenced(name), function);
}

static Operand lower_constructor_call(Lowering *l, CXCursor cursor, IrExpr *destination) {
    Type *type = type_of(l, cursor);
    IrExpr *place = place_for(l, destination, type);
    CXCursor constructor = clang_getCursorReferenced(cursor);
    IrExpr *effect = clang_CXXMethod_isDefaulted(constructor) || type->ir.kind == TYPE_ARRAY
                         ? lower_construction(l, cursor, place, type)
                         : call_constructor(l, constructor, place, arguments_of(l, cursor));
    return finish_object(l, effect, place, destination);
}

Operand lower_call(Lowering *l, CXCursor cursor, IrExpr *destination) {
    Arena *arena = l->body->arena;
    CXCursor function = clang_getCursorReferenced(cursor);
    Cursors parts = expressions_of(arena, cursor), arguments = arguments_of(l, cursor);
    if (function.kind == CXCursor_Constructor && is_aggregate(type_of(l, cursor)))
        return lower_constructor_call(l, cursor, destination);
    if (has_configuration(parts))
        return lower_launch(l, cursor, parts);
    if (starts_launch(cursor))
        note_lowered_launch(l, cursor);
    if (!parts.count || clang_Cursor_getNumArguments(cursor) < 0) {
        Type *type = type_of(l, cursor);
        return parts.count ? as_value(lower_as(l, parts.items[parts.count - 1], type))
                           : as_value(make_zero(l, type));
    }
    // A copy that may be elided names no constructor.
    if (!is_function(function) && arguments.count &&
        type_of(l, parts.items[0])->ir.kind == TYPE_STRUCT)
        return lower_at(l, arguments.items[0], destination);
    if (is_function(function) && (l->body->folds_all || is_in_library(function))) {
        IrExpr *constant = fold(l, cursor);
        if (constant)
            return as_value(constant);
    }
    CXCursor name = unwrapped(arena, parts.items[0]);
    if (is_function(function) && names(name, function)) {
        if (!has_this(function))
            return lower_free_call(l, function, arguments, destination);
        return lower_method_call(l, cursor, function, lower_object(l, written_object(arena, name)),
                                 arguments, destination);
    }
    // An overloaded operator stands after its first operand.
    if (is_function(function) && parts.count > 1 && arguments.count &&
        names(unwrapped(arena, parts.items[1]), function)) {
        Cursors rest = {arguments.items + 1, arguments.count - 1};
        if (!has_this(function))
            return lower_free_call(l, function,
                                   function.kind == CXCursor_FunctionDecl ? arguments : rest,
                                   destination);
        return lower_method_call(l, cursor, function, lower_object(l, arguments.items), rest,
                                 destination);
    }
    if (clang_getCursorType(name).kind == CXType_Overload ||
        clang_getCursorType(cursor).kind == CXType_Dependent)
        return lower_unresolved_call(l, cursor, parts, arguments);
    // `p->~T()` of a scalar does nothing.
    if (name.kind == CXCursor_MemberRefExpr && clang_isInvalid(function.kind))
        return as_value(make_nothing(l));
    return lower_indirect_call(l, cursor, parts.items[0], destination);
}
