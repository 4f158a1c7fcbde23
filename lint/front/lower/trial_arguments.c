// Arguments for a template that nothing instantiates. A number is taken only where the code names
// it or its assertions allow it, since a made-up tile would give findings that no build has.
#include "lint/front/lower/lowering.h"

#include <string.h>

#include "lint/front/scan/condition.h"
#include "lint/front/scan/lexer.h"

enum { SEARCH_STEP_LIMIT = 20000 };

typedef struct {
    CXCursor cursor;
    const char *name;
    GPtrArray *values; // as text, in order of preference
    bool is_number;
    const char *number; // the one that is chosen
} Parameter;

// One name of `ns::Table<T>::fill<N>`.
typedef struct {
    const char *name;
    bool is_template;
    GPtrArray *parameters; // without the last ones that have defaults
} Scope;

typedef struct {
    Lowering *lowering;
    GPtrArray *scopes, *numbers; // of Scope, outermost first; of Parameter
    GPtrArray *assertions;       // the conditions of the static_asserts
    const char *text;            // of the whole file
    int steps;
} Chooser;

static const char *text_of(Lowering *l, CXCursor cursor) {
    size_t size;
    const char *start = text_of_extent(&l->source, cursor, &size);
    return arena_printf(l->arena, "%.*s", (int)size, start);
}

static void add_value(Parameter *parameter, const char *value) {
    if (!g_ptr_array_find_with_equal_func(parameter->values, value, g_str_equal, NULL))
        g_ptr_array_add(parameter->values, (void *)value);
}

// `pattern` has the parameter's name as `@`, and the value as its first group.
static void add_matches(Chooser *chooser, Parameter *parameter, const char *pattern,
                        const char *text) {
    g_autoptr(GString) source = g_string_new(pattern);
    g_string_replace(source, "@", parameter->name, 0);
    g_autoptr(GRegex) regex = g_regex_new(source->str, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!regex || !*parameter->name)
        return;
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        add_value(parameter,
                  arena_adopt(chooser->lowering->arena, g_match_info_fetch(match, 1), g_free));
}

static bool mentions(const char *text, const char *name) {
    for (Lexer lexer = {text, 1}; *lexer.at;)
        if (token_is(lexer_next(&lexer), name))
            return *name;
    return false;
}

static void find_numbers(Chooser *chooser, Parameter *parameter) {
    static const char *const usual[] = {"128", "64", "32",  "16",  "8",    "4",
                                        "2",   "1",  "256", "512", "1024", NULL};
    add_matches(chooser, parameter, "\\b@\\s*==?\\s*([1-9]\\d*)[uUlL]*\\s*[^\\s\\w.*/+<-]",
                chooser->text);
    for (guint i = 0; i < chooser->assertions->len; i++) {
        const char *assertion = chooser->assertions->pdata[i];
        if (!mentions(assertion, parameter->name))
            continue;
        for (const char *const *value = usual; *value; value++)
            add_value(parameter, *value);
        add_matches(chooser, parameter, "\\b(\\d+)", assertion);
    }
    parameter->is_number = true;
    g_ptr_array_add(chooser->numbers, parameter);
}

static void find_values(Chooser *chooser, Parameter *parameter) {
    Lowering *l = chooser->lowering;
    CXType type = clang_getCanonicalType(clang_getCursorType(parameter->cursor));
    if (parameter->cursor.kind == CXCursor_TemplateTypeParameter) {
        for (guint i = 0; i < chooser->assertions->len; i++)
            add_matches(chooser, parameter,
                        "is_same(?:_v)?\\s*<\\s*@\\s*,\\s*([\\w:]+(?: \\w+)?)\\s*>",
                        chooser->assertions->pdata[i]);
        add_value(parameter, "float");
        add_value(parameter, "int");
        add_value(parameter, "__half");
    } else if (type.kind == CXType_Bool) {
        add_value(parameter, "false");
        add_value(parameter, "true");
    } else if (type.kind == CXType_Enum) {
        Cursors parts = children_of(l->arena, clang_getTypeDeclaration(type));
        for (int i = 0; i < parts.count; i++)
            if (parts.items[i].kind == CXCursor_EnumConstantDecl)
                add_value(parameter, qualified_name(l->arena, parts.items[i]));
    } else if (is_integer(lower_type(l, type))) {
        find_numbers(chooser, parameter);
    }
}

