// Variables: their declarations and their uses.
#include "lint/front/lower/attributes.h"

typedef struct {
    IrVariable ir;
    CXCursor initializer;
} Global;

static IrStorage storage_of(Lowering *l, CXCursor declaration) {
    IrStorage storage = STORAGE_GLOBAL;
    Cursors parts = children_of(l->arena, declaration);
    for (int i = 0; i < parts.count && clang_isAttribute(parts.items[i].kind); i++) {
        CXCursor attribute = parts.items[i];
        if (attribute.kind == CXCursor_CUDASharedAttr)
            return clang_Cursor_hasVarDeclExternalStorage(declaration) == 1 ? STORAGE_DYNAMIC_SHARED
                                                                            : STORAGE_SHARED;
        if (attribute.kind == CXCursor_AnnotateAttr && is_named(attribute, "managed"))
            return STORAGE_MANAGED;
        if (attribute.kind == CXCursor_AnnotateAttr && is_named(attribute, "shared"))
            return STORAGE_SHARED;
        if (attribute.kind == CXCursor_CUDAConstantAttr)
            storage = STORAGE_CONSTANT;
        else if (attribute.kind == CXCursor_CUDADeviceAttr && storage == STORAGE_GLOBAL)
            storage = STORAGE_DEVICE;
    }
    return storage;
}

static bool is_static_in_device_code(CXCursor declaration) {
    CXCursor function = clang_getCursorSemanticParent(declaration);
    return is_function(function) && clang_Cursor_getStorageClass(declaration) == CX_SC_Static &&
           !has_child(function, CXCursor_CUDAHostAttr) &&
           (has_child(function, CXCursor_CUDAGlobalAttr) ||
            has_child(function, CXCursor_CUDADeviceAttr));
}

// Clang drops an initialiser that names something undeclared, and ends the declaration before it.
static bool has_lost_initializer(Lowering *l, CXCursor declaration) {
    if (!l->errors->len || declaration.kind != CXCursor_VarDecl ||
        !clang_Cursor_isNull(clang_Cursor_getVarDeclInitializer(declaration)))
        return false;
    Span extent = span_of_extent(&l->source, declaration);
    Tokens after = tokens_from_span(&l->source, l->arena,
                                    (Span){extent.file, extent.end_line, extent.end_column,
                                           extent.end_line, extent.end_column});
    return tokens_at(&after, "=") || tokens_at(&after, "{") || tokens_at(&after, "(");
}

IrVariable *global_for(Lowering *l, CXCursor declaration) {
    Global *global = g_hash_table_lookup(l->globals, declaration_key(declaration));
    if (global)
        return &global->ir;
    global = ARENA_NEW(l->unit->arena, Global);
    g_hash_table_insert(l->globals, declaration_key(declaration), global);
    g_ptr_array_add(l->unit->globals, global);

    CXCursor definition = clang_getCursorDefinition(declaration);
    bool has_definition = !clang_Cursor_isNull(definition);
    global->initializer = clang_Cursor_getVarDeclInitializer(definition);
    if (clang_Cursor_isNull(global->initializer))
        global->initializer = clang_Cursor_getVarDeclInitializer(declaration);
    bool has_initializer = !clang_Cursor_isNull(global->initializer);
    declaration = has_definition ? definition : declaration;

    IrVariable *variable = &global->ir;
    Type *type = declared_type(l, declaration);
    if (declaration.kind == CXCursor_NonTypeTemplateParameter)
        type = qualified_copy(l, type, true, false);
    variable->name = take_string(l->unit->arena, clang_getCursorSpelling(declaration));
    variable->type = &type->ir;
    variable->span = span_of_name(&l->source, declaration);
    variable->storage = storage_of(l, declaration);
    if (variable->storage == STORAGE_GLOBAL && is_static_in_device_code(declaration))
        variable->storage = STORAGE_DEVICE;
    bool is_shared = storage_is_shared(variable->storage);
    variable->identity = identity_of(l, declaration);
    // nvcc links device variables apart from the host's, so a host file may use the same name.
    if (variable->storage == STORAGE_DEVICE || variable->storage == STORAGE_CONSTANT)
        variable->identity = arena_printf(l->unit->arena, "%s@device", variable->identity);
    variable->alignment = declared_alignment(l, declaration);
    variable->is_external = !is_shared && !is_in_library(declaration) &&
                            clang_getCursorLinkage(declaration) == CXLinkage_External;
    // In C, `int n;` is only a tentative definition.
    bool is_tentative = l->is_c && clang_Cursor_hasVarDeclExternalStorage(declaration) != 1;
    variable->is_defined = (has_definition || has_initializer || is_tentative) && !is_shared &&
                           !is_in_library(declaration) && type != l->unknown_type &&
                           !is_large_table(l, type, global->initializer) &&
                           !has_lost_initializer(l, declaration);
    variable->is_function_static = clang_getCursorLinkage(declaration) == CXLinkage_NoLinkage;
    if (variable->is_defined && has_initializer)
        g_queue_push_tail(&l->pending_globals, global);
    return variable;
}

