#include "lint/front/parse/unscanned_reads.h"

#include "lint/front/cache/layer.h"
#include "lint/front/flags/path_names.h"
#include "lint/front/scan/lexer.h"

#include <string.h>

typedef struct {
    CXTranslationUnit parsed;
    GHashTable *paths;
    const Search *search;
} SystemFiles;

static void add_system_file(CXFile file, CXSourceLocation *stack, unsigned depth,
                            CXClientData data) {
    (void)stack;
    const SystemFiles *files = data;
    const char *path = invocation_file_name(file);
    if (depth == 0 || !path || invocation_is_made_up(path) ||
        !clang_Location_isInSystemHeader(clang_getLocationForOffset(files->parsed, file, 0)))
        return;
    g_hash_table_add(files->paths, g_strdup(path));
    g_hash_table_add(files->paths, g_path_get_dirname(path));
    // A folder that is searched earlier may come to have one of its name.
    for (guint i = 0; i < files->search->library_folders->len; i++) {
        const char *folder = files->search->library_folders->pdata[i];
        if (path_lies_in(path, folder))
            search_ask_everywhere(files->search, path + strlen(folder) + 1);
    }
}

static void note_system_files(const Pass *pass, const Search *search, gint64 started) {
    g_autoptr(GHashTable) paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    clang_getInclusions(pass->parsed, add_system_file, &(SystemFiles){pass->parsed, paths, search});
    // A library's header may want another, which is yet to be installed.
    for (guint i = 0; i < search->library_folders->len; i++)
        g_hash_table_add(paths, g_strdup(search->library_folders->pdata[i]));
    g_autofree const char **list = (const char **)g_hash_table_get_keys_as_array(paths, NULL);
    source_tree_note_stamp(search->sources, list,
                           layer_stamp(list, started - CLOCK_TICK_MICROSECONDS));
}

// `operand` follows an #include, or a __has_include and its parenthesis.
static void note_lookup(const Search *search, const Source *source, const char *operand) {
    operand += strspn(operand, " \t(");
    if (*operand != '"' && *operand != '<') {
        source_tree_note(search->sources, ASKED_UNKNOWN, "", "");
        return;
    }
    g_autofree char *name = g_strndup(operand + 1, strcspn(operand + 1, "\">"));
    search_find(search, source->file, name, *operand == '"');
}

// #if HAS("local.h")
// A macro may pass any name in a condition to __has_include, and #include_next goes past a match.
static void note_names(const Search *search, const Source *source, const char *text) {
    for (const char *at = text; (at = strpbrk(at, "\"<")); at++) {
        size_t length = strcspn(at + 1, "\"> ");
        if (length == 0 || !at[1 + length] || at[1 + length] == ' ')
            continue;
        g_autofree char *name = g_strndup(at + 1, length);
        search_find(search, source->file, name, *at == '"');
        search_ask_everywhere(search, name);
        at += 1 + length;
    }
}

// #define HAS(name) __has_include(name)
static bool is_parameter(const Directive *definition, const char *operand) {
    g_autofree char *name = lexer_next_name(&operand);
    g_autofree char *parameters = g_strndup(definition->text, strcspn(definition->text, ")"));
    return definition->kind == DIRECTIVE_DEFINE && *parameters == '(' && name &&
           strstr(parameters, name);
}

static bool is_computed(const Pass *pass, const Source *source, const Directive *include) {
    for (guint i = 0; i < pass->record.computed_includes->len; i++) {
        const MacroUse *use = pass->record.computed_includes->pdata[i];
        if (use->file == source->file && use->line == include->line)
            return true;
    }
    return false;
}

static void note_lookups(const Pass *pass, const Search *search, const Source *source) {
    for (int i = 1; i < source->directive_count; i++) {
        const Directive *directive = &source->directives[i];
        const char *text = directive->text;
        if (directive->kind == DIRECTIVE_INCLUDE &&
            g_hash_table_contains(pass->record.reached, directive) &&
            !is_computed(pass, source, directive))
            note_lookup(search, source, text);
        if (directive_is_conditional(directive->kind) ||
            g_str_has_prefix(directive->start + strspn(directive->start, "# \t"), "include_next"))
            note_names(search, source, text);
        while ((text = strstr(text, "__has_include"))) {
            text += strspn(text, "_hasincludext");
            const char *operand = text + strspn(text, " \t(");
            if (text[strspn(text, " \t")] != '(' ||
                (lexer_is_name_part(*operand) && is_parameter(directive, operand)))
                continue;
            // A macro's quoted name is looked for beside whichever file tests it.
            note_lookup(search, source,
                        directive->kind == DIRECTIVE_DEFINE && *operand == '"' ? "" : operand);
        }
    }
}

void unscanned_reads_note(const Pass *pass, const Search *search, gint64 started) {
    if (!search->sources->consulted)
        return;
    note_system_files(pass, search, started);
    // clang does not tell whether the macro gave quotes or brackets.
    for (guint i = 0; i < pass->record.computed_includes->len; i++) {
        const MacroUse *use = pass->record.computed_includes->pdata[i];
        search_find(search, use->file, use->name, true);
        search_find(search, use->file, use->name, false);
    }
    note_lookups(pass, search, pass->scan->main);
    for (guint i = 0; i < pass->record.included->len; i++)
        note_lookups(pass, search,
                     source_tree_read(search->sources, pass->record.included->pdata[i]));
}