static bool is_parameter(CXCursor cursor) {
    return cursor.kind >= CXCursor_TemplateTypeParameter &&
           cursor.kind <= CXCursor_TemplateTemplateParameter;
}

static bool may_be_left_out(Lowering *l, CXCursor parameter) {
    return strchr(text_of(l, parameter), '=') || strstr(text_of(l, parameter), "...");
}

static void add_scope(Chooser *chooser, CXCursor declaration) {
    Lowering *l = chooser->lowering;
    char *name = take_string(l->arena, clang_getCursorSpelling(declaration));
    Scope scope = {name,
                   declaration.kind == CXCursor_FunctionTemplate ||
                       declaration.kind == CXCursor_ClassTemplate,
                   arena_list(l->arena)};
    Cursors parts = scope.is_template ? children_of(l->arena, declaration) : (Cursors){0};
    for (int i = parts.count; i-- > 0;) {
        CXCursor part = parts.items[i];
        if (!is_parameter(part) || (scope.parameters->len == 0 && may_be_left_out(l, part)))
            continue;
        Parameter parameter = {part, take_string(l->arena, clang_getCursorSpelling(part)),
                               .values = arena_list(l->arena)};
        g_ptr_array_insert(scope.parameters, 0, arena_copy(l->arena, &parameter, sizeof parameter));
    }
    if (*name && declaration.kind != CXCursor_LinkageSpec && !clang_Cursor_isAnonymous(declaration))
        g_ptr_array_insert(chooser->scopes, 0, arena_copy(l->arena, &scope, sizeof scope));
}

static enum CXChildVisitResult add_assertion(CXCursor cursor, CXCursor parent, void *data) {
    Chooser *chooser = data;
    if (parent.kind == CXCursor_StaticAssert && cursor.kind != CXCursor_StringLiteral)
        g_ptr_array_add(chooser->assertions, (void *)text_of(chooser->lowering, cursor));
    return parent.kind == CXCursor_StaticAssert ? CXChildVisit_Continue : CXChildVisit_Recurse;
}

static Chooser start_choosing(Lowering *l, CXCursor function, bool names_class) {
    Chooser chooser = {l, arena_list(l->arena), arena_list(l->arena),
                       .assertions = arena_list(l->arena)};
    for (CXCursor scope = names_class ? clang_getCursorSemanticParent(function) : function;
         clang_isDeclaration(scope.kind); scope = clang_getCursorSemanticParent(scope))
        add_scope(&chooser, scope);
    return chooser;
}

static bool has_no_header(void *context, const char *operand) {
    (void)context;
    (void)operand;
    return false;
}

// Judges the assertions that name only parameters with a value. The compiler judges the others.
static bool assertions_hold(const Chooser *chooser, GHashTable *values) {
    for (guint i = 0; i < chooser->assertions->len; i++) {
        bool is_known = true;
        const char *cursor = chooser->assertions->pdata[i];
        for (char *name; (name = lexer_next_name(&cursor)); g_free(name))
            is_known &= g_ascii_isdigit(*name) || g_hash_table_contains(values, name) ||
                        condition_is_operator(name);
        if (is_known &&
            !condition_holds(&(ConditionScope){.macros = values, .has_include = has_no_header},
                             chooser->assertions->pdata[i]))
            return false;
    }
    return true;
}

// `skip` says how many of each parameter's values to pass over at first.
static bool choose_numbers(Chooser *chooser, guint index, guint skip, GHashTable *values) {
    if (index == chooser->numbers->len)
        return true;
    Parameter *parameter = chooser->numbers->pdata[index];
    for (guint i = 0; i < parameter->values->len && chooser->steps++ < SEARCH_STEP_LIMIT; i++) {
        parameter->number = parameter->values->pdata[(i + skip) % parameter->values->len];
        g_hash_table_insert(values, (void *)parameter->name, (void *)parameter->number);
        if (assertions_hold(chooser, values) && choose_numbers(chooser, index + 1, skip, values))
            return true;
    }
    g_hash_table_remove(values, parameter->name);
    return false;
}