void lower_global_initializer(Lowering *l, IrVariable *variable) {
    Body body;
    begin_body(l, &body, NULL);
    body.span = body.scope = variable->span;
    variable->initializer = initialize(l, make_address(l, variable), as_type(variable->type),
                                       ((Global *)variable)->initializer);
    variable->initializer_local_count = body.local_count;
    // A static local may start from its function's arguments, which are out of reach here.
    if (body.reads_foreign_local) {
        variable->initializer = NULL;
        variable->is_defined = false;
    }
    end_body(l);
}

static void name_local(Lowering *l, CXCursor declaration, IrVariable *variable) {
    const char *name = take_string(l->unit->arena, clang_getCursorSpelling(declaration));
    variable->name = *name ? name : NULL;
    variable->span = span_of_name(&l->source, declaration);
    g_hash_table_insert(l->body->locals, declaration_key(declaration), variable);
    g_ptr_array_add(l->body->named, variable);
}

IrVariable *declare_local(Lowering *l, CXCursor declaration, Type *type) {
    IrVariable *variable = new_local(l, NULL, type);
    name_local(l, declaration, variable);
    IrStmt *statement = make_stmt(l, STMT_DECLARE, NULL);
    statement->variable = variable;
    emit(l, statement);
    return variable;
}

Operand variable_place(Lowering *l, IrVariable *variable) {
    return variable->type->is_reference
               ? dereference(l, make_read(l, variable))
               : as_place(make_address(l, variable), as_type(variable->type));
}

// The instance of the user's `get<index>` that clang has chosen for a type like a tuple; or NULL.
static Function *find_getter(Lowering *l, Type *whole, int index, Type *type) {
    type = type->ir.is_reference ? element_of(type) : type;
    for (guint i = 0; !whole->ir.library_name && i < l->getters->len; i++) {
        CXCursor getter = g_array_index(l->getters, CXCursor, i);
        if (clang_Cursor_getNumArguments(getter) != !has_this(getter) ||
            clang_Cursor_getTemplateArgumentKind(getter, 0) != CXTemplateArgumentKind_Integral ||
            clang_Cursor_getTemplateArgumentValue(getter, 0) != index)
            continue;
        CXType owner = clang_getCursorType(has_this(getter) ? clang_getCursorSemanticParent(getter)
                                                            : clang_Cursor_getArgument(getter, 0));
        if (lower_type(l, clang_getNonReferenceType(clang_getCanonicalType(owner)))->unqualified ==
                whole->unqualified &&
            lower_type(l, clang_getNonReferenceType(
                              clang_getCanonicalType(clang_getCursorResultType(getter))))
                    ->unqualified == type->unqualified)
            return function_for(l, getter);
    }
    return NULL;
}

static Operand binding_place(Lowering *l, Operand whole, int index, Type *type) {
    Function *getter = find_getter(l, whole.type, index, type);
    if (getter)
        return call_with(l, getter, &whole, 1);
    if (is_library_type(whole.type, "std::array"))
        whole = member_place(l, whole.expr, &record_of(l, whole.type)->members[0]);
    if (whole.type->ir.kind == TYPE_ARRAY)
        return dereference(l, make_index(l, value_of(l, whole), make_int(l, l->int_type, index)));
    const Record *record = record_of(l, whole.type);
    int first = 0;
    while (first < record->member_count && record->members[first].is_base)
        first++;
    if (first + index < record->member_count) {
        Operand field = member_place(l, whole.expr, &record->members[first + index]);
        return field.type->ir.is_reference ? dereference(l, value_of(l, field)) : field;
    }
    for (int i = 0; i < first && first == record->member_count; i++)
        if (!is_empty_struct(l, record->members[i].type))
            return binding_place(l, member_place(l, whole.expr, &record->members[i]), index, type);
    Type *tuple = reference_to(l, whole.type);
    Function *get = new_function(l, "std::get", reference_to(l, type), &tuple, 1);
    get->ir.is_library = true;
    get->ir.template_integer = index;
    return call_with(l, get, &whole, 1);
}

