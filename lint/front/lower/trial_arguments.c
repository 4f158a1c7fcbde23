// The values that the parameters of a template with no instance may take.
#include "lint/front/lower/lowering.h"

#include <string.h>

enum { MOST_VALUES = 24 };

typedef struct {
    Lowering *lowering;
    InstanceSpace *space;
    GArray *cursors;         // of each parameter
    const GArray *templates; // the one to instantiate, or its class, and then what it calls
    const char *file_text;
    const char *own_text, *all_text; // of the first template and of all, with macros expanded
    bool is_made_up;
} Chooser;

static const char *text_of(Lowering *l, CXCursor cursor) {
    size_t size;
    const char *start = text_of_extent(&l->source, cursor, &size);
    return arena_printf(l->arena, "%.*s", (int)size, start);
}

static void add_value(const Chooser *chooser, TemplateParameter *parameter, const char *text,
                      int64_t number) {
    for (guint i = 0; i < parameter->values->len; i++)
        if (g_str_equal(g_array_index(parameter->values, TemplateArgument, i).text, text))
            return;
    TemplateArgument value = {arena_strdup(chooser->lowering->account->arena, text), number};
    if (parameter->values->len < MOST_VALUES)
        g_array_append_val(parameter->values, value);
}

static void add_values(const Chooser *chooser, TemplateParameter *parameter,
                       const char *const *texts) {
    for (; *texts; texts++)
        add_value(chooser, parameter, *texts, g_ascii_strtoll(*texts, NULL, 10));
}

// The first group of each match, and then NULL. `pattern` has the parameter's name as `@`.
static const char *const *matches(const Chooser *chooser, const TemplateParameter *parameter,
                                  const char *pattern, const char *text) {
    Arena *arena = chooser->lowering->arena;
    GPtrArray *found = arena_list(arena);
    g_autoptr(GString) source = g_string_new(pattern);
    g_string_replace(source, "@", parameter->name, 0);
    g_autoptr(GRegex) regex = g_regex_new(source->str, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (regex && *parameter->name)
        for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
             g_match_info_next(match, NULL))
            g_ptr_array_add(found, arena_adopt(arena, g_match_info_fetch(match, 1), g_free));
    g_ptr_array_add(found, NULL);
    return (const char *const *)found->pdata;
}

// Returns whether the code names one.
static bool find_numbers(const Chooser *chooser, TemplateParameter *parameter, bool is_asserted,
                         bool is_large) {
    static const char *const large[] = {"128", "64", "256", "32",   "16",   "8", "4",
                                        "2",   "1",  "512", "1024", "4096", NULL};
    static const char *const small[] = {"8", "4", "2", "16", "32", "1", NULL};
    add_values(chooser, parameter,
               matches(chooser, parameter, "\\b@\\s*==?\\s*([1-9]\\d*)[uUlL]*\\s*[^\\s\\w.*/+<-]",
                       chooser->file_text));
    bool is_named = parameter->values->len > 0;
    if (!is_asserted && !chooser->is_made_up)
        return is_named;
    if (!is_large && chooser->is_made_up)
        add_values(chooser, parameter, small);
    add_values(chooser, parameter, large);
    for (const char *const *assertion =
             matches(chooser, parameter, "(?:static_assert|_Static_assert)\\((.*\\b@\\b.*)",
                     chooser->all_text);
         *assertion; assertion++)
        add_values(chooser, parameter, matches(chooser, parameter, "\\b([1-9]\\d*)", *assertion));
    return is_named;
}

typedef struct {
    const Chooser *chooser;
    TemplateParameter *parameter;
    const char *const *members;
} ClassSearch;

static enum CXChildVisitResult find_class(CXCursor cursor, CXCursor parent, void *data) {
    (void)parent;
    const ClassSearch *search = data;
    Lowering *l = search->chooser->lowering;
    if ((cursor.kind != CXCursor_Namespace && !is_struct(cursor)) || is_in_library(cursor) ||
        is_vendored_file(l, span_of_name(&l->source, cursor).file))
        return CXChildVisit_Continue;
    if (cursor.kind == CXCursor_Namespace)
        return CXChildVisit_Recurse;
    Cursors parts = children_of(l->arena, cursor);
    for (const char *const *member = search->members; *member; member++) {
        int i = 0;
        while (i < parts.count && !is_named(parts.items[i], *member))
            i++;
        if (i == parts.count)
            return CXChildVisit_Continue;
    }
    add_value(search->chooser, search->parameter,
              take_string(l->arena, clang_getTypeSpelling(clang_getCursorType(cursor))), 0);
    return CXChildVisit_Continue;
}