// Types take their value of one rank, and flags and enumerations theirs of another.
static const char *spell_instance(const Chooser *chooser, guint type_rank, guint flag_rank) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint s = 0; s < chooser->scopes->len; s++) {
        const Scope *scope = chooser->scopes->pdata[s];
        g_string_append_printf(text, "%s%s%s", s ? "::" : "", scope->name,
                               scope->is_template ? "<" : "");
        for (guint i = 0; i < scope->parameters->len; i++) {
            const Parameter *parameter = scope->parameters->pdata[i];
            guint rank =
                parameter->cursor.kind == CXCursor_TemplateTypeParameter ? type_rank : flag_rank;
            g_string_append_printf(text, "%s%s", i ? ", " : "",
                                   parameter->is_number
                                       ? parameter->number
                                       : (const char *)parameter->values
                                             ->pdata[MIN(rank, parameter->values->len - 1)]);
        }
        g_string_append(text, scope->is_template ? ">" : "");
    }
    return arena_strdup(chooser->lowering->account->arena, text->str);
}

static bool find_all_values(Chooser *chooser, CXCursor function) {
    Lowering *l = chooser->lowering;
    CXCursor owner = clang_getCursorSemanticParent(function);
    clang_visitChildren(owner.kind == CXCursor_ClassTemplate ? owner : function, add_assertion,
                        chooser);
    chooser->text = text_around(&l->source, function);
    for (guint s = 0; s < chooser->scopes->len; s++) {
        const GPtrArray *parameters = ((const Scope *)chooser->scopes->pdata[s])->parameters;
        for (guint i = 0; i < parameters->len; i++) {
            find_values(chooser, parameters->pdata[i]);
            if (((const Parameter *)parameters->pdata[i])->values->len == 0)
                return false;
        }
    }
    return true;
}

GPtrArray *choose_instances(Lowering *l, CXCursor function, bool names_class) {
    enum { FLAG_RANKS = 2, TYPE_RANKS = 3, NUMBER_RANKS = 2 };
    Arena *arena = l->account->arena;
    GPtrArray *choices = arena_list(arena);
    GHashTable *known = arena_name_table(l->arena);
    Chooser chooser = start_choosing(l, function, names_class);
    if (!find_all_values(&chooser, function))
        return choices;
    for (guint flags = 0; flags < FLAG_RANKS; flags++) {
        GPtrArray *instances = arena_list(arena);
        for (guint skip = 0;
             skip < NUMBER_RANKS && choose_numbers(&chooser, 0, skip, arena_name_table(l->arena));
             skip++)
            for (guint types = 0; types < TYPE_RANKS; types++) {
                const char *instance = spell_instance(&chooser, types, flags);
                if (g_hash_table_add(known, (void *)instance))
                    g_ptr_array_add(instances, (void *)instance);
            }
        if (instances->len > 0)
            g_ptr_array_add(choices, instances);
    }
    return choices;
}

// "ns::Table<float>::fill<4>" as "::ns::Table::fill".
static char *without_arguments(const char *instance) {
    GString *name = g_string_new("::");
    for (int depth = 0; *instance; instance++) {
        depth += *instance == '<';
        if (depth == 0 && *instance != ' ')
            g_string_append_c(name, *instance);
        depth -= *instance == '>';
    }
    return g_string_free(name, false);
}

// A setting may name a class for all its methods, and may leave out the namespaces.
GPtrArray *instances_in_settings(Lowering *l, CXCursor function, bool names_class) {
    Arena *arena = l->account->arena;
    GPtrArray *choices = arena_list(arena);
    const char *own = arena_printf(l->arena, "::%s", qualified_name(l->arena, function));
    const char *method = strrchr(own, ':') - 1;
    const char *owner = arena_printf(l->arena, "%.*s", (int)(method - own), own);
    for (guint i = 0; i < l->account->instances->len; i++) {
        const char *instance = l->account->instances->pdata[i];
        g_autofree char *name = without_arguments(instance);
        bool is_class = g_str_has_suffix(owner, name) && function.kind != CXCursor_FunctionTemplate;
        if (!is_class && !g_str_has_suffix(own, name))
            continue;
        GPtrArray *instances = arena_list(arena);
        int outer = (int)(strlen(is_class ? owner : own) - strlen(name));
        g_ptr_array_add(instances, arena_printf(arena, "%.*s%s%s%s", MAX(outer - 2, 0), own + 2,
                                                outer ? "::" : "", instance,
                                                is_class && !names_class ? method : ""));
        g_ptr_array_add(choices, instances);
    }
    return choices;
}