// The names of a structured binding become references into the whole.
void bind_names(Lowering *l, CXCursor declaration, IrVariable *whole) {
    Cursors parts = children_of(l->body->arena, declaration);
    for (int i = 0, index = 0; i < parts.count; i++) {
        if (parts.items[i].kind != CXCursor_UnexposedDecl)
            continue;
        Type *type = type_of(l, parts.items[i]);
        Operand part = is_aggregate(variable_place(l, whole).type)
                           ? binding_place(l, variable_place(l, whole), index++, type)
                           : variable_place(l, new_local(l, NULL, l->unknown_type));
        IrVariable *name = declare_local(l, parts.items[i], reference_to(l, part.type));
        emit_effect(l, initialize_from(l, make_address(l, name), as_type(name->type), part));
    }
}

static bool is_automatic(CXCursor declaration) {
    return clang_Cursor_hasVarDeclGlobalStorage(declaration) != 1;
}

// A static pointer often starts from its function's arguments. It is null until then.
static void initialize_on_first_iteration(Lowering *l, IrVariable *variable) {
    guint first = l->body->temporaries->len;
    IrExpr *effect = initialize(l, make_address(l, variable), as_type(variable->type),
                                ((Global *)variable)->initializer);
    IrExpr *nothing = make_int(l, l->void_type, 0);
    emit_effect(l, make_choice(l, l->void_type,
                               make_unary(l, EXPR_CAST, l->bool_type, make_read(l, variable)),
                               nothing, then(l, end_full_expression(l, first, effect), nothing)));
}

void lower_declaration(Lowering *l, CXCursor declaration) {
    bool is_binding = declaration.kind == CXCursor_UnexposedDecl &&
                      has_child(declaration, CXCursor_UnexposedDecl);
    if (declaration.kind != CXCursor_VarDecl && !is_binding)
        return;
    // Every use of a folded constant is its value.
    if (fold_variable(l, declaration))
        return;
    if (!is_automatic(declaration) || storage_is_shared(storage_of(l, declaration))) {
        IrVariable *variable = global_for(l, declaration);
        g_ptr_array_add(l->body->named, variable);
        if (as_type(variable->type) == l->unknown_type)
            note_damage(l, variable->span);
        else if (variable->storage == STORAGE_GLOBAL && variable->type->kind == TYPE_POINTER &&
                 !variable->type->is_reference && g_queue_remove(&l->pending_globals, variable))
            initialize_on_first_iteration(l, variable);
        return;
    }
    Type *type = declared_type(l, declaration);
    IrVariable *variable = declare_local(l, declaration, type);
    CXCursor initializer = clang_Cursor_getVarDeclInitializer(declaration);
    Span outer = l->body->span, extent = span_of_extent(&l->source, declaration);
    l->body->span = extent;
    bool is_broken = type == l->unknown_type && !l->body->is_pattern;
    if (is_broken || error_within(l->body->errors, extent) ||
        has_lost_initializer(l, declaration)) {
        emit_effect(l, make_damaged(l, outer, l->void_type));
    } else if (!clang_Cursor_isNull(initializer)) {
        guint first = l->body->temporaries->len;
        IrExpr *effect = initialize(l, make_address(l, variable), type, initializer);
        if (type->ir.is_reference || is_library_type(type, "std::initializer_list"))
            extend_temporaries(l, first);
        emit_effect(l, end_full_expression(l, first, effect));
    }
    destroy_at_scope_exit(l, variable);
    if (is_binding)
        bind_names(l, declaration, variable);
    l->body->span = outer;
}

// A lambda or a local class may read a constant of the function around it without capturing it.
static Operand lower_foreign(Lowering *l, CXCursor declaration) {
    Type *type = declared_type(l, declaration);
    CXCursor initializer = clang_Cursor_getVarDeclInitializer(declaration);
    if (l->body->function && declaration.kind == CXCursor_VarDecl && type->ir.is_const &&
        !clang_Cursor_isNull(initializer)) {
        IrVariable *copy = new_local(l, NULL, type);
        g_hash_table_insert(l->body->locals, declaration_key(declaration), copy);
        IrExpr *effect = initialize(l, make_address(l, copy), type, initializer);
        g_hash_table_remove(l->body->locals, declaration_key(declaration));
        return as_place(then(l, effect, make_address(l, copy)), type);
    }
    l->body->reads_foreign_local = true;
    return variable_place(l, new_local(l, NULL, type));
}

Operand lower_variable(Lowering *l, CXCursor declaration) {
    void *key = declaration_key(declaration);
    IrVariable *local = g_hash_table_lookup(l->body->locals, key);
    if (local)
        return variable_place(l, local);
    IrExpr *constant = fold_variable(l, declaration);
    if (constant)
        return as_value(constant);
    Operand captured;
    if (find_capture(l, key, &captured))
        return captured;
    if (declaration.kind == CXCursor_NonTypeTemplateParameter || !is_automatic(declaration) ||
        g_hash_table_contains(l->globals, key))
        return variable_place(l, global_for(l, declaration));
    return lower_foreign(l, declaration);
}
