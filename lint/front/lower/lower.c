// Finds what the user's files declare, and lowers all that it leads to.
#include "lint/front/lower/lowering.h"

#include "lint/front/lower/simplify.h"

#include <string.h>

typedef struct {
    Lowering *lowering;
    GArray *roots, *kernel_templates; // of CXCursor
    GHashTable *instantiated;         // the locations of kernel templates that have an instance
} Survey;

static GArray *new_cursor_list(Arena *arena) {
    return arena_adopt(arena, g_array_new(FALSE, FALSE, sizeof(CXCursor)),
                       (GDestroyNotify)g_array_unref);
}

void add_instance_method(Lowering *l, CXCursor record, CXCursor method) {
    GArray *methods = g_hash_table_lookup(l->instance_methods, declaration_key(record));
    if (!methods) {
        methods = new_cursor_list(l->arena);
        g_hash_table_insert(l->instance_methods, declaration_key(record), methods);
    }
    for (guint i = 0; i < methods->len; i++)
        if (clang_equalCursors(g_array_index(methods, CXCursor, i), method))
            return;
    g_array_append_val(methods, method);
}

static bool is_in_template(CXCursor declaration) {
    CXCursor scope = clang_getCursorSemanticParent(declaration);
    while (is_struct(scope))
        scope = clang_getCursorSemanticParent(scope);
    return scope.kind == CXCursor_ClassTemplate ||
           scope.kind == CXCursor_ClassTemplatePartialSpecialization;
}

static bool is_in_main_file(Lowering *l, CXCursor cursor) {
    return span_of_name(&l->source, cursor).file == l->unit->file;
}

static bool lowers_only_sites(const Lowering *l) {
    return l->account->ledger->sought || l->account->makes_up;
}

// What only this unit can call is lowered when something does, unless it may hold a launch.
static bool is_root(Lowering *l, CXCursor function, const char *name) {
    if (holds_wanted_site(l, span_of_extent(&l->source, function)))
        return true;
    if (lowers_only_sites(l) || g_str_has_prefix(name, TRIAL_PREFIX))
        return false;
    if (has_child(function, CXCursor_CUDAGlobalAttr))
        return true;
    if (!clang_Cursor_isNull(clang_getSpecializedCursorTemplate(function)))
        return !has_child(function, CXCursor_CUDADeviceAttr) &&
               !is_vendored_file(l, span_of_name(&l->source, function).file);
    return is_in_main_file(l, function) ||
           (clang_getCursorLinkage(function) == CXLinkage_External &&
            !clang_Cursor_isFunctionInlined(function));
}

static char *template_key(Lowering *l, CXCursor function) {
    Span span = span_of_name(&l->source, function);
    return arena_printf(l->arena, "%s:%d:%d", span.file, span.line, span.column);
}

static void add_overload(Lowering *l, const char *name, CXCursor function) {
    GArray *overloads = g_hash_table_lookup(l->named_functions, name);
    if (!overloads)
        g_hash_table_insert(l->named_functions, (void *)name,
                            overloads = new_cursor_list(l->arena));
    g_array_append_val(overloads, function);
}

static void survey_function(Survey *survey, CXCursor function) {
    Lowering *l = survey->lowering;
    char *name = take_string(l->arena, clang_getCursorSpelling(function));
    bool is_kernel = has_child(function, CXCursor_CUDAGlobalAttr);

    if (is_kernel)
        g_hash_table_add(l->kernel_names, name);
    if (l->errors->len) {
        FunctionExtent extent = {function, span_of_extent(&l->source, function), name,
                                 function.kind == CXCursor_FunctionTemplate ||
                                     is_in_template(function)};
        g_array_append_val(l->function_extents, extent);
    }
    if ((function.kind == CXCursor_FunctionTemplate || is_in_template(function)) &&
        clang_isCursorDefinition(function))
        g_array_append_val(l->templates, function);
    if (function.kind == CXCursor_FunctionTemplate) {
        if (is_kernel && clang_isCursorDefinition(function))
            g_array_append_val(survey->kernel_templates, function);
        return;
    }
    if (is_in_template(function))
        return;
    CXCursor parent = clang_getCursorSemanticParent(function);
    if (is_struct(parent) && !clang_Cursor_isNull(clang_getSpecializedCursorTemplate(function)))
        add_instance_method(l, parent, function);
    if (g_str_equal(name, "get") && clang_Cursor_getNumTemplateArguments(function) > 0)
        g_array_append_val(l->getters, function);
    if (clang_CXXMethod_isVirtual(function))
        g_array_append_val(l->virtual_methods, function);
    if (function.kind == CXCursor_FunctionDecl && g_str_has_prefix(name, "operator"))
        g_array_append_val(l->free_operators, function);
    else if (function.kind == CXCursor_FunctionDecl && !is_kernel && l->errors->len)
        add_overload(l, name, function);
    if (!clang_isCursorDefinition(function) || clang_CXXMethod_isDefaulted(function) ||
        clang_CXXMethod_isDeleted(function))
        return;
    if (is_kernel)
        g_hash_table_add(survey->instantiated, template_key(l, function));
    // The instance of a generic lambda needs the captures that its maker finds.
    bool is_lambda =
        is_struct(parent) && g_str_has_suffix(qualified_name(l->arena, parent), "lambda");
    if (!is_lambda && is_root(l, function, name))
        g_array_append_val(survey->roots, function);
}

