#include "lint/front/compat/build_macros.h"

#include "lint/front/scan/header_guess.h"

#include <sys/stat.h>

enum { BUILD_FILE_SIZE_LIMIT = 1 << 20 };

// The first group of the first match, or NULL.
static char *first_match(const char *pattern, const char *text) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return regex && g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

// NULL unless it is a plain word, or a make variable that is set to one.
static char *plain_value(const char *value, const char *build_text) {
    g_autofree char *variable = first_match("^\\$[({](\\w+)[)}]$", value);
    if (!variable)
        return first_match("^([\\w.]+)$", value);
    g_autofree char *setting =
        g_strdup_printf("^[ \\t]*%s[ \\t]*[:?]?=[ \\t]*([\\w.]+)[ \\t\\r]*(#|$)", variable);
    return first_match(setting, build_text);
}

#define DEFINITION "([A-Za-z_]\\w*)(?:=(\\$[({]\\w+[)}]|[^\\s\"'),]*))?"

// `pattern` ends with DEFINITION.
static void read_definitions(Arena *arena, const char *pattern, const char *part, const char *text,
                             GHashTable *macros) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, part, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_autofree char *spelled = g_match_info_fetch(match, 2);
        g_autofree char *value = plain_value(spelled && *spelled ? spelled : "1", text);
        if (value && !g_hash_table_contains(macros, name))
            g_hash_table_insert(macros, arena_strdup(arena, name), arena_strdup(arena, value));
    }
}

static void read_build_file(Arena *arena, const char *path, GHashTable *macros) {
    struct stat status;
    g_autofree char *text = NULL;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        status.st_size > BUILD_FILE_SIZE_LIMIT || !g_file_get_contents(path, &text, NULL, NULL))
        return;
    for (char *comment = text; (comment = strchr(comment, '#'));)
        memset(comment, ' ', strcspn(comment, "\n"));
    read_definitions(arena, "(?<![\\w-])-D" DEFINITION, text, text, macros);
    for (const char *call = text; (call = strstr(call, "_compile_definitions(")); call++) {
        g_autofree char *arguments = g_strndup(call, strcspn(call, ")"));
        read_definitions(arena, "(?<=[\\s(\"])" DEFINITION, arguments, text, macros);
    }
}

// Names to values. The nearest file has the last word.
static GHashTable *read_build_files(Arena *arena, const char *file) {
    static const char *const names[] = {"Makefile", "makefile", "GNUmakefile", "CMakeLists.txt",
                                        "setup.py"};
    GHashTable *macros = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(macros, "__int64", "long long"); // MSVC's
    size_t root_length = strlen(guess_project_root(file));
    for (size_t length = strlen(file); length >= root_length; length--)
        for (size_t i = 0; file[length] == '/' && i < G_N_ELEMENTS(names); i++)
            read_build_file(arena, arena_printf(arena, "%.*s/%s", (int)length, file, names[i]),
                            macros);
    return macros;
}

static bool names_any(const char *text, const char *end, GHashTable *names) {
    for (;;) {
        g_autofree char *name = lexer_next_name(&text);
        if (!name || text > end)
            return false;
        if (g_hash_table_contains(names, name))
            return true;
    }
}

// Where the branch that `test` opens ends.
static const char *end_of_branch(const Source *source, const Directive *test) {
    int depth = 0;
    for (const Directive *at = test + 1; at < source->directives + source->directive_count; at++) {
        if (depth == 0 && (at->kind == DIRECTIVE_ELIF || at->kind == DIRECTIVE_ENDIF))
            return at->start;
        depth += (at->kind == DIRECTIVE_IF) - (at->kind == DIRECTIVE_ENDIF);
    }
    return source->text + source->size;
}

static void choose(Arena *arena, GHashTable *offered, const char *name, GPtrArray *chosen) {
    const char *value = g_hash_table_lookup(offered, name);
    if (value)
        g_ptr_array_add(chosen, arena_printf(arena, "%s=%s", name, value));
    g_hash_table_remove(offered, name);
}

static void choose_enablers(Arena *arena, const Scan *scan, const Source *source,
                            GHashTable *missing, GHashTable *offered, GPtrArray *chosen) {
    for (int i = 1; i < source->directive_count; i++) {
        const Directive *test = &source->directives[i];
        if ((test->kind != DIRECTIVE_IF && test->kind != DIRECTIVE_ELIF) ||
            g_hash_table_contains(scan->live, test) ||
            (test->kind == DIRECTIVE_IF && !g_hash_table_contains(scan->live, test - 1)) ||
            !names_any(test->text, test->text + strlen(test->text), offered) ||
            !names_any(test->start, end_of_branch(source, test), missing))
            continue;
        const char *cursor = test->text;
        for (char *name; (name = lexer_next_name(&cursor)); g_free(name))
            choose(arena, offered, name, chosen);
    }
}

GPtrArray *build_macros_for(Arena *arena, const Scan *scan, GHashTable *missing) {
    GPtrArray *chosen = arena_list(arena);
    g_autoptr(GHashTable) offered = read_build_files(arena, scan->main->file);
    // What the flags or the source say of a macro stands.
    for (guint i = 0; i < scan->events->len; i++) {
        const Directive *directive = ((const ScanEvent *)scan->events->pdata[i])->directive;
        if (directive->name)
            g_hash_table_remove(offered, directive->name);
    }
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, missing);
    for (void *name; g_hash_table_iter_next(&iterator, &name, NULL);)
        choose(arena, offered, name, chosen);
    for (guint i = 0; i < scan->sources->len && g_hash_table_size(offered) > 0; i++)
        choose_enablers(arena, scan, scan->sources->pdata[i], missing, offered, chosen);
    return chosen;
}
