// Functions as their callers see them.
#include "lint/front/lower/attributes.h"

#include <string.h>

// Local names get the unit's path. The few that still clash, such as the lambdas of one macro, get
// a number.
static const char *unique_identity(Lowering *l, const char *identity, bool is_external) {
    Arena *arena = l->unit->arena;
    char *unique = is_external ? arena_strdup(arena, identity)
                               : arena_printf(arena, "%s:%s", l->unit->file, identity);
    guint uses = GPOINTER_TO_UINT(g_hash_table_lookup(l->identities, unique));
    g_hash_table_insert(l->identities, unique, GUINT_TO_POINTER(uses + 1));
    return uses ? arena_printf(arena, "%s#%u", unique, uses) : unique;
}

const char *identity_of(Lowering *l, CXCursor declaration) {
    return unique_identity(l, take_string(l->arena, clang_getCursorUSR(declaration)),
                           clang_getCursorLinkage(declaration) == CXLinkage_External);
}

static Function *allocate_function(Lowering *l, const char *name, Type *result, int count) {
    Function *function = ARENA_NEW(l->unit->arena, Function);
    function->ir.name = arena_strdup(l->unit->arena, name);
    function->ir.unit = l->unit;
    function->ir.result_type = &result->ir;
    function->ir.parameters = ARENA_ARRAY(l->unit->arena, IrVariable *, count);
    function->cursor = clang_getNullCursor();
    function->synthesis = SPECIAL_NONE;
    function->callees = arena_list(l->arena);
    g_ptr_array_add(l->unit->functions, function);
    return function;
}

static IrVariable *add_parameter(Lowering *l, IrFunction *function, const char *name, Type *type) {
    IrVariable *parameter = ARENA_NEW(l->unit->arena, IrVariable);
    *parameter = (IrVariable){.name = name && *name ? name : NULL,
                              .type = &type->ir,
                              .span = function->span,
                              .slot = function->local_count++};
    function->parameters[function->parameter_count++] = parameter;
    return parameter;
}

// One that has no declaration for libclang to show.
Function *new_function(Lowering *l, const char *name, Type *result, Type *const *parameters,
                       int count) {
    Function *function = allocate_function(l, name, result, count);
    function->ir.identity = unique_identity(l, name, false);
    function->ir.is_host = function->ir.is_device = true;
    for (int i = 0; i < count; i++)
        add_parameter(l, &function->ir, NULL, parameters[i]);
    return function;
}

Function *library_function(Lowering *l, const char *name, Type *result, Type *object) {
    char *key = arena_printf(l->arena, "%s %p %p", name, (void *)result, (void *)object);
    Function *function = g_hash_table_lookup(l->library_functions, key);
    if (!function) {
        Type *self = object ? pointer_to(l, object) : NULL;
        function = new_function(l, name, result, &self, object ? 1 : 0);
        function->ir.is_library = true;
        function->ir.is_method = object;
        g_hash_table_insert(l->library_functions, key, function);
    }
    return function;
}

Function *unseen_constructor(Lowering *l, Type *type) {
    const char *name = special_name(l, record_of(l, type), SPECIAL_CONSTRUCT);
    Function *function = library_function(l, name, l->void_type, type->unqualified);
    function->ir.is_library = type->ir.library_name;
    function->ir.is_constructor = true;
    return function;
}

static bool never_returns(Lowering *l, const Function *function) {
    // Device code declares these without the attribute.
    static const char *const names[] = {"__assert_fail", "__assertfail", "__trap", NULL};
    if (function->ir.is_library && g_strv_contains(names, function->ir.name))
        return true;
    CXType type = clang_getCanonicalType(clang_getCursorType(function->cursor));
    const char *spelling = take_string(l->arena, clang_getTypeSpelling(type));
    return strstr(strrchr(spelling, ',') ? strrchr(spelling, ',') : spelling, "((noreturn))");
}

static void read_attributes(Lowering *l, Function *function, CXCursor declaration) {
    IrFunction *ir = &function->ir;
    Cursors parts = children_of(l->arena, declaration);
    for (int i = 0; i < parts.count; i++) {
        ir->is_kernel |= parts.items[i].kind == CXCursor_CUDAGlobalAttr;
        ir->is_device |= parts.items[i].kind == CXCursor_CUDADeviceAttr;
        ir->is_host |= parts.items[i].kind == CXCursor_CUDAHostAttr;
        if (parts.items[i].kind == CXCursor_AnnotateAttr && !function->is_pattern)
            read_kernel_shape(l, declaration, parts.items[i], ir);
        if (parts.items[i].kind != CXCursor_UnexposedAttr)
            continue;
        Tokens name = tokens_from(&l->source, l->arena, parts.items[i]);
        ir->is_noreturn |= tokens_at(&name, "noreturn") || tokens_at(&name, "_Noreturn");
        if (strstr(name.text, "launch_bounds") && !function->is_pattern)
            ir->launch_bound = launch_bound_of(l, declaration, parts.items[i]);
    }
    function->has_no_side = !ir->is_kernel && !ir->is_device && !ir->is_host;
    ir->is_host |= function->has_no_side;
    ir->is_device |= ir->is_kernel;
    ir->is_noreturn |= ir->result_type->kind == TYPE_VOID && never_returns(l, function);
}