static void find_types(const Chooser *chooser, TemplateParameter *parameter) {
    static const char *const usual[] = {"float", "int", "__half", "__nv_bfloat16", NULL};
    static const char member[] = "(?<![\\w:.])@::(?:template )?(\\w+)";
    add_values(chooser, parameter,
               matches(chooser, parameter,
                       chooser->is_made_up ? "is_same(?:_v)?<@, ([\\w:]+(?: \\w+)?)>"
                                           : "_assert\\(.*?is_same(?:_v)?<@, ([\\w:]+(?: \\w+)?)>",
                       chooser->is_made_up ? chooser->all_text : chooser->own_text));
    // Policy::apply(x) wants one of the project's classes that has such a member.
    ClassSearch search = {chooser, parameter,
                          matches(chooser, parameter, member, chooser->all_text)};
    guint count = parameter->values->len;
    if (*search.members && chooser->is_made_up)
        clang_visitChildren(clang_getTranslationUnitCursor(chooser->lowering->source.parsed),
                            find_class, &search);
    if (count == parameter->values->len && !*matches(chooser, parameter, member, chooser->own_text))
        add_values(chooser, parameter, usual);
}

// Returns whether it is a number that the code does not name.
static bool find_values(const Chooser *chooser, guint index, TemplateUses uses) {
    Lowering *l = chooser->lowering;
    TemplateParameter *parameter = chooser->space->parameters->pdata[index];
    CXCursor cursor = g_array_index(chooser->cursors, CXCursor, index);
    CXType type = clang_getCanonicalType(clang_getCursorType(cursor));
    if (parameter->kind == PARAMETER_NUMBER)
        return !find_numbers(chooser, parameter, uses.asserted >> index & 1,
                             uses.large >> index & 1);
    if (cursor.kind == CXCursor_TemplateTypeParameter) {
        find_types(chooser, parameter);
    } else if (type.kind == CXType_Bool) {
        add_value(chooser, parameter, "false", 0);
        add_value(chooser, parameter, "true", 1);
    } else if (type.kind == CXType_Enum) {
        Cursors parts = children_of(l->arena, clang_getTypeDeclaration(type));
        for (int i = 0; i < parts.count; i++)
            if (parts.items[i].kind == CXCursor_EnumConstantDecl)
                add_value(chooser, parameter, qualified_name(l->arena, parts.items[i]),
                          clang_getEnumConstantDeclValue(parts.items[i]));
    } else if (chooser->is_made_up && (type.kind == CXType_Float || type.kind == CXType_Double)) {
        add_value(chooser, parameter, type.kind == CXType_Float ? "1.0f" : "1.0", 0);
    }
    return false;
}

static bool is_parameter(CXCursor cursor) {
    return cursor.kind == CXCursor_TemplateTypeParameter ||
           cursor.kind == CXCursor_NonTypeTemplateParameter ||
           cursor.kind == CXCursor_TemplateTemplateParameter;
}

static bool may_be_left_out(Lowering *l, CXCursor parameter) {
    return strchr(text_of(l, parameter), '=') || strstr(text_of(l, parameter), "...");
}

static void add_parameter(const Chooser *chooser, CXCursor cursor, GString *before) {
    Lowering *l = chooser->lowering;
    Arena *arena = l->account->arena;
    CXType type = clang_getCanonicalType(clang_getCursorType(cursor));
    TemplateParameter parameter = {
        take_string(arena, clang_getCursorSpelling(cursor)), arena_strdup(arena, before->str),
        type.kind == CXType_Bool || type.kind == CXType_Enum ? PARAMETER_FLAG
        : cursor.kind == CXCursor_NonTypeTemplateParameter && is_integer(lower_type(l, type))
            ? PARAMETER_NUMBER
            : PARAMETER_OTHER,
        arena_adopt(arena, g_array_new(false, false, sizeof(TemplateArgument)),
                    (GDestroyNotify)g_array_unref)};
    g_ptr_array_add(chooser->space->parameters, arena_copy(arena, &parameter, sizeof parameter));
    g_array_append_val(chooser->cursors, cursor);
    g_string_truncate(before, 0);
}