// A name with two meanings is given none, since the table knows nothing of scopes.
static void add_named_global(Lowering *l, CXCursor cursor) {
    char *name = take_string(l->arena, clang_getCursorSpelling(cursor));
    CXCursor *earlier = g_hash_table_lookup(l->named_globals, name);
    if (!earlier)
        g_hash_table_insert(l->named_globals, name, arena_copy(l->arena, &cursor, sizeof cursor));
    else if (!clang_equalCursors(clang_getCanonicalCursor(*earlier),
                                 clang_getCanonicalCursor(cursor)))
        *earlier = clang_getNullCursor();
}

static bool runs_own_code(CXCursor cursor) {
    if (cursor.kind != CXCursor_CallExpr)
        return false;
    CXCursor callee = clang_getCursorReferenced(cursor);
    return starts_launch(cursor) ||
           (!is_in_library(callee) && !clang_CXXMethod_isDefaulted(callee));
}

// static Setup setup;
// Nothing names it, but its constructor runs before main.
static bool initializer_has_effects(CXCursor variable) {
    CXCursor initializer = clang_Cursor_getVarDeclInitializer(variable);
    int64_t value;
    return !clang_Cursor_isNull(initializer) && !has_child(variable, CXCursor_CUDADeviceAttr) &&
           !has_child(variable, CXCursor_CUDAConstantAttr) &&
           contains(initializer, runs_own_code) &&
           (contains(initializer, starts_launch) || !evaluate_integer(initializer, &value));
}

static void survey_variable(Survey *survey, CXCursor variable) {
    Lowering *l = survey->lowering;
    if (is_in_template(variable))
        return;
    add_named_global(l, variable);
    if (variable.kind != CXCursor_VarDecl || lowers_only_sites(l) ||
        is_vendored_file(l, span_of_name(&l->source, variable).file) ||
        !clang_Cursor_isNull(
            clang_getSpecializedCursorTemplate(clang_getCursorSemanticParent(variable))) ||
        !(clang_isCursorDefinition(variable) ||
          (l->is_c && !clang_Cursor_hasVarDeclExternalStorage(variable))))
        return;
    if (clang_getCursorLinkage(variable) == CXLinkage_External || initializer_has_effects(variable))
        g_array_append_val(survey->roots, variable);
}

static enum CXChildVisitResult survey_declaration(CXCursor cursor, CXCursor parent, void *survey) {
    (void)parent;
    Lowering *l = ((Survey *)survey)->lowering;
    if (cursor.kind == CXCursor_MacroDefinition && !is_in_library(cursor)) {
        add_named_global(l, cursor);
        if (l->errors->len)
            note_macro(l, cursor);
    }
    if (is_function(cursor) && is_in_library(cursor) &&
        !clang_Cursor_isNull(clang_getSpecializedCursorTemplate(cursor)))
        g_array_append_val(l->library_instances, cursor);
    if (!clang_isDeclaration(cursor.kind) || is_in_library(cursor))
        return CXChildVisit_Continue;
    if (is_function(cursor) || cursor.kind == CXCursor_FunctionTemplate)
        survey_function(survey, cursor);
    else if (cursor.kind == CXCursor_VarDecl || cursor.kind == CXCursor_EnumConstantDecl)
        survey_variable(survey, cursor);
    else if (is_struct(cursor) || cursor.kind == CXCursor_Namespace ||
             cursor.kind == CXCursor_LinkageSpec || cursor.kind == CXCursor_EnumDecl ||
             cursor.kind == CXCursor_FriendDecl || cursor.kind == CXCursor_ClassTemplate ||
             cursor.kind == CXCursor_ClassTemplatePartialSpecialization)
        return CXChildVisit_Recurse;
    return CXChildVisit_Continue;
}