// Clang declares its builtins where they are first used.
static bool is_builtin(const char *name) {
    return g_str_has_prefix(name, "__");
}

Cursors parameters_of(Lowering *l, CXCursor function) {
    int count = clang_Cursor_getNumArguments(function);
    Cursors parameters = count < 0 ? children_of(l->arena, function)
                                   : (Cursors){ARENA_ARRAY(l->arena, CXCursor, count), count};
    for (int i = 0; i < count; i++)
        parameters.items[i] = clang_Cursor_getArgument(function, i);
    int kept = 0;
    for (int i = 0; i < parameters.count; i++)
        if (parameters.items[i].kind == CXCursor_ParmDecl)
            parameters.items[kept++] = parameters.items[i];
    parameters.count = kept;
    return parameters;
}

// Clang keeps no body for a template instance that has an error.
static void note_failed_instance(Lowering *l, Function *function) {
    CXCursor pattern =
        clang_getCursorDefinition(clang_getSpecializedCursorTemplate(function->cursor));
    if (clang_Cursor_isNull(pattern))
        return;
    Span extent = span_of_extent(&l->source, pattern);
    function->ir.is_damaged =
        clang_isInvalidDeclaration(function->cursor) || error_within(l->errors, extent);
    if (function->ir.is_damaged)
        function->flaw = explain_damage(l, extent);
}

static bool holds_pointer(const Record *record) {
    for (int i = 0; i < record->member_count; i++)
        if (record->members[i].type->ir.kind == TYPE_POINTER)
            return true;
    return false;
}

// One that holds no pointer reaches only the items that it is given.
static void note_unchosen_operator(Lowering *l, const Record *record) {
    static const IrGap flaw = {.cause = "only a library calls it, and it is generic or overloaded",
                               .cure = "give it one `operator()` with named parameter types"};
    for (int i = 0; i < record->declarations.count && holds_pointer(record); i++) {
        CXCursor method = record->declarations.items[i];
        if (is_named(method, "operator()") && has_child(method, CXCursor_CUDADeviceAttr)) {
            add_gap(l, span_of_name(&l->source, record->cursor), "this functor", &flaw);
            return;
        }
    }
}

// A library's bodies are not lowered, so nothing else leads to the functor that it calls.
static void find_call_operator(Lowering *l, Type *type, bool runs_on_device) {
    type = (type->ir.is_reference ? element_of(type) : type)->unqualified;
    if (type->ir.kind != TYPE_STRUCT || type->ir.library_name || type->ir.call_operator)
        return;
    const Record *record = record_of(l, type);
    Cursors methods = methods_of(l, record);
    int found = -1, count = 0;
    for (int i = 0; i < methods.count; i++) {
        if (!is_named(methods.items[i], "operator()"))
            continue;
        count++;
        found = is_function(methods.items[i]) ? i : found;
    }
    if (found >= 0 && count == 1)
        type->ir.call_operator = &function_for(l, methods.items[found])->ir;
    else if (count > 0 && runs_on_device)
        note_unchosen_operator(l, record);
    else if (record->is_closure)
        take_generic_instances(l, record);
}

bool is_vendored_file(const Lowering *l, const char *file) {
    return file && search_is_lowered_library(l->unit->file, file);
}

static bool may_change_while_const(Lowering *l, Type *type) {
    while (type->ir.kind == TYPE_ARRAY)
        type = element_of(type);
    const Record *record = record_of(l, type);
    for (int i = 0; i < record->member_count; i++)
        if (clang_CXXField_isMutable(record->members[i].cursor) ||
            may_change_while_const(l, record->members[i].type))
            return true;
    return record->is_broken;
}

