#include "lint/front/compat/build_macros.h"

#include "lint/front/scan/header_guess.h"

#include <stdlib.h>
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
        return first_match("^(-?[\\w.]*)$", value);
    g_autofree char *setting =
        g_strdup_printf("^[ \\t]*%s[ \\t]*[:?]?=[ \\t]*([\\w.]+)[ \\t\\r]*(#|$)", variable);
    return first_match(setting, build_text);
}

// The name, then a value or the opening of a string, whose text does not matter.
#define DEFINITION                                                                                 \
    "([A-Za-z_]\\w*)(?:=(?:(\\$[({]\\w+[)}]|[^\\s\"'),;>\\\\]+)|(['\\\\]+\"|\"[^\\s),;]))?)?"

// `pattern` ends with DEFINITION.
static void read_definitions(Arena *arena, const char *pattern, const char *part, const char *text,
                             GHashTable *macros) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, part, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *whole = g_match_info_fetch(match, 0);
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_autofree char *spelled = g_match_info_fetch(match, 2);
        g_autofree char *string = g_match_info_fetch(match, 3);
        const char *written = spelled ? spelled : "";
        g_autofree char *value = string && *string
                                     ? g_strdup("\"\"")
                                     : plain_value(strchr(whole, '=') ? written : "1", text);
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
    read_definitions(arena, "(?<![\\w-])-D ?" DEFINITION, text, text, macros);
    for (const char *call = text; (call = strstr(call, "_compile_definitions(")); call++) {
        g_autofree char *arguments = g_strndup(call, strcspn(call, ")"));
        read_definitions(arena, "(?<=[\\s(\":;])" DEFINITION, arguments, text, macros);
    }
}

static bool is_build_file(const char *name) {
    return g_regex_match_simple(
        "^((GNU)?[Mm]akefile.*|[Mm]ake\\..*|.*\\.(mk|cmake)|CMakeLists\\.txt|"
        "setup\\.py|meson\\.build)$",
        name, G_REGEX_RAW, 0);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void read_build_folder(Arena *arena, const char *folder, GHashTable *macros) {
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        if (is_build_file(name))
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    g_ptr_array_sort(paths, compare_names);
    for (guint i = 0; i < paths->len; i++)
        read_build_file(arena, paths->pdata[i], macros);
}

static GHashTable *read_macros(Arena *arena, const char *file) {
    // Where a build keeps the files that it includes.
    static const char *const places[] = {".", "cmake", "make", "mk", "builds", "config"};
    GHashTable *macros = arena_name_table(arena);
    // MSVC's own names.
    g_hash_table_insert(macros, "__int64", "long long");
    g_hash_table_insert(macros, "__debugbreak", "__builtin_trap");
    size_t root_length = strlen(guess_project_root(file));
    for (size_t length = strlen(file); length >= root_length; length--)
        for (size_t i = 0; file[length] == '/' && i < G_N_ELEMENTS(places); i++)
            read_build_folder(arena, arena_printf(arena, "%.*s/%s", (int)length, file, places[i]),
                              macros);
    return macros;
}

static char *describe(GHashTable *macros) {
    guint count;
    g_autofree const char **names = (const char **)g_hash_table_get_keys_as_array(macros, &count);
    qsort(names, count, sizeof *names, compare_names);
    GString *text = g_string_new("");
    for (guint i = 0; i < count; i++)
        g_string_append_printf(text, "%s=%s\n", names[i],
                               (const char *)g_hash_table_lookup(macros, names[i]));
    return g_string_free(text, false);
}

GHashTable *build_macros_read(Arena *arena, SourceTree *sources, const char *file) {
    GHashTable *macros = read_macros(arena, file);
    g_autofree char *text = describe(macros);
    source_tree_note(sources, ASKED_BUILD_MACROS, file, text);
    return macros;
}

char *build_macros_describe(const char *file) {
    Arena *arena = arena_new();
    char *text = describe(read_macros(arena, file));
    arena_free(arena);
    return text;
}