static bool awaits_captures(const Function *function) {
    return function->owner && function->owner->is_closure && !function->owner->has_captures;
}

static void lower_pending(Lowering *l) {
    guint postponed = 0;
    for (;;) {
        IrVariable *global = g_queue_pop_head(&l->pending_globals);
        Function *function = global ? NULL : g_queue_pop_head(&l->pending_functions);
        if (global) {
            lower_global_initializer(l, global);
        } else if (!function) {
            return;
        } else if (awaits_captures(function) && postponed++ < l->pending_functions.length) {
            g_queue_push_tail(&l->pending_functions, function);
        } else {
            postponed = 0;
            lower_body(l, function);
        }
    }
}

static void lower_declarations(Lowering *l) {
    Survey survey = {l, new_cursor_list(l->arena), new_cursor_list(l->arena),
                     arena_name_table(l->arena)};
    clang_visitChildren(clang_getTranslationUnitCursor(l->source.parsed), survey_declaration,
                        &survey);
    for (guint i = 0; i < survey.roots->len; i++) {
        CXCursor root = g_array_index(survey.roots, CXCursor, i);
        if (root.kind == CXCursor_VarDecl)
            global_for(l, root);
        else
            function_for(l, root);
    }
    GHashTable *wanted = names_in_broken_code(l);
    for (guint i = 0; i < survey.kernel_templates->len && !l->account->makes_up; i++) {
        CXCursor pattern = g_array_index(survey.kernel_templates, CXCursor, i);
        // A header's templates may be meant for other files, unless this one lost its instances.
        if (!g_hash_table_contains(survey.instantiated, template_key(l, pattern)) &&
            ((l->account->ledger->sought ? holds_wanted_site(l, span_of_extent(&l->source, pattern))
                                         : is_in_main_file(l, pattern)) ||
             g_hash_table_contains(wanted,
                                   take_string(l->arena, clang_getCursorSpelling(pattern)))))
            function_for(l, pattern);
    }
    lower_pending(l);
}

static IrUnit *lower_parse(CXTranslationUnit parsed, const char *file, int arch, Account *account,
                           bool is_host_pass) {
    Arena *arena = arena_new();
    IrUnit *unit = ir_unit_new(file, arch);
    const char *main_name = take_string(arena, clang_getTranslationUnitSpelling(parsed));
    Lowering l = {
        .unit = unit,
        .arena = arena,
        .source = {.parsed = parsed,
                   .main_file = clang_getFile(parsed, main_name),
                   .main_path = unit->file,
                   .paths = arena_table(arena),
                   .files = arena_table(arena),
                   .texts = arena_table(arena),
                   .arena = arena},
        .account = account,
        .launch_places = g_array_new(false, false, sizeof(Span)),
        .templates = new_cursor_list(arena),
        .is_host_pass = is_host_pass,
        .is_c = g_str_has_suffix(file, ".c"),
        .types = arena_table(arena),
        .functions = arena_table(arena),
        .globals = arena_table(arena),
        .constants = arena_table(arena),
        .identities = arena_name_table(arena),
        .library_functions = arena_name_table(arena),
        .instance_methods = arena_table(arena),
        .dependent_constants = arena_name_table(arena),
        .named_globals = arena_name_table(arena),
        .named_functions = arena_name_table(arena),
        .kernel_names = arena_name_table(arena),
        .work_macros = arena_name_table(arena),
        .virtual_methods = new_cursor_list(arena),
        .free_operators = new_cursor_list(arena),
        .library_instances = new_cursor_list(arena),
        .getters = new_cursor_list(arena),

        .function_extents = g_array_new(FALSE, FALSE, sizeof(FunctionExtent)),
        .record_types = arena_list(arena),
        .errors = arena_list(arena),
        .overruled_errors = arena_list(arena),
    };
    account->wants_library_bodies = false;
    create_basic_types(&l);
    collect_errors(&l);
    lower_declarations(&l);
    list_fields(&l);
    follow_kernels(&l);
    follow_host_work(&l);
    find_lost_code(&l);
    account_for_sites(&l);
    simplify_vendored(&l);
    drop_unused_vendored(&l);
    g_array_unref(l.launch_places);
    g_array_unref(l.function_extents);
    arena_free(arena);
    return unit;
}

IrUnit *lower_unit(CXTranslationUnit parsed, const char *file, int arch, Account *account) {
    return lower_parse(parsed, file, arch, account, false);
}

IrUnit *lower_host_pass(CXTranslationUnit parsed, const char *file, int arch, Account *account) {
    return lower_parse(parsed, file, arch, account, true);
}