static Function *describe_function(Lowering *l, CXCursor cursor, bool has_this) {
    Cursors parameters = parameters_of(l, cursor);
    Type *result = lower_type(l, clang_getCursorResultType(cursor));
    Function *function =
        allocate_function(l, qualified_name(l->arena, cursor), result, parameters.count + 1);
    IrFunction *ir = &function->ir;
    bool is_defined = clang_isCursorDefinition(cursor);
    function->cursor = cursor;
    function->is_pattern = cursor.kind == CXCursor_FunctionTemplate;
    ir->identity = identity_of(l, cursor);
    ir->span = span_of_name(&l->source, cursor);
    ir->is_external = clang_getCursorLinkage(cursor) == CXLinkage_External;
    ir->is_inline = clang_Cursor_isFunctionInlined(cursor);
    ir->is_instance = !clang_Cursor_isNull(clang_getSpecializedCursorTemplate(cursor));
    ir->is_library =
        is_in_library(cursor) ||
        (!is_defined && (is_in_library(clang_getCanonicalCursor(cursor)) || is_builtin(ir->name)));
    ir->is_vendored = !ir->is_library && is_vendored_file(l, ir->span.file);
    ir->is_method = has_this;
    ir->is_constructor = cursor.kind == CXCursor_Constructor;
    CXCursor parent = clang_getCursorSemanticParent(cursor);
    ir->is_member = is_struct(parent);
    if (ir->is_library)
        ir->template_integer = first_integer_argument(cursor);
    if (ir->is_library && !ir->template_integer && is_struct(parent))
        ir->template_integer = first_integer_argument(parent);
    read_attributes(l, function, cursor);
    if (has_this)
        add_parameter(
            l, ir, "this",
            pointer_to(l, qualified_copy(l, type_of(l, parent),
                                         !ir->is_library && !is_defined &&
                                             clang_CXXMethod_isConst(cursor) &&
                                             !may_change_while_const(l, type_of(l, parent)),
                                         false)));
    for (int i = 0; i < parameters.count; i++) {
        CXCursor parameter = parameters.items[i];
        const char *name = take_string(l->unit->arena, clang_getCursorSpelling(parameter));
        add_parameter(l, ir, name, declared_type(l, parameter))->span =
            span_of_name(&l->source, parameter);
    }
    bool is_parallel =
        g_str_has_prefix(ir->name, "thrust::") || g_str_has_prefix(ir->name, "cub::");
    for (int i = 0; i < ir->parameter_count && ir->is_library; i++)
        find_call_operator(l, as_type(ir->parameters[i]->type), is_parallel);
    if (!ir->is_library && is_struct(parent))
        function->owner = record_of(l, type_of(l, parent));
    if (!ir->is_library && is_defined)
        g_queue_push_tail(&l->pending_functions, function);
    if (!ir->is_library && !is_defined)
        note_failed_instance(l, function);
    return function;
}

bool has_this(CXCursor function) {
    return function.kind != CXCursor_FunctionDecl && function.kind != CXCursor_FunctionTemplate &&
           !clang_CXXMethod_isStatic(function);
}

Function *function_for(Lowering *l, CXCursor declaration) {
    void *key = declaration_key(declaration);
    Function *function = g_hash_table_lookup(l->functions, key);
    if (!function) {
        CXCursor definition = clang_getCursorDefinition(declaration);
        function = describe_function(l, clang_Cursor_isNull(definition) ? declaration : definition,
                                     has_this(declaration));
        g_hash_table_insert(l->functions, key, function);
    }
    return function;
}

// What a lambda without captures converts to.
Function *as_free_function(Lowering *l, Record *closure) {
    if (!closure->free_function)
        closure->free_function = describe_function(l, call_operator_of(closure), false);
    return closure->free_function;
}

static bool overrides(CXCursor method, void *base_key) {
    if (declaration_key(method) == base_key)
        return true;
    CXCursor *overridden;
    unsigned count;
    clang_getOverriddenCursors(method, &overridden, &count);
    bool is_found = false;
    for (unsigned i = 0; i < count && !is_found; i++)
        is_found = overrides(overridden[i], base_key);
    clang_disposeOverriddenCursors(overridden);
    return is_found;
}

// The callee of a virtual call: the only implementation in the unit, or else unseen code.
Function *dispatch(Lowering *l, CXCursor method) {
    Function *declared = function_for(l, method);
    if (declared->dispatched || declared->ir.is_library)
        return declared->dispatched ? declared->dispatched : declared;
    Function *only = clang_CXXMethod_isPureVirtual(method) ? NULL : declared;
    bool has_rivals = false;
    for (guint i = 0; i < l->virtual_methods->len; i++) {
        CXCursor candidate = g_array_index(l->virtual_methods, CXCursor, i);
        if (clang_CXXMethod_isPureVirtual(candidate) ||
            !overrides(candidate, declaration_key(method)))
            continue;
        Function *implementation = function_for(l, candidate);
        int64_t offset = 0;
        if (implementation->owner && declared->owner)
            find_base(l, implementation->owner->type, declared->owner->type, &offset);
        has_rivals |= offset || (only && only != implementation);
        only = implementation;
    }
    if (!only || has_rivals) {
        only = new_function(l, declared->ir.name, as_type(declared->ir.result_type), NULL, 0);
        only->ir.span = declared->ir.span;
        only->ir.is_method = true;
        only->ir.parameters = declared->ir.parameters;
        only->ir.parameter_count = only->ir.local_count = declared->ir.parameter_count;
    }
    return declared->dispatched = only;
}

// `operand` is the type of its first parameter, or NULL for any.
CXCursor find_free_operator(Lowering *l, const char *name, int parameter_count, Type *operand) {
    for (guint i = 0; i < l->free_operators->len; i++) {
        CXCursor candidate = g_array_index(l->free_operators, CXCursor, i);
        if (!is_named(candidate, name) ||
            clang_Cursor_getNumArguments(candidate) != parameter_count)
            continue;
        Type *first = type_of(l, clang_Cursor_getArgument(candidate, 0));
        first = first->ir.is_reference ? element_of(first) : first;
        if (!operand || first->unqualified == operand->unqualified)
            return candidate;
    }
    return clang_getNullCursor();
}