// Spells `ns::Table<T>::fill<N>`, without the last parameters that have defaults.
static void add_scopes(const Chooser *chooser, CXCursor declaration, GString *text) {
    Lowering *l = chooser->lowering;
    if (!clang_isDeclaration(declaration.kind))
        return;
    add_scopes(chooser, clang_getCursorSemanticParent(declaration), text);
    const char *name = take_string(l->arena, clang_getCursorSpelling(declaration));
    if (!*name || declaration.kind == CXCursor_LinkageSpec || clang_Cursor_isAnonymous(declaration))
        return;
    g_string_append_printf(text, "%s%s", text->len ? "::" : "", name);
    if (declaration.kind != CXCursor_FunctionTemplate && declaration.kind != CXCursor_ClassTemplate)
        return;
    Cursors parts = children_of(l->arena, declaration);
    while (parts.count > 0 && (!is_parameter(parts.items[parts.count - 1]) ||
                               may_be_left_out(l, parts.items[parts.count - 1])))
        parts.count--;
    g_string_append_c(text, '<');
    for (int i = 0, count = 0; i < parts.count; i++) {
        if (!is_parameter(parts.items[i]))
            continue;
        g_string_append(text, count++ ? ", " : "");
        add_parameter(chooser, parts.items[i], text);
    }
    g_string_append_c(text, '>');
}

static InstanceSpace *new_space(Arena *arena) {
    InstanceSpace space = {arena_list(arena), "",
                           arena_adopt(arena, g_array_new(false, false, sizeof(Constraint)),
                                       (GDestroyNotify)g_array_unref),
                           arena_name_table(arena)};
    return arena_copy(arena, &space, sizeof space);
}

static void print_templates(Chooser *chooser) {
    Lowering *l = chooser->lowering;
    g_autoptr(GString) all = g_string_new(NULL);
    for (guint i = 0; i < chooser->templates->len; i++) {
        CXCursor template = g_array_index(chooser->templates, CXCursor, i);
        // The printer expands macros, but can crash on what the parser has made of an error.
        const char *text =
            l->errors->len ? text_of(l, template)
                           : take_string(l->arena, clang_getCursorPrettyPrinted(template, NULL));
        chooser->own_text = i ? chooser->own_text : text;
        g_string_append(all, text);
    }
    chooser->all_text = arena_strdup(l->arena, all->str);
}

GPtrArray *choose_instances(Lowering *l, CXCursor named, const GArray *templates, bool makes_up) {
    // Assertions seldom say all that several numbers have to do with each other.
    enum { MOST_UNNAMED = 2, FLAG_RANKS = 2 };
    Arena *arena = l->account->arena;
    GPtrArray *searches = arena_list(arena);
    g_autoptr(GArray) cursors = g_array_new(false, false, sizeof(CXCursor));
    Chooser chooser = {l, new_space(arena), cursors, templates, .is_made_up = makes_up};
    g_autoptr(GString) text = g_string_new(NULL);
    add_scopes(&chooser, named, text);
    chooser.space->ending = arena_strdup(arena, text->str);
    chooser.file_text = text_around(&l->source, named);
    if (cursors->len > MOST_TEMPLATE_PARAMETERS)
        return searches;
    print_templates(&chooser);
    TemplateUses uses = read_constraints(l, templates, chooser.space);
    int unnamed = 0;
    bool has_flag = false;
    for (guint i = 0; i < cursors->len; i++) {
        const TemplateParameter *parameter = chooser.space->parameters->pdata[i];
        unnamed += find_values(&chooser, i, uses);
        has_flag |= parameter->kind == PARAMETER_FLAG;
        if (parameter->values->len == 0 || (unnamed > MOST_UNNAMED && !makes_up))
            return searches;
    }
    for (guint rank = 0; rank < (has_flag ? FLAG_RANKS : 1); rank++)
        g_ptr_array_add(searches, instance_search_new(arena, chooser.space, rank));
    return searches;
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
    GPtrArray *searches = arena_list(arena);
    const char *own = arena_printf(l->arena, "::%s", qualified_name(l->arena, function));
    const char *method = strrchr(own, ':') - 1;
    const char *owner = arena_printf(l->arena, "%.*s", (int)(method - own), own);
    for (guint i = 0; i < l->account->instances->len; i++) {
        const char *instance = l->account->instances->pdata[i];
        g_autofree char *name = without_arguments(instance);
        bool is_class = g_str_has_suffix(owner, name) && function.kind != CXCursor_FunctionTemplate;
        if (!is_class && !g_str_has_suffix(own, name))
            continue;
        int outer = (int)(strlen(is_class ? owner : own) - strlen(name));
        InstanceSpace *space = new_space(arena);
        space->ending =
            arena_printf(arena, "%.*s%s%s%s", MAX(outer - 2, 0), own + 2, outer ? "::" : "",
                         instance, is_class && !names_class ? method : "");
        g_ptr_array_add(searches, instance_search_new(arena, space, 0));
    }
    return searches;
}
